package refs

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// An Anchor is a place in a document that the fragment of a link may name.
type Anchor struct {
	Range // of the heading that it is made from, or of the id itself
	ID    string
}

// Anchors returns those of a document: first its Markdown headings, with the ids that
// GitHub gives them, and then the ids that it spells out. Each kind is in order.
func Anchors(file *rules.File) []Anchor {
	var anchors []Anchor
	spelledOut := explicitIDs(file.Text)
	if syntax.Detect(file) == syntax.Markdown {
		excerpt := ExcerptOf(file, func(passage markdown.Passage) bool {
			return passage.MayHaveHeading || startsIn(passage.Range, spelledOut)
		})
		anchors = headingAnchors(excerpt)
		spelledOut = slices.DeleteFunc(spelledOut, func(id Range) bool {
			// The parse alone decides, since an id such as {#a} also looks like the code of a template.
			kind := syntax.Document(excerpt.File).At(excerpt.offsetOf(id.Start)).Kind
			return kind == markdown.InCodeBlock || kind == markdown.InCodeSpan
		})
	}
	for _, id := range spelledOut {
		anchors = append(anchors, Anchor{Range: id, ID: string(file.Text[id.Start:id.End])})
	}
	return anchors
}

func headingAnchors(excerpt Excerpt) []Anchor {
	headings := syntax.Document(excerpt.File).Headings
	anchors := make([]Anchor, len(headings))
	repeats := make(map[string]int, len(headings))
	for i, heading := range headings {
		slug := Slug(heading.Plain)
		id := slug
		for repeats[id] > 0 {
			id = slug + "-" + strconv.Itoa(repeats[slug])
			repeats[slug]++
		}
		repeats[id]++
		anchors[i] = Anchor{Range: excerpt.inWhole(heading.Range), ID: id}
	}
	return anchors
}

// idForms are the ways to give an id outside a tag. The first group of the expression is the id.
// It is slow, so it is tried only on the lines that have the mark.
var idForms = [...]struct {
	mark       string
	expression func() *regexp.Regexp
}{
	{mark: "{#", expression: lexicon.LazyRegexp(`\{#([^\s{}*]+)[^{}\n]*\}`)},
	{mark: "{:", expression: lexicon.LazyRegexp(`\{:\s*#([^\s{}*]+)[^{}\n]*\}`)},
	{mark: "{/*", expression: lexicon.LazyRegexp(`\{/\*\s*#([^\s{}*]+)[^{}\n]*\}`)},
	{mark: ".. _", expression: lexicon.LazyRegexp(`^\s*\.\. _([^:\n]+):\s*$`)},
	{mark: "[[", expression: lexicon.LazyRegexp(`^\[\[([^\],\s]+)[^\n]*\]\]`)},
	{mark: "[#", expression: lexicon.LazyRegexp(`^\[#([^\].,%\s]+)`)},
}

// explicitIDs returns those that a text spells out, in order.
func explicitIDs(text []byte) []Range {
	var ids []Range
	for _, id := range attributes(text, "id", "name") {
		if isID(text, id) {
			ids = append(ids, id.value)
		}
	}
	for _, form := range idForms {
		lineEnd := 0
		for at := range offsetsOf(text, form.mark) {
			if at < lineEnd {
				continue
			}
			start := bytes.LastIndexByte(text[:at], '\n') + 1
			lineEnd = upTo(text, at, "\n").End
			for _, match := range form.expression().FindAllSubmatchIndex(text[start:lineEnd], -1) {
				ids = append(ids, Range{Start: start + match[2], End: start + match[3]})
			}
		}
	}
	slices.SortFunc(ids, func(a, b Range) int { return a.Start - b.Start })
	return ids
}

// isID reports whether an attribute is surely one. Outside a tag, id=5 may as well be prose, and id = "a" code.
func isID(text []byte, id attribute) bool {
	before := text[max(0, id.start-longestPath):id.start]
	value := text[id.value.Start:id.value.End]
	startsWord := len(before) == 0 || before[len(before)-1] <= ' '
	if !startsWord || len(value) == 0 || bytes.IndexByte(value, '\n') >= 0 {
		return false
	}
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	tag := bytes.LastIndexAny(line, "<>")
	isInTag := tag >= 0 && line[tag] == '<' && lexicon.IsNameRune(lexicon.FirstRune(line[tag+1:]))
	if !lexicon.EndsWith(text[:id.value.Start], `"`, "'") {
		return isInTag && !bytes.ContainsAny(value, "{}")
	}
	return isInTag || !bytes.ContainsAny(text[id.start:id.value.Start], " \t\n")
}

// Slug returns the id that GitHub gives to the first heading with some text.
func Slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}
