package fix

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/textfile"
)

// Diff prints what Apply would do as a patch for `git apply`, and changes
// nothing. The patch holds the files' own bytes, control characters included.
// A file that has changed stops its changes, and is an error, as in Apply.
func (p *Plan) Diff(w io.Writer) error {
	_, failure := p.Preview()
	out := bufio.NewWriter(w)
	for _, patch := range p.patches() {
		patch.print(out)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return failure
}

// A filePatch is what all the rounds do to one file. It cannot be printed round
// by round, since git reads a renamed file afresh and would lose earlier edits.
type filePatch struct {
	from, to string
	raw      []byte            // the file as it is; nil if it only moves
	splices  []textfile.Splice // of raw
}

// patches returns those of a previewed plan, in the order of the files' present paths.
func (p *Plan) patches() []*filePatch {
	byLatestPath := map[string]*filePatch{}
	for _, r := range p.rounds {
		for _, f := range r.files {
			patch := byLatestPath[f.path]
			if patch == nil {
				patch = &filePatch{from: f.path}
			}
			delete(byLatestPath, f.path)
			patch.to = f.destination()
			byLatestPath[patch.to] = patch
			if f.previewed != nil {
				patch.add(f.previewed)
			}
		}
	}
	byPresentPath := func(a, b *filePatch) int { return strings.Compare(a.from, b.from) }
	return slices.SortedFunc(maps.Values(byLatestPath), byPresentPath)
}

func (patch *filePatch) add(next *rewrite) {
	if patch.splices == nil {
		patch.raw = next.oldRaw
		patch.splices = next.rawSplices()
		return
	}
	patch.splices = compose(patch.splices, next.oldRaw, next.rawSplices())
}

func (patch *filePatch) print(out *bufio.Writer) {
	blocks := wholeLines(patch.raw, patch.splices)
	if patch.to == patch.from && len(blocks) == 0 {
		return
	}
	before := quote("a/" + patch.from)
	after := quote("b/" + patch.to)
	fmt.Fprintf(out, "diff --git %s %s\n", before, after)
	if patch.to != patch.from {
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", quote(patch.from), quote(patch.to))
	}
	if len(blocks) > 0 {
		fmt.Fprintf(out, "--- %s\n+++ %s\n", label(before), label(after))
		writeHunks(out, patch.raw, blocks)
	}
}

// rawSplices returns the splices of the text as splices of the file's bytes,
// which are what git patches, whatever their encoding.
func (r *rewrite) rawSplices() []textfile.Splice {
	if !textfile.Marked(r.oldRaw) {
		return r.splices
	}
	// Encode has no error to give here, as it has encoded the whole of the new text.
	mark, _ := textfile.Encode(nil, r.oldRaw)
	encode := func(text []byte) []byte {
		raw, _ := textfile.Encode(text, mark)
		return raw[len(mark):]
	}
	text := textfile.Decode(r.oldRaw)
	var splices []textfile.Splice
	rawDone := len(mark)
	textDone := 0
	for _, s := range r.splices {
		start := rawDone + len(encode(text[textDone:s.Start]))
		rawDone = start + len(encode(text[s.Start:s.End]))
		textDone = s.End
		splices = append(splices, textfile.Splice{Start: start, End: rawDone, Text: string(encode([]byte(s.Text)))})
	}
	return splices
}

// compose returns the splices that do in one step what two lists do in turn. The
// first list turns some text into middle, and the second is about middle.
func compose(first []textfile.Splice, middle []byte, second []textfile.Splice) []textfile.Splice {
	var both []textfile.Splice
	growth := 0 // by the splices of first that have been taken
	for len(first)+len(second) > 0 {
		// Take the earliest splice of either list, and all that touch what is taken.
		// In middle, they reach from start to end.
		start := len(middle)
		if len(first) > 0 {
			start = first[0].Start + growth
		}
		if len(second) > 0 {
			start = min(start, second[0].Start)
		}
		end := start
		oldStart := start - growth
		taken := 0 // of second
		for touching := true; touching; {
			switch {
			case len(first) > 0 && first[0].Start+growth <= end:
				growth += len(first[0].Text) - (first[0].End - first[0].Start)
				end = max(end, first[0].End+growth)
				first = first[1:]
			case taken < len(second) && second[taken].Start <= end:
				end = max(end, second[taken].End)
				taken++
			default:
				touching = false
			}
		}
		text := textfile.Spliced(middle, start, end, second[:taken])
		both = append(both, textfile.Splice{Start: oldStart, End: end - growth, Text: string(text)})
		second = second[taken:]
	}
	return both
}

// quote spells a path as git does when it holds a character that would end or garble it.
func quote(path string) string {
	isOdd := func(r rune) bool { return r == '"' || r == '\\' || r == utf8.RuneError || !unicode.IsPrint(r) }
	if !strings.ContainsFunc(path, isOdd) {
		return path
	}
	var b bytes.Buffer
	for _, c := range []byte(path) {
		if c >= utf8.RuneSelf || isOdd(rune(c)) {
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
