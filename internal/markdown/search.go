package markdown

import (
	"strings"
	"unicode/utf8"
)

// Fields returns every field of the document, front matter included, whose label
// is wanted. It is for a caller that must not overlook some value, and so takes
// more for a field than [Section.Fields] does: see [Section.Search].
func (d *Document) Fields(wanted func(label string) bool) []Field {
	return Section{lines: d.lines}.Search(wanted)
}

// Search returns every field whose label is wanted, and all that may be meant as
// one: several to a line, a dash or "=" for the colon, a remark in brackets after
// the label, and a value in the paragraph below it.
func (s Section) Search(wanted func(label string) bool) []Field {
	wantedDespiteRemark := func(label string) bool {
		remark := strings.IndexAny(label, "(（")
		return wanted(label) || (remark > 0 && wanted(label[:remark]))
	}
	lines := make([]line, 0, len(s.lines))
	for _, l := range s.lines {
		lines = appendFieldLines(lines, l)
	}
	var fields []Field
	for field := range fieldsOf(lines, wantedDespiteRemark) {
		fields = append(fields, field)
	}
	return fields
}

// appendFieldLines appends a line for each "Label: value" that l may hold.
func appendFieldLines(lines []line, l line) []line {
	text := withoutStruck(l.text)
	pieces := []string{text}
	if holdsSeveralFields(text) {
		pieces = splitOutsideCode(text)
	}
	for _, piece := range pieces {
		l.text = strings.TrimSpace(piece)
		_, value, labelled := l.split()
		inParagraph := l.depth == 0 && (l.role == opening || l.role == laterLine)
		if !labelled {
			l.text = withColon(l.text)
		} else if inParagraph && strings.TrimSpace(value) == "" {
			l.role = title // Like a heading, "Label:" may have its value in the next paragraph.
		}
		lines = append(lines, l)
	}
	return lines
}

// fieldDividers may stand between the fields of one line. The newline is a <br>.
const fieldDividers = "|｜·•\n"

// holdsSeveralFields takes "Owner: Ann | Status: done". With no label after it, a
// bar is part of a value, and in a row it parts cells.
func holdsSeveralFields(text string) bool {
	divider := strings.IndexAny(text, fieldDividers)
	if divider < 0 {
		return false
	}
	isRow := text[0] == '|' || strings.Contains(text, cellBreak)
	return !isRow && strings.ContainsAny(text[divider:], colons)
}

// splitOutsideCode cuts text at each of the fieldDividers that is not in a code span.
func splitOutsideCode(text string) []string {
	var pieces []string
	start := 0
	inCode := false
	for i, r := range text {
		if r == rune(codeMark[0]) {
			inCode = !inCode
		}
		if !inCode && strings.ContainsRune(fieldDividers, r) {
			pieces = append(pieces, text[start:i])
			start = i + utf8.RuneLen(r)
		}
	}
	return append(pieces, text[start:])
}

// withColon rewrites "Label - value" and "Label = value".
func withColon(text string) string {
	for _, separator := range []string{" - ", "—", "–", "="} {
		if label, value, ok := strings.Cut(text, separator); ok {
			return label + ": " + value
		}
	}
	return text
}
