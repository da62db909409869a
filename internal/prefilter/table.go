package prefilter

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const hashBits = 18

// A table hashes grams, runs of a few bytes, of the needles. It holds the grams
// at stride neighbouring offsets of each needle, so that the portable kernel need
// look only at every stride-th offset of the text.
type table struct {
	needles []string
	blank   uint64 // ORed into a word of text: folds a gram and blanks the rest
	stride  int
	seen    []byte  // by hash: 1 if some gram may have it; sparse, so that few places pass
	heads   []int32 // by hash: the first entry of a chain, plus one
	entries []entry
}

type entry struct {
	word, mask uint64 // the start of the needle, folded
	needle     int32
	next       int32 // as in heads
	length     uint8
	offset     uint8 // of the gram in the needle
}

// newTable returns the table of the needles whose length is at least shortest
// and at most longest, or nil if there are none.
func newTable(needles []string, gram, shortest, longest int) *table {
	t := &table{needles: needles, blank: fold | ^uint64(0)<<(8*gram), stride: MaxNeedle}
	var own []int
	for i, needle := range needles {
		if shortest <= len(needle) && len(needle) <= longest {
			own = append(own, i)
			t.stride = min(t.stride, len(needle)-gram+1)
		}
	}
	if own == nil {
		return nil
	}
	size := bits.Len(uint(len(own) * t.stride))
	t.seen = make([]byte, 1<<min(size+8, hashBits))
	t.heads = make([]int32, 1<<min(size+1, hashBits))
	t.entries = make([]entry, 0, len(own)*t.stride)
	for _, i := range own {
		needle := []byte(needles[i])
		mask := ^uint64(0) >> (8 * max(0, MaxNeedle-len(needle)))
		// Names share their starts and their ends more than their middles.
		middle := (len(needle) - gram - t.stride + 1) / 2
		if len(needle) <= MaxNeedle {
			middle = 0 // where a vector kernel points
		}
		for offset := middle; offset < middle+t.stride; offset++ {
			h := hash(load(needle, offset) | t.blank)
			head := &t.heads[h&(len(t.heads)-1)]
			t.entries = append(t.entries, entry{load(needle, 0) & mask, mask, int32(i), *head, uint8(len(needle)), uint8(offset)})
			*head = int32(len(t.entries))
			t.seen[h&(len(t.seen)-1)] = 1
		}
	}
	return t
}

func hash(gram uint64) int { return int(gram * 0x9E3779B97F4A7C15 >> (64 - hashBits)) }

// search reports the needles in text, until found returns false.
func (t *table) search(text []byte, places *proposals, found func(at, needle int) bool) bool {
	for next := 0; next < len(text); {
		var n int
		n, next = t.propose(text, next, places)
		for _, at := range places[:n] {
			if !t.confirm(text, int(at), 0, found) {
				return false
			}
		}
	}
	return true
}

// propose is the portable kernel. It fills places with offsets from at on where
// a gram may be, and returns how many, and where to go on.
func (t *table) propose(text []byte, at int, places *proposals) (n, next int) {
	const unrolled = 4
	blank, stride, mask := t.blank, t.stride, len(t.seen)-1
	// The loop's condition keeps each read inside text, and mask inside seen;
	// checking both again for every sample halves the speed.
	start, seen := unsafe.Pointer(unsafe.SliceData(text)), unsafe.Pointer(unsafe.SliceData(t.seen))
	passes := func(at int) int {
		word := binary.LittleEndian.Uint64((*[MaxNeedle]byte)(unsafe.Add(start, at))[:])
		return int(*(*byte)(unsafe.Add(seen, hash(word|blank)&mask)))
	}
	for last := len(text) - MaxNeedle - (unrolled-1)*stride; at <= last; at += unrolled * stride {
		a, b, c, d := passes(at), passes(at+stride), passes(at+2*stride), passes(at+3*stride)
		if a|b|c|d == 0 {
			continue
		}
		for i, passed := range [unrolled]int{a, b, c, d} {
			places[n] = int32(at + i*stride)
			n += passed
		}
		if n > len(places)-2*unrolled {
			return n, at + unrolled*stride
		}
	}
	for ; at < len(text) && n < len(places); at += stride {
		places[n] = int32(at)
		n += int(t.seen[hash(load(text, at)|blank)&mask])
	}
	return n, at
}

// confirm reports the needles that have a gram at at and start no earlier than from.
func (t *table) confirm(text []byte, at, from int, found func(at, needle int) bool) bool {
	h := hash(load(text, at) | t.blank)
	for i := t.heads[h&(len(t.heads)-1)]; i != 0; {
		e := &t.entries[i-1]
		i = e.next
		start := at - int(e.offset)
		if start >= from && load(text, start)&e.mask == e.word && start+int(e.length) <= len(text) &&
			(e.length <= MaxNeedle || startsWith(text[start:], t.needles[e.needle])) && !found(start, int(e.needle)) {
			return false
		}
	}
	return true
}

func startsWith(text []byte, needle string) bool {
	for i := range len(needle) {
		if text[i]|0x20 != needle[i]|0x20 {
			return false
		}
	}
	return true
}
