package pick

import (
	"bytes"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/markdown"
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

// firstInPlace returns the offset of the first character after the start of a match that is in place.
func (p *picking) firstInPlace(in *passage, match Span) (offset int, ok bool) {
	for at := firstMark(in.text, match) + 1; at < match.End; at++ {
		b := in.text[at]
		if b > ' ' && utf8.RuneStart(b) && p.isInPlace(in, Span{Start: at, End: at + 1}) {
			return at, true
		}
	}
	return 0, false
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

// linkTargets returns where the links of a document lead: their targets in Markdown, and any URL in its text.
func linkTargets(file *rules.File) []Span {
	if !syntax.Detect(file).IsProse() {
		return nil
	}
	var targets []Span
	known := map[int]bool{} // by their starts
	if syntax.Detect(file) == syntax.Markdown {
		for _, link := range syntax.Document(file).Links {
			if !link.Reference {
				targets = append(targets, Span{Start: link.Start, End: link.End})
				known[link.Start] = true
			}
		}
	}
	for _, url := range addressesOf(file) {
		kind := syntax.ProseKind(file, url.Start)
		isText := kind == markdown.InProse || kind == markdown.InHeading || kind == markdown.InTarget
		if isText && !known[url.Start] {
			targets = append(targets, url)
		}
	}
	return targets
}
