package prefilter

import (
	"cmp"
	"slices"
)

const (
	fingerprint = 6 // how many bytes of a needle the vector kernel tests
	buckets     = 8 // one bit of a byte each
	vectorStep  = 64
	vectorReach = vectorStep + fingerprint - 1 // how far one step reads
)

// nibbles says, for each byte of a fingerprint and each value of that byte's low
// four bits, which buckets have a needle like that. Those bits are the same in
// either letter case, and one shuffle looks them up for 32 bytes at once.
type nibbles [fingerprint][16]byte

// newNibbles returns nil if so many places would pass that the portable kernel is faster.
func newNibbles(needles []string) *nibbles {
	const (
		oneNibble = 1.0 / 12 // the share of source text that a letter's nibble matches
		tooMany   = 1.0 / 100
	)
	// A short needle blinds its bucket past its end, so short ones go together.
	sorted := slices.SortedFunc(slices.Values(needles), func(a, b string) int {
		return cmp.Or(cmp.Compare(min(len(a), fingerprint), min(len(b), fingerprint)), cmp.Compare(a, b))
	})
	var n nibbles
	for i, needle := range sorted {
		bucket := byte(1) << (i * buckets / len(sorted))
		for at := range n {
			for value := range n[at] {
				if at >= len(needle) || int(needle[at]&0xf) == value {
					n[at][value] |= bucket
				}
			}
		}
	}
	passing := 0.0
	for bucket := range buckets {
		share := 1.0
		for at := range n {
			values := 0
			for _, set := range n[at] {
				values += int(set >> bucket & 1)
			}
			share *= min(1, float64(values)*oneNibble)
		}
		passing += share
	}
	if passing > tooMany {
		return nil
	}
	return &n
}
