package prefilter

import (
	"cmp"
	"slices"
)

const (
	fingerprint = 6                            // how many bytes of a needle the vector kernel tests
	buckets     = 8                            // groups of needles; each has one bit of a byte
	vectorStep  = 64                           // how many offsets the vector kernel tests at once
	vectorReach = vectorStep + fingerprint - 1 // how far one step reads
)

// masks says, for each byte of a fingerprint and each value of that byte's low five
// bits, which buckets have a needle like that. Those bits are the same in either
// letter case, and one shuffle looks them up for many bytes at once. A shuffle of
// AVX2 takes only four bits, so that kernel joins the halves of a mask, and cannot
// tell "sync" from "#inc".
type masks [fingerprint][32]byte

// newMasks returns nil if so many offsets would pass that the portable kernel is faster.
func newMasks(needles []string) *masks {
	// Past the end of a short needle its bucket must accept any byte, so short ones go together.
	sorted := slices.SortedFunc(slices.Values(needles), func(a, b string) int {
		return cmp.Or(cmp.Compare(min(len(a), fingerprint), min(len(b), fingerprint)), cmp.Compare(a, b))
	})
	var m masks
	for i, needle := range sorted {
		bucket := byte(1) << (i * buckets / len(sorted))
		for at := range m {
			for bits := range m[at] {
				if at >= len(needle) || int(needle[at]&0x1f) == bits {
					m[at][bits] |= bucket
				}
			}
		}
	}
	const maxPassingShare = 1.0 / 100
	if m.passingShare() > maxPassingShare {
		return nil
	}
	return &m
}

// passingShare estimates the share of offsets in source text that the AVX2 kernel would propose.
func (m *masks) passingShare() float64 {
	const sharePerNibble = 1.0 / 12 // of source text that one letter's low four bits match
	total := 0.0
	for bucket := range buckets {
		share := 1.0
		for _, mask := range m {
			accepted := 0
			for nibble := range 16 {
				accepted += int(((mask[nibble] | mask[16+nibble]) >> bucket) & 1)
			}
			share *= min(1, float64(accepted)*sharePerNibble)
		}
		total += share
	}
	return total
}
