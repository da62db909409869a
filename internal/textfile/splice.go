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
	for _, splice := range splices {
		size += len(splice.Text) - (splice.End - splice.Start)
	}
	out := make([]byte, 0, size)
	for _, splice := range splices {
		out = append(out, text[start:splice.Start]...)
		out = append(out, splice.Text...)
		start = splice.End
	}
	return append(out, text[start:end]...)
}
