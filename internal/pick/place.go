package pick

import (
	"bytes"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// places is a set of the values of `in`. With none, all text is searched.
type places uint8

const (
	inCode places = 1 << iota
	inComment
	inString
	inProse
	inHeading
	inLink
)

var placeNames = []string{"code", "comment", "string", "prose", "heading", "link"}

func (p places) String() string {
	var names []string
	for i, name := range []string{"code", "comments", "strings", "prose", "headings", "links"} {
		if p&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// isInPlace reports whether some text of a passage starts where `in` allows, spaces aside.
func (p *picking) isInPlace(in *passage, span Span) bool {
	if p.places == 0 || in.isLink {
		return true
	}
	return placesAt(p.file, in.inFile(firstMark(in.text, span), true))&p.places != 0
}

// firstMark returns the offset of the first character of a span that is not white space, or else its start.
func firstMark(text []byte, span Span) int {
	rest := bytes.TrimLeft(text[span.Start:span.End], " \t\r\n")
	if len(rest) == 0 {
		return span.Start
	}
	return span.End - len(rest)
}

// placed returns a match if it is in place, or else one that is and starts inside it, or nil.
// A match of "TODO.*" in a string may have swallowed one in the comment that follows.
func (p *picking) placed(in *passage, search *expr.Search, match []int) []int {
	whole := Span{Start: match[0], End: match[1]}
	if p.isInPlace(in, whole) || (p.places != inCode && p.isInPlace(in, p.pickedPart(match))) {
		return match
	}
	for at := firstMark(in.text, whole) + 1; at < whole.End; at++ {
		b := in.text[at]
		if b <= ' ' || !utf8.RuneStart(b) || !p.isInPlace(in, Span{Start: at, End: at + 1}) {
			continue
		}
		inner := search.Instead(at)
		if inner != nil {
			return inner
		}
	}
	return nil
}

// placesAt returns those that an offset lies in. A heading is prose too.
func placesAt(file *rules.File, offset int) places {
	var found places
	if syntax.Detect(file) == syntax.Markdown && isInHeading(syntax.Document(file), offset) {
		found = inHeading
	}
	switch syntax.At(file, offset).Class {
	case syntax.InComment:
		return inComment
	case syntax.InString:
		return inString
	case syntax.InUnknown:
		if syntax.LooksCommented(file, offset) {
			return inComment
		}
		return inCode
	case syntax.InCode:
		return found | inCode
	}
	switch syntax.ProseKind(file, offset) {
	case markdown.InHeading:
		found |= inHeading | inProse
	case markdown.InProse:
		found |= inProse
	}
	if isInAddress(file, offset) {
		found &^= inProse
	}
	return found
}

// isInHeading takes in the marks of a heading, and any code in it.
func isInHeading(document *markdown.Document, offset int) bool {
	headings := document.Headings
	next := sort.Search(len(headings), func(i int) bool { return headings[i].End > offset })
	return next < len(headings) && headings[next].Holds(offset)
}

// address matches a URL that stands in a text, without the punctuation that may follow it.
var address = sync.OnceValue(func() *expr.Expr {
	// The expression is constant, and the tests run it.
	compiled, _ := expr.Compile(`(?:https?|ftp)://[^\s<>"\x60\]]*[^\s<>"\x60\]'.,;:!?)*_]`)
	return compiled
})

// addresses gives the URLs of a file a type of their own, under which its memo keeps them.
type addresses []Span

func addressesOf(file *rules.File) addresses {
	return rules.Derive(&file.Memo, func() (found addresses) {
		for match := range address().All(file.Text) {
			found = append(found, Span{Start: match[0], End: match[1]})
		}
		return found
	})
}

func isInAddress(file *rules.File, offset int) bool {
	all := addressesOf(file)
	next := sort.Search(len(all), func(i int) bool { return all[i].End > offset })
	return next < len(all) && all[next].Start <= offset
}

// linkTargets returns where a file's links lead, with the URLs that stand in its prose.
func linkTargets(file *rules.File) []Span {
	var targets []Span
	known := map[int]bool{} // by their starts
	for _, ref := range refs.In(file) {
		if ref.Form != refs.Link {
			continue
		}
		target := Span{Start: ref.Start, End: max(ref.End, ref.Fragment.End)}
		// The range of a reference leaves out its query.
		rest := file.Text[target.End:]
		if bytes.HasPrefix(rest, []byte("?")) || bytes.HasPrefix(rest, []byte("#")) {
			size := bytes.IndexAny(rest, " \t\r\n\"'`)>]")
			if size < 0 {
				size = len(rest)
			}
			target.End += size
		}
		targets = append(targets, target)
		known[target.Start] = true
	}
	for _, url := range addressesOf(file) {
		if !known[url.Start] && syntax.At(file, url.Start).Class == syntax.InMarkup {
			targets = append(targets, url)
		}
	}
	return targets
}
