package refs

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// An Anchor is a place in a document that the fragment of a link may name.
type Anchor struct {
	Range // of the heading that it is made from, or of the id itself
	ID    string
}

var explicitID = sync.OnceValue(func() *regexp.Regexp {
	const attribute = `(?i:id|name)\s*=\s*`
	// A value without quotes counts only in a tag, as "id=5" may as well be prose.
	return regexp.MustCompile(`(?m)(?:^|\s)` + attribute + `["']([^"'\n]+)["']` +
		`|<\w+(?:\s[^<>"']*?)?\s` + attribute + `([^\s"'<>{}]+)` +
		`|\{(?:/\*\s*|:\s*)?#([^\s{}*]+)[^{}\n]*\}` +
		`|^\s*\.\. _([^:\n]+):\s*$|^\[\[([^\],\s]+)[^\n]*\]\]|^\[#([^\].,%\s]+)`)
})

// Anchors returns those of a document: first its Markdown headings, with the ids that
// GitHub gives them, and then the ids that it spells out. Each kind is in order.
func Anchors(file *rules.File) []Anchor {
	var anchors []Anchor
	isMarkdown := syntax.Detect(file) == syntax.Markdown
	if isMarkdown {
		repeats := map[string]int{}
		for _, heading := range syntax.Document(file).Headings {
			slug := Slug(heading.Plain)
			id := slug
			for repeats[id] > 0 {
				id = slug + "-" + strconv.Itoa(repeats[slug])
				repeats[slug]++
			}
			repeats[id]++
			anchors = append(anchors, Anchor{Range: heading.Range, ID: id})
		}
	}
	for _, at := range explicitIDs(file.Text) {
		if !isMarkdown || !isQuotedAsCode(file, at.Start) {
			anchors = append(anchors, Anchor{Range: at, ID: string(file.Text[at.Start:at.End])})
		}
	}
	return anchors
}

func explicitIDs(text []byte) []Range {
	// The expression is slow, so it is tried only on lines that have one of these.
	marks := []string{"id=", "ID=", "name=", "<a id", "<a name", "<A ", "{#", "{:", "{/*", "[[", "[#", ".. _"}
	marks = slices.DeleteFunc(marks, func(mark string) bool { return !bytes.Contains(text, []byte(mark)) })
	var ids []Range
	end := 0
	for line := range bytes.Lines(text) {
		start := end
		end += len(line)
		if !slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(line, []byte(mark)) }) {
			continue
		}
		for _, match := range explicitID().FindAllSubmatchIndex(line, -1) {
			for group := 2; group < len(match); group += 2 {
				if match[group] >= 0 {
					ids = append(ids, Range{Start: start + match[group], End: start + match[group+1]})
				}
			}
		}
	}
	return ids
}

func isQuotedAsCode(file *rules.File, offset int) bool {
	// The parse alone decides, since an id such as {#a} also looks like the code of a template.
	kind := syntax.Document(file).At(offset).Kind
	return kind == markdown.InCodeBlock || kind == markdown.InCodeSpan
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
