// Package prefilter finds many needles in one pass over a text.
//
// A kernel proposes places to look, and a hash table confirms them. The vector
// kernels, for AVX2 and AVX-512, take up to a few dozen needles; the portable one
// serves other processors, and any number.
package prefilter

import "encoding/binary"

// MaxNeedle is the longest needle, in bytes: what one machine word compares.
const MaxNeedle = 8

// fold is ORed into both sides of a comparison. It makes ASCII letters equal in
// either case, and some other bytes too, which the caller's matcher tells apart.
const fold = 0x2020202020202020

// proposals is where a kernel leaves offsets until they are confirmed.
type proposals [128]int32

type kernel int

// A processor that runs one kernel runs those before it.
const (
	portable kernel = iota
	avx2
	avx512
)

// A Filter searches for a fixed set of needles. It is safe for concurrent use.
type Filter struct {
	tables []*table // by the length of the grams that they hash
	kernel kernel
	masks  *nibbles // nil where the portable kernel serves
}

// New returns a filter for needles of 1 to MaxNeedle bytes.
func New(needles []string) *Filter { return newFilter(needles, widest()) }

func newFilter(needles []string, k kernel) *Filter {
	f := &Filter{kernel: k}
	// A gram of four bytes is rare enough, and leaves a longer needle room for a stride.
	for gram, longest := 4, MaxNeedle; gram > 0; gram, longest = gram-1, gram-1 {
		if t := newTable(needles, gram, gram, longest); t != nil {
			f.tables = append(f.tables, t)
		}
	}
	if k != portable {
		f.masks = newNibbles(needles)
	}
	return f
}

// Search calls found, in no fixed order, with each offset where a needle
// starts and that needle's index, until found returns false.
func (f *Filter) Search(text []byte, found func(at, needle int) bool) {
	var places proposals
	if f.masks != nil {
		f.searchVector(text, &places, found)
		return
	}
	for _, t := range f.tables {
		if !t.search(text, &places, found) {
			return
		}
	}
}

func (f *Filter) searchVector(text []byte, places *proposals, found func(at, needle int) bool) {
	// The kernel reads ahead, so it gets the end of the text as a padded copy.
	var padded [2 * vectorReach]byte
	part, base := text, 0
	for next := 0; base+next < len(text); {
		if len(part)-next < vectorReach {
			base, next = base+next, 0
			part = padded[:copy(padded[:], text[base:])+vectorReach-1]
		}
		var n int
		n, next = f.kernel.propose(part, next, f.masks, places)
		for _, at := range places[:n] {
			for _, t := range f.tables {
				if at := base + int(at); at < len(text) && !t.confirm(text, at, at, found) {
					return
				}
			}
		}
	}
}

// load returns the folded machine word at an offset; past the end it is padded.
func load(text []byte, at int) uint64 {
	if at+MaxNeedle <= len(text) {
		return binary.LittleEndian.Uint64(text[at:]) | fold
	}
	var word uint64
	for i, b := range text[at:] {
		word |= uint64(b) << (8 * i)
	}
	return word | fold
}
