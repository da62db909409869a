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
