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
	known := func(label string) bool {
		remark := strings.IndexAny(label, "(（")
		return wanted(label) || remark > 0 && wanted(label[:remark])
	}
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

// appendStatements appends a line for each "Label: value" that l may hold.
func (l line) appendStatements(lines []line) []line {
	const dividers = "|｜·•\n"
	whole := unstruck(l.text)
	statements := []string{whole}
	// With no label after it, a bar is part of a value or of a row.
	if i := strings.IndexAny(whole, dividers); i >= 0 && strings.ContainsAny(whole[i:], colons) && !strings.Contains(whole, cellBreak) && whole[0] != '|' {
		statements = splitOutsideCode(whole, dividers)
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

func splitOutsideCode(text, dividers string) (pieces []string) {
	start, code := 0, false
	for i, r := range text {
		if code = code != (r == rune(codeMark[0])); !code && strings.ContainsRune(dividers, r) {
			pieces, start = append(pieces, text[start:i]), i+utf8.RuneLen(r)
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
