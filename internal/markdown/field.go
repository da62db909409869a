package markdown

import (
	"iter"
	"strings"
)

const colons = ":："

// A Field is "Label: value" in a list item or a plain line, or a row of a two-column table.
type Field struct {
	Range // of the line with the label
	Label string
	Parts []Part // the value; none if it is empty

	// Nested says that it stands in a bullet under another field that was asked for.
	Nested bool
	// Titled says that its label is a whole heading, which may be meant as no more than that.
	Titled bool
}

// A Part is the text of one line, or what that line gives to a value.
type Part struct {
	Plain  string
	Coded  string // Plain with a backtick at each end of a code span, and an apostrophe for any other
	Bullet bool   // it starts a list item
	Depth  int    // the number of list items that it stands in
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

// fieldsOf yields each known field, and whether it is only a stand-in.
func fieldsOf(lines []line, known func(string) bool) iter.Seq2[Field, bool] {
	return func(yield func(Field, bool) bool) {
		outer := -1 // the depth of the field whose nested bullets these may be
		for i, l := range lines {
			if l.depth < outer || l.depth == outer && l.role == bullet {
				outer = -1
			}
			label, value, labelled := l.split()
			if !labelled && (l.role == title || l.bold) {
				label, l.role = plain(l.text), title
			}
			if label == "" || !known(label) {
				continue
			}
			field := Field{Range: l.Range, Label: label, Nested: outer >= 0 && l.depth > outer, Titled: !labelled}
			if !field.Nested && l.depth > 0 {
				outer = l.depth
			}
			field.add(newPart(value, false, l.depth))
			field.continueIn(lines[i+1:], l, known)
			if l.role == title && len(field.Parts) == 0 {
				continue
			}
			if !yield(field, field.Nested || l.role == headerRow || l.role == title) {
				return
			}
		}
	}
}

func (f *Field) add(part Part) {
	if part.Plain != "" {
		f.Parts = append(f.Parts, part)
	}
}

func newPart(text string, bullet bool, depth int) Part {
	coded := strings.ReplaceAll(strings.ReplaceAll(text, "`", "'"), codeMark, "`")
	return Part{plain(text), strings.TrimSpace(coded), bullet, depth}
}

// Bullets yields the first line of each list item, less what is struck out.
func (d *Document) Bullets() iter.Seq2[Range, Part] {
	return func(yield func(Range, Part) bool) {
		for _, l := range d.lines {
			if l.role == bullet && !yield(l.Range, newPart(unstruck(l.text), true, l.depth)) {
				return
			}
		}
	}
}

// continueIn adds the lines that go on with the value begun in start.
func (f *Field) continueIn(lines []line, start line, known func(string) bool) {
	empty := len(f.Parts) == 0
	if start.role > bullet && start.role != metadata && (start.role != title || !empty) {
		return
	}
	for _, l := range lines {
		label, _, labelled := l.split()
		var goesOn bool
		switch {
		case labelled && known(label):
		case start.role == metadata:
			goesOn = l.role == metadata && l.depth > start.depth
		case l.role > bullet:
		case start.role == title && len(f.Parts) == 0: // the value of a heading opens its section
			goesOn = !labelled || !l.spacedColon() || strings.Contains(label, "(")
		case l.depth > start.depth: // a list below a plain line is its value only if it has no other
			goesOn = start.depth > 0 || empty
		case l.depth == start.depth && (l.role == following || l.role == opening && l.depth > 0):
			goesOn = !labelled || !l.spacedColon()
		}
		if !goesOn {
			return
		}
		if !l.unticked {
			f.add(newPart(unstruck(l.text), l.role == bullet, l.depth))
		}
	}
}
