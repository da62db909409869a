package textfile

import "bytes"

// EndOfLines returns the offset after the first count lines of a text, and whether it has that many line ends.
func EndOfLines(text []byte, count int) (end int, ok bool) {
	for range count {
		size := bytes.IndexByte(text[end:], '\n')
		if size < 0 {
			return len(text), false
		}
		end += size + 1
	}
	return end, true
}

// LineAt returns the number of the line that holds an offset, counted from 1.
func LineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// MergeConflict returns the offset of the first line that opens a merge conflict, if there is one.
func MergeConflict(text []byte) (offset int, ok bool) {
	const marker = "<<<<<<<"
	if bytes.HasPrefix(text, []byte(marker)) {
		return 0, true
	}
	feed := bytes.Index(text, []byte("\n"+marker))
	return feed + 1, feed >= 0
}

// LineEnd returns "\r\n" if that ends the first line of a text, and otherwise "\n".
func LineEnd(text []byte) string {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasSuffix(first, []byte("\r")) {
		return "\r\n"
	}
	return "\n"
}
