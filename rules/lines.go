package rules

import (
	"bytes"
	"slices"
)

// blockSize is how many bytes are searched for a line feed before the index is asked.
const blockSize = 1 << 10

// A lineIndex finds the lines of a text. It counts line feeds a block at a time and only as far
// as it is asked to, which is many times quicker than to note where each line starts.
type lineIndex struct {
	feedsBefore []int32 // by block
	latest      line    // most questions are about the same line as the one before
}

// A line reaches from start up to end, where its line feed is or the text ends.
type line struct{ number, start, end int }

var lineFeed = []byte("\n")

// lineAt returns the line that holds an offset.
func (x *lineIndex) lineAt(text []byte, offset int) line {
	offset = max(0, min(offset, len(text)))
	if x.latest.number == 0 || offset < x.latest.start || offset > x.latest.end {
		block := offset / blockSize
		x.countUpTo(text, block)
		feeds := int(x.feedsBefore[block]) + bytes.Count(text[block*blockSize:offset], lineFeed)
		x.latest = line{number: feeds + 1, start: x.startOf(text, offset, feeds), end: x.endOf(text, offset, feeds)}
	}
	return x.latest
}

// countUpTo makes the index reach a block, which must start within the text or at its end.
func (x *lineIndex) countUpTo(text []byte, block int) {
	if x.feedsBefore == nil {
		x.feedsBefore = make([]int32, 1, len(text)/blockSize+1)
	}
	for last := len(x.feedsBefore) - 1; last < block; last++ {
		feeds := bytes.Count(text[last*blockSize:(last+1)*blockSize], lineFeed)
		x.feedsBefore = append(x.feedsBefore, x.feedsBefore[last]+int32(feeds))
	}
}

// startOf returns the start of the line of an offset that has so many line feeds before it.
func (x *lineIndex) startOf(text []byte, offset, feeds int) int {
	if int(x.feedsBefore[offset/blockSize]) == feeds {
		// The last of them is in the block before the first that has them all before it.
		block, _ := slices.BinarySearch(x.feedsBefore, int32(feeds))
		offset = block * blockSize
	}
	return bytes.LastIndexByte(text[:offset], '\n') + 1
}

// endOf returns the end of that line.
func (x *lineIndex) endOf(text []byte, offset, feeds int) int {
	size := bytes.IndexByte(text[offset:min(len(text), offset+blockSize)], '\n')
	if size >= 0 {
		return offset + size
	}
	x.countUpTo(text, len(text)/blockSize)
	block, _ := slices.BinarySearch(x.feedsBefore, int32(feeds+1))
	offset = max(offset, (block-1)*blockSize)
	rest, _, _ := bytes.Cut(text[offset:], lineFeed)
	return offset + len(rest)
}
