package prefilter

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const hashBits = 18

// A table is a hash table of grams, which are runs of a few bytes of the needles.
//
// It holds the grams at stride neighbouring offsets of each needle, so that the portable
// kernel need look only at every stride-th offset of the text. For "needle" and grams of
// four bytes those are "need", "eedl" and "edle", and one of them starts at a multiple of 3.
type table struct {
	needles []string
	blank   uint64 // ORed into a word of text: folds a gram and blanks the rest
	stride  int
	seen    []byte  // by hash: 1 if some gram may have it; sparse, so that few offsets pass
	heads   []int32 // by hash: the index of a chain's first entry plus one, or 0 for no chain
	entries []entry
}

// An entry is one gram of one needle.
type entry struct {
	word   uint64 // the first eight bytes of the needle, folded
	mask   uint64 // the bits of word that a shorter needle fills
	needle int32  // its index
	next   int32  // in the chain, counted as in heads
	length uint8  // of the needle
	offset uint8  // of the gram in the needle
}

// A tableShape says which needles a table takes, and how it hashes them. All three are lengths in bytes.
type tableShape struct {
	gram              int
	shortest, longest int
}

// appendTable appends the table of the needles that fit a shape, if any do.
func appendTable(tables []*table, needles []string, shape tableShape) []*table {
	var members []int
	stride := MaxNeedle
	for i, needle := range needles {
		if shape.shortest <= len(needle) && len(needle) <= shape.longest {
			members = append(members, i)
			stride = min(stride, len(needle)-shape.gram+1)
		}
	}
	if members == nil {
		return tables
	}
	grams := len(members) * stride
	sizeBits := bits.Len(uint(grams))
	t := &table{
		needles: needles,
		blank:   fold | (^uint64(0) << (8 * shape.gram)),
		stride:  stride,
		seen:    make([]byte, 1<<min(sizeBits+8, hashBits)),
		heads:   make([]int32, 1<<min(sizeBits+1, hashBits)),
		entries: make([]entry, 0, grams),
	}
	for _, i := range members {
		t.add(i, shape.gram)
	}
	return append(tables, t)
}

// add enters the grams of the needle with an index.
func (t *table) add(index, gram int) {
	needle := []byte(t.needles[index])
	mask := ^uint64(0) >> (8 * max(0, MaxNeedle-len(needle)))
	// A vector kernel points at the start of a needle, so a short one needs its first gram.
	// A long one gives its middle, because names share their starts and their ends more.
	first := 0
	if len(needle) > MaxNeedle {
		first = (len(needle) - gram - t.stride + 1) / 2
	}
	for offset := first; offset < first+t.stride; offset++ {
		h := hash(foldedWord(needle, offset) | t.blank)
		head := &t.heads[h&(len(t.heads)-1)]
		t.entries = append(t.entries, entry{
			word:   foldedWord(needle, 0) & mask,
			mask:   mask,
			needle: int32(index),
			next:   *head,
			length: uint8(len(needle)),
			offset: uint8(offset),
		})
		*head = int32(len(t.entries))
		t.seen[h&(len(t.seen)-1)] = 1
	}
}

// hash is Fibonacci hashing: the top bits of a product with 2^64 divided by the golden ratio.
func hash(gram uint64) int { return int(gram * 0x9E3779B97F4A7C15 >> (64 - hashBits)) }

// search reports the needles in text, until found returns false. It then returns false too.
func (t *table) search(text []byte, proposed *proposals, found func(at, needle int) bool) bool {
	for next := 0; next < len(text); {
		var count int
		count, next = t.propose(text, next, proposed)
		for _, at := range proposed[:count] {
			if !t.confirm(text, int(at), 0, found) {
				return false
			}
		}
	}
	return true
}

// propose is the portable kernel. It fills proposed with offsets from at on where
// a gram may be, and returns how many, and where to go on.
func (t *table) propose(text []byte, at int, proposed *proposals) (count, next int) {
	const unrolled = 4
	blank := t.blank
	stride := t.stride
	mask := len(t.seen) - 1
	// The loop's condition keeps each read inside text, and mask inside seen;
	// checking both again for every sample halves the speed.
	start := unsafe.Pointer(unsafe.SliceData(text))
	seen := unsafe.Pointer(unsafe.SliceData(t.seen))
	passes := func(at int) int {
		word := binary.LittleEndian.Uint64((*[MaxNeedle]byte)(unsafe.Add(start, at))[:])
		return int(*(*byte)(unsafe.Add(seen, hash(word|blank)&mask)))
	}
	last := len(text) - MaxNeedle - (unrolled-1)*stride
	for ; at <= last; at += unrolled * stride {
		a := passes(at)
		b := passes(at + stride)
		c := passes(at + 2*stride)
		d := passes(at + 3*stride)
		if a|b|c|d == 0 {
			continue
		}
		// Each offset is stored, and one that did not pass is overwritten. That saves a branch.
		for i, passed := range [unrolled]int{a, b, c, d} {
			proposed[count] = int32(at + i*stride)
			count += passed
		}
		if count > len(proposed)-2*unrolled {
			return count, at + unrolled*stride
		}
	}
	// Near the end of the text a whole word cannot be read.
	for ; at < len(text) && count < len(proposed); at += stride {
		proposed[count] = int32(at)
		count += int(t.seen[hash(foldedWord(text, at)|blank)&mask])
	}
	return count, at
}

// confirm reports the needles that have a gram at an offset and start no earlier than from.
// It returns false as soon as found does.
func (t *table) confirm(text []byte, at, from int, found func(at, needle int) bool) bool {
	h := hash(foldedWord(text, at) | t.blank)
	for i := t.heads[h&(len(t.heads)-1)]; i != 0; {
		e := &t.entries[i-1]
		i = e.next
		start := at - int(e.offset)
		if start < from || foldedWord(text, start)&e.mask != e.word || start+int(e.length) > len(text) {
			continue
		}
		if e.length > MaxNeedle && !hasFoldedPrefix(text[start:], t.needles[e.needle]) {
			continue
		}
		if !found(start, int(e.needle)) {
			return false
		}
	}
	return true
}

func hasFoldedPrefix(text []byte, needle string) bool {
	for i := range len(needle) {
		if text[i]|0x20 != needle[i]|0x20 {
			return false
		}
	}
	return true
}
