package textfile

// A Splice puts Text in place of the bytes from Start to End.
type Splice struct {
	Start, End int
	Text       string
}

// Spliced returns the text from start to end with the splices made. They must
// lie within it, in order, and not overlap.
func Spliced(text []byte, start, end int, splices []Splice) []byte {
	size := end - start
	for _, s := range splices {
		size += len(s.Text) - (s.End - s.Start)
	}
	out := make([]byte, 0, size)
	for _, s := range splices {
		out = append(append(out, text[start:s.Start]...), s.Text...)
		start = s.End
	}
	return append(out, text[start:end]...)
}
