package markdown

import (
	"iter"
	"strings"
)

// colons has the ASCII colon and the full-width one.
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
	// Quoted says that it stands in a block quote.
	Quoted bool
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
// for a field that is otherwise missing. One in a quotation, or under the heading
// of an example, gives way even to those.
func (s Section) Fields(labels ...string) map[string]Field {
	labelOfKey := make(map[string]string, len(labels))
	for _, label := range labels {
		labelOfKey[Key(label)] = label
	}
	wanted := func(label string) bool {
		_, ok := labelOfKey[Key(label)]
		return ok
	}
	fields := map[string]Field{}
	weights := map[string]int{} // of the fields found so far
	examples := s.Examples()
	for field, standIn := range fieldsOf(s.lines, wanted) {
		weight := 0
		if !field.Quoted && !examples.Holds(field.Start) {
			weight += 2
		}
		if !standIn {
			weight++
		}
		label := labelOfKey[Key(field.Label)]
		if weight >= weights[label] {
			fields[label] = field
			weights[label] = weight
		}
	}
	return fields
}

// fieldsOf yields each field whose label is wanted, and whether it is only a
// stand-in, as [Section.Fields] explains.
func fieldsOf(lines []line, wanted func(label string) bool) iter.Seq2[Field, bool] {
	return func(yield func(Field, bool) bool) {
		const none = -1
		outerDepth := none // of the bulleted field whose nested bullets are being read
		for i, current := range lines {
			if current.depth < outerDepth || (current.depth == outerDepth && current.role == bullet) {
				outerDepth = none
			}
			label, value, labelled := current.split()
			if !labelled && (current.role == title || current.allBold) {
				// A heading may be a label, with its value below it.
				label = plain(current.text)
				current.role = title
			}
			if label == "" || !wanted(label) {
				continue
			}
			field := Field{
				Range:  current.Range,
				Label:  label,
				Nested: outerDepth != none && current.depth > outerDepth,
				Titled: !labelled,
				Quoted: current.quoted,
			}
			if !field.Nested && current.depth > 0 {
				outerDepth = current.depth
			}
			field.add(newPart(value, false, current.depth))
			field.addContinuation(current, lines[i+1:], wanted)
			if current.role == title && len(field.Parts) == 0 {
				continue // With no value, it is just a heading.
			}
			standIn := field.Nested || current.role == headerRow || current.role == title
			if !yield(field, standIn) {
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

func newPart(text string, isBullet bool, depth int) Part {
	coded := strings.ReplaceAll(strings.ReplaceAll(text, "`", "'"), codeMark, "`")
	return Part{Plain: plain(text), Coded: strings.TrimSpace(coded), Bullet: isBullet, Depth: depth}
}

// addContinuation adds those of the later lines that go on with the value begun in start.
func (f *Field) addContinuation(start line, later []line, wanted func(label string) bool) {
	startsEmpty := len(f.Parts) == 0
	mayGoOn := start.role.isProse() || start.role == metadata || (start.role == title && startsEmpty)
	if !mayGoOn {
		return
	}
	for _, next := range later {
		label, _, labelled := next.split()
		if labelled && wanted(label) {
			return
		}
		var goesOn bool
		switch {
		case start.role == metadata:
			goesOn = next.role == metadata && next.depth > start.depth
		case !next.role.isProse():
			goesOn = false
		case start.role == title && len(f.Parts) == 0:
			// The value of a heading opens its section. In "PASS (note: slow)" the colon ends no label.
			goesOn = !labelled || !next.hasSpacedColon() || strings.Contains(label, "(")
		case next.depth > start.depth:
			// Bullets nested in a bullet are part of its value. A list below a plain
			// line is that line's value only if it has no other.
			goesOn = start.depth > 0 || startsEmpty
		case next.depth == start.depth:
			// The rest of the paragraph or list item goes on, up to another label.
			inSameBlock := next.role == laterLine || (next.role == opening && next.depth > 0)
			goesOn = inSameBlock && (!labelled || !next.hasSpacedColon())
		}
		if !goesOn {
			return
		}
		if !next.unticked {
			f.add(newPart(withoutStruck(next.text), next.role == bullet, next.depth))
		}
	}
}
