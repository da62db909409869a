package markdown

import (
	"slices"
	"strings"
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
	known := func(label string) bool { return wanted(label) || wanted(withoutRemark(label)) }
	lines := make([]line, 0, len(s.lines))
	for _, l := range s.lines {
		lines = l.appendStatements(lines)
	}
	var fields []Field
	for field := range fieldsOf(lines, known) {
		fields = append(fields, field)
	}
	return fields
}

func withoutRemark(label string) string {
	if i := strings.IndexAny(label, "(（"); i > 0 {
		return label[:i]
	}
	return label
}

// appendStatements appends a line for each "Label: value" that l may hold.
func (l line) appendStatements(lines []line) []line {
	whole := unstruck(l.text)
	statements := []string{whole}
	if l.role != metadata && !strings.Contains(whole, cellBreak) {
		statements = statements[:0]
		for piece := range strings.FieldsFuncSeq(whole, func(r rune) bool { return strings.ContainsRune("|｜·•\n", r) }) {
			statements = append(statements, piece)
		}
		// With no label after a bar, the bar is part of a value or of a row.
		if len(statements) < 2 || !slices.ContainsFunc(statements[1:], func(s string) bool { return strings.ContainsAny(s, colons) }) {
			statements = []string{whole}
		}
	}
	for _, text := range statements {
		l.text = strings.TrimSpace(text)
		if _, value, labelled := l.split(); !labelled {
			l.text = withColon(l.text)
		} else if strings.TrimSpace(value) == "" && l.depth == 0 && l.role <= opening {
			l.role = title
		}
		lines = append(lines, l)
	}
	return lines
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
