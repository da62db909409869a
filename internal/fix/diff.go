package fix

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/textfile"
)

// Diff prints what Apply would do as a patch for `git apply`, and changes
// nothing. The patch holds the files' own bytes, control characters included.
// A file that has changed stops its changes, and is an error, as in Apply.
func (p *Plan) Diff(w io.Writer) error {
	if p.earlier != nil { // git applies the patches of one file in turn
		if err := p.earlier.Diff(w); err != nil {
			p.dropAll()
			return err
		}
	}
	p.untilNoneFails(p.draft)
	out := bufio.NewWriter(w)
	for _, f := range p.files {
		to := f.destination()
		if to == f.path && len(f.hunks) == 0 {
			continue
		}
		before, after := quote("a/"+f.path), quote("b/"+to)
		fmt.Fprintf(out, "diff --git %s %s\n", before, after)
		if to != f.path {
			fmt.Fprintf(out, "rename from %s\nrename to %s\n", quote(f.path), quote(to))
		}
		if len(f.hunks) > 0 {
			fmt.Fprintf(out, "--- %s\n+++ %s\n", label(before), label(after))
			out.Write(f.hunks)
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return atomicfile.Join(p.failures)
}

func (p *Plan) draft(f *file) error {
	f.hunks = nil
	wanted := f.wanted()
	if err := p.checkMove(f); err != nil || len(wanted) == 0 {
		return err
	}
	src, splices, err := p.read(f, wanted)
	if err != nil {
		return err
	}
	if splices, err = src.encode(splices); err != nil {
		return err
	}
	f.hunks = hunks(src.raw, splices)
	return nil
}

// encode turns splices of the text into splices of the file's bytes, which are
// what git patches, whatever their encoding.
func (src source) encode(splices []textfile.Splice) ([]textfile.Splice, error) {
	mark, err := textfile.Encode(nil, src.raw)
	if err != nil || len(mark) == 0 {
		return splices, err
	}
	encode := func(text []byte) []byte {
		raw, _ := textfile.Encode(text, mark) // a mark alone always survives
		return raw[len(mark):]
	}
	at, done := len(mark), 0
	for i, s := range splices {
		start := at + len(encode(src.text[done:s.Start]))
		at, done = start+len(encode(src.text[s.Start:s.End])), s.End
		splices[i] = textfile.Splice{Start: start, End: at, Text: string(encode([]byte(s.Text)))}
	}
	return splices, nil
}

// quote spells a path as git does when it holds a character that would end or garble it.
func quote(path string) string {
	odd := func(r rune) bool { return r == '"' || r == '\\' || r == utf8.RuneError || !unicode.IsPrint(r) }
	if !strings.ContainsFunc(path, odd) {
		return path
	}
	var b bytes.Buffer
	for _, c := range []byte(path) {
		if c >= utf8.RuneSelf || odd(rune(c)) {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// label ends a path that holds a space with a tab, lest the rest be taken for a date.
func label(path string) string {
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}
