package prefilter

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

const (
	maxGram  = 4
	hashBits = 18
)

// A table hashes grams, runs of a few bytes, of the needles. It holds the grams
// at the first stride offsets of each needle, so that the portable kernel need
// look only at every stride-th offset of the text.
type table struct {
	blank   uint32 // ORed into four bytes of text: folds a gram and blanks the rest
	stride  int
	seen    []byte  // by hash: 1 if some gram may have it; sparse, so that few places pass
	heads   []int32 // by hash: the first entry of a chain, plus one
	entries []entry
}

type entry struct {
	word, mask uint64 // the folded needle
	needle     int32
	next       int32 // as in heads
	length     uint8
	offset     uint8 // of the gram in the needle
}

// newTable returns the table for the needles whose gram has that length, if there are any.
func newTable(needles []string, gram int) *table {
	t := &table{blank: fold>>32 | ^uint32(0)<<(8*gram), stride: MaxNeedle}
	var own []int
	for i, needle := range needles {
		if min(len(needle), maxGram) == gram {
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
	for _, i := range own {
		needle := []byte(needles[i])
		mask := ^uint64(0) >> (8 * (MaxNeedle - len(needle)))
		for offset := range t.stride {
			h := hash(uint32(load(needle, offset)) | t.blank)
			head := &t.heads[h&(len(t.heads)-1)]
			t.entries = append(t.entries, entry{load(needle, 0) & mask, mask, int32(i), *head, uint8(len(needle)), uint8(offset)})
			*head = int32(len(t.entries))
			t.seen[h&(len(t.seen)-1)] = 1
		}
	}
	return t
}

func hash(gram uint32) int { return int(uint64(gram) * 0x9E3779B97F4A7C15 >> (64 - hashBits)) }

// propose is the portable kernel. It fills places with offsets from at on where
// a gram may be, and returns how many, and where to go on.
func (t *table) propose(text []byte, at int, places *proposals) (n, next int) {
	const unrolled = 4
	blank, stride, mask := t.blank, t.stride, len(t.seen)-1
	// The loop's condition keeps each read inside text, and mask inside seen;
	// checking both again for every sample halves the speed.
	start, seen := unsafe.Pointer(unsafe.SliceData(text)), unsafe.Pointer(unsafe.SliceData(t.seen))
	passes := func(at int) int {
		gram := binary.LittleEndian.Uint32((*[maxGram]byte)(unsafe.Add(start, at))[:])
		return int(*(*byte)(unsafe.Add(seen, hash(gram|blank)&mask)))
	}
	for last := len(text) - maxGram - (unrolled-1)*stride; at <= last; at += unrolled * stride {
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
		n += int(t.seen[hash(uint32(load(text, at))|blank)&mask])
	}
	return n, at
}

// confirm reports the needles that have a gram at at and start no earlier than from.
func (t *table) confirm(text []byte, at, from int, found func(at, needle int) bool) bool {
	h := hash(uint32(load(text, at)) | t.blank)
	for i := t.heads[h&(len(t.heads)-1)]; i != 0; {
		e := &t.entries[i-1]
		i = e.next
		start := at - int(e.offset)
		if start >= from && load(text, start)&e.mask == e.word && start+int(e.length) <= len(text) && !found(start, int(e.needle)) {
			return false
		}
	}
	return true
}
