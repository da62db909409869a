// Package prefilter finds many needles in one pass over a text.
//
// A needle is a short run of bytes, matched in either letter case. The search has two
// stages: a kernel, the tight loop over the text, proposes offsets where a needle may
// be, and a hash table confirms them. The vector kernels, for AVX2 and AVX-512, take up
// to a few dozen needles; the portable one serves other processors, and any number.
package prefilter

import "encoding/binary"

// MaxNeedle is the longest needle, in bytes: what one machine word compares.
const MaxNeedle = 8

// fold is ORed into both sides of a comparison. It makes ASCII letters equal in
// either case, and some other bytes too, which the caller's matcher tells apart.
const fold = 0x2020202020202020

// proposals is where a kernel leaves offsets until they are confirmed.
type proposals [128]int32

// A kernel names the instructions that a search uses.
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
	masks  *masks // nil where the portable kernel serves
}

// New returns a filter for needles of 1 to MaxNeedle bytes.
func New(needles []string) *Filter { return newFilter(needles, widest()) }

func newFilter(needles []string, k kernel) *Filter {
	f := &Filter{kernel: k}
	// Each length of needle under four bytes gets a table of its own.
	for _, shape := range [...]tableShape{
		{gram: 4, shortest: 4, longest: MaxNeedle},
		{gram: 3, shortest: 3, longest: 3},
		{gram: 2, shortest: 2, longest: 2},
		{gram: 1, shortest: 1, longest: 1},
	} {
		f.tables = appendTable(f.tables, needles, shape)
	}
	if k != portable {
		f.masks = newMasks(needles)
	}
	return f
}

// Search calls found, in no fixed order, with each offset where a needle
// starts and that needle's index, until found returns false.
func (f *Filter) Search(text []byte, found func(at, needle int) bool) {
	var proposed proposals
	if f.masks != nil {
		f.searchVector(text, &proposed, found)
		return
	}
	for _, t := range f.tables {
		if !t.search(text, &proposed, found) {
			return
		}
	}
}

func (f *Filter) searchVector(text []byte, proposed *proposals, found func(at, needle int) bool) {
	var padded [2 * vectorReach]byte
	part := text // what the kernel reads
	base := 0    // the offset of part in text
	for next := 0; base+next < len(text); {
		if len(part)-next < vectorReach {
			// The kernel reads ahead, so it gets the end of the text as a padded copy.
			base += next
			next = 0
			rest := copy(padded[:], text[base:])
			part = padded[:rest+vectorReach-1]
		}
		var count int
		count, next = f.kernel.propose(part, next, f.masks, proposed)
		for _, offset := range proposed[:count] {
			at := base + int(offset)
			if at >= len(text) {
				continue // It is in the padding.
			}
			for _, t := range f.tables {
				if !t.confirm(text, at, at, found) {
					return
				}
			}
		}
	}
}

// foldedWord returns the eight bytes at an offset, with fold applied. Past the end they are spaces.
func foldedWord(text []byte, at int) uint64 {
	if at+MaxNeedle <= len(text) {
		return binary.LittleEndian.Uint64(text[at:]) | fold
	}
	var word uint64
	for i, b := range text[at:] {
		word |= uint64(b) << (8 * i)
	}
	return word | fold
}
