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

// nibbles says, for each byte of a fingerprint and each value of that byte's low
// four bits, which buckets have a needle like that. Those bits are the same in
// either letter case, and one shuffle looks them up for 32 bytes at once.
type nibbles [fingerprint][16]byte

// newNibbles returns nil if so many offsets would pass that the portable kernel is faster.
func newNibbles(needles []string) *nibbles {
	// Past the end of a short needle its bucket must accept any byte, so short ones go together.
	sorted := slices.SortedFunc(slices.Values(needles), func(a, b string) int {
		return cmp.Or(cmp.Compare(min(len(a), fingerprint), min(len(b), fingerprint)), cmp.Compare(a, b))
	})
	var masks nibbles
	for i, needle := range sorted {
		bucket := byte(1) << (i * buckets / len(sorted))
		for at := range masks {
			for nibble := range masks[at] {
				if at >= len(needle) || int(needle[at]&0xf) == nibble {
					masks[at][nibble] |= bucket
				}
			}
		}
	}
	const maxPassingShare = 1.0 / 100
	if masks.passingShare() > maxPassingShare {
		return nil
	}
	return &masks
}

// passingShare estimates the share of offsets in source text that the vector kernel would propose.
func (masks *nibbles) passingShare() float64 {
	const sharePerNibble = 1.0 / 12 // of source text that one letter's nibble matches
	total := 0.0
	for bucket := range buckets {
		share := 1.0
		for at := range masks {
			accepted := 0
			for _, set := range masks[at] {
				accepted += int((set >> bucket) & 1)
			}
			share *= min(1, float64(accepted)*sharePerNibble)
		}
		total += share
	}
	return total
}
