// Package textfile turns a file's bytes into the text that rules see, and back,
// and holds the limits on how much of a file driftvet takes on.
package textfile

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Limit is the greatest size of one sort of file.
type Limit struct {
	Sort  string // as a message names it
	Bytes int64
}

// The limits, as docs/config.md states them.
var (
	TextLimit     = Limit{Sort: "a text file", Bytes: 256 << 20}
	PenLimit      = Limit{Sort: "a .pen file", Bytes: 128 << 20}
	MarkdownLimit = Limit{Sort: "Markdown that must be parsed", Bytes: 16 << 20}
	ConfigLimit   = Limit{Sort: "a config or pack", Bytes: 1 << 20}
)

// MostUses is how many directives a file may hold, and how many uses of one
// rule's terms. It bounds the memory of a file's findings to about 2 GB.
const MostUses = 1 << 20

// Check returns an error that names the limit if size is past it.
func (l Limit) Check(size int64) error {
	if size > l.Bytes {
		return fmt.Errorf("larger than %d MiB, the limit for %s", l.Bytes>>20, l.Sort)
	}
	return nil
}

// SniffSize is how much of a file decides whether it is binary, as in git.
const SniffSize = 8000

const utf8Mark = "\xef\xbb\xbf"

// encodingByMark returns the encoding that the byte order mark of raw names, if it has one.
func encodingByMark(raw []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte(utf8Mark)):
		return unicode.UTF8BOM
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// Marked reports whether raw starts with a byte order mark.
func Marked(raw []byte) bool { return encodingByMark(raw) != nil }

// Binary reports whether a file that starts with head is not text.
func Binary(head []byte) bool {
	return !Marked(head) && bytes.IndexByte(head[:min(len(head), SniffSize)], 0) >= 0
}

// Decoder returns the transformer that Decode applies, for streams.
func Decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode returns raw as UTF-8 without a byte order mark. Bytes that are not
// UTF-8 stay as they are, and the result may share memory with raw.
func Decode(raw []byte) []byte {
	if !Marked(raw) {
		return raw
	}
	// These decoders replace what they cannot read, and so never fail.
	text, _, _ := transform.Bytes(Decoder(), raw)
	return text
}

// Encode returns text in the encoding of original, with its byte order mark.
// It refuses if original itself would not survive that round trip.
func Encode(text, original []byte) ([]byte, error) {
	marked := encodingByMark(original)
	if marked == nil {
		return text, nil
	}
	if marked == unicode.UTF8BOM {
		return append([]byte(utf8Mark), text...), nil
	}
	again, err := marked.NewEncoder().Bytes(Decode(original))
	if err != nil || !bytes.Equal(again, original) {
		return nil, errors.New("it is not valid UTF-16, so rewriting it would change other bytes")
	}
	return marked.NewEncoder().Bytes(text)
}
