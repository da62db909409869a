package markdown

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const colons = ":："

// A Field is "Label: value" in a list item or a plain line, or a row of a two-column table.
type Field struct {
	Range // of the line with the label
	Label string
	Parts []Part // the value; none if it is empty
}

// A Part is the text of one line, or what that line gives to a value.
type Part struct {
	Plain  string
	Coded  string // Plain with a backtick at each end of a code span, and an apostrophe for any other
	Bullet bool   // it starts a list item
}

// First returns the first line of the value.
func (f Field) First() string {
	if len(f.Parts) == 0 {
		return ""
	}
	return f.Parts[0].Plain
}

// Value returns the whole value, its lines joined by spaces.
func (f Field) Value() string {
	texts := make([]string, len(f.Parts))
	for i, part := range f.Parts {
		texts[i] = part.Plain
	}
	return strings.Join(texts, " ")
}

// Fields returns the section's fields that have these labels, each under the
// label as it is given here. Of a repeated label the last counts, but a heading,
// a table's header, or a bullet within another field's value, only stands in
// for a field that is otherwise missing.
func (s Section) Fields(labels ...string) map[string]Field {
	names := make(map[string]string, len(labels))
	for _, label := range labels {
		names[Key(label)] = label
	}
	known := func(label string) bool { _, ok := names[Key(label)]; return ok }
	fields, firm := map[string]Field{}, map[string]bool{}
	for field, standIn := range fieldsOf(s.lines, known) {
		if name := names[Key(field.Label)]; !standIn || !firm[name] {
			fields[name], firm[name] = field, !standIn
		}
	}
	return fields
}

// Fields returns every field of the document, front matter included, whose label is wanted.
func (d *Document) Fields(wanted func(label string) bool) []Field {
	var fields []Field
	for field := range fieldsOf(d.lines, wanted) {
		fields = append(fields, field)
	}
	return fields
}

// fieldsOf yields each known field, and whether it is only a stand-in.
func fieldsOf(lines []line, known func(string) bool) iter.Seq2[Field, bool] {
	return func(yield func(Field, bool) bool) {
		outer := -1 // the depth of the field whose nested bullets these may be
		for i, l := range lines {
			if l.depth < outer || l.depth == outer && l.role == bullet {
				outer = -1
			}
			label, value, ok := l.split()
			if !ok || !known(label) {
				continue
			}
			nested := outer >= 0 && l.depth > outer
			if !nested && l.depth > 0 {
				outer = l.depth
			}
			field := Field{Range: l.Range, Label: label}
			field.add(value, false)
			field.continueIn(lines[i+1:], l, known)
			if !yield(field, nested || l.role == headerRow || l.role == title) {
				return
			}
		}
	}
}

func (f *Field) add(text string, bullet bool) {
	if part := newPart(text, bullet); part.Plain != "" {
		f.Parts = append(f.Parts, part)
	}
}

func newPart(text string, bullet bool) Part {
	coded := strings.ReplaceAll(strings.ReplaceAll(text, "`", "'"), codeMark, "`")
	return Part{plain(text), strings.TrimSpace(coded), bullet}
}

// Bullets yields the first line of each list item, less what is struck out.
func (d *Document) Bullets() iter.Seq2[Range, Part] {
	return func(yield func(Range, Part) bool) {
		for _, l := range d.lines {
			if l.role == bullet && !yield(l.Range, newPart(unstruck(l.text), true)) {
				return
			}
		}
	}
}

// continueIn adds the lines that go on with the value begun in start.
func (f *Field) continueIn(lines []line, start line, known func(string) bool) {
	if start.role > bullet && start.role != metadata {
		return
	}
	empty := len(f.Parts) == 0
	for _, l := range lines {
		label, _, labelled := l.split()
		var goesOn bool
		switch {
		case labelled && known(label):
		case start.role == metadata:
			goesOn = l.role == metadata && l.depth > start.depth
		case l.role > bullet:
		case l.depth > start.depth: // a list below a plain line is its value only if it has no other
			goesOn = start.depth > 0 || empty
		case l.depth == start.depth && (l.role == following || l.role == opening && l.depth > 0):
			goesOn = !labelled || !l.spacedColon()
		}
		if !goesOn {
			return
		}
		f.add(unstruck(l.text), l.role == bullet)
	}
}

// split cuts a line into a label and a value.
func (l line) split() (label, value string, ok bool) {
	text := unstruck(l.text)
	label, value, ok = strings.Cut(text, cellBreak)
	if !ok && strings.HasPrefix(text, "|") { // a row that has lost its table
		label, value, ok = strings.Cut(strings.Trim(text, "|"), "|")
	}
	if !ok {
		i := strings.IndexAny(text, colons)
		if i < 0 {
			return "", "", false
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		label, value = text[:i], text[i+size:]
	}
	if strings.Count(label, codeMark)%2 == 1 {
		value = strings.Replace(value, codeMark, "", 1)
	}
	// Emphasis with a space before its closing marks, "**Label: **", is not parsed as such.
	if marks := label[:len(label)-len(strings.TrimLeft(label, "*_"))]; marks != "" {
		value = strings.TrimPrefix(strings.TrimSpace(value), marks)
	}
	return plain(label), value, true
}

// spacedColon tells "Label: value" from a time, a URL or a Windows path.
func (l line) spacedColon() bool {
	i := strings.IndexAny(l.text, colons)
	if i < 0 || l.text[i] != ':' || i+1 == len(l.text) {
		return true
	}
	next, _ := utf8.DecodeRuneInString(l.text[i+1:])
	return unicode.IsSpace(next)
}

// unstruck returns text without what is ~~struck out~~, code spans aside.
func unstruck(text string) string {
	if !strings.Contains(text, strike) {
		return text
	}
	var kept []byte
	code, struck := false, -1
	for i := 0; i < len(text); i++ {
		code = code != (text[i] == codeMark[0])
		switch {
		case code || !strings.HasPrefix(text[i:], strike):
			kept = append(kept, text[i])
		case struck < 0:
			kept, struck, i = append(kept, strike...), len(kept), i+1
		default:
			kept, struck, i = kept[:struck], -1, i+1
		}
	}
	return string(kept)
}

// metadataLine reads "key: value" or "key = value" in front matter.
func metadataLine(r Range, text string) line {
	content := strings.TrimLeft(text, " \t")
	l := line{Range: r, depth: len(text) - len(content), role: metadata}
	if strings.HasPrefix(content, "#") {
		return l
	}
	l.text = content
	if i := strings.IndexAny(content, ":="); i >= 0 {
		value := strings.TrimSpace(content[i+1:])
		if slices.Contains([]string{"|", "|-", ">", ">-"}, value) {
			value = ""
		}
		l.text = content[:i] + cellBreak + strings.Trim(value, `"'`)
	}
	return l
}
