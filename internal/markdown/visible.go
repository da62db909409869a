package markdown

import (
	"iter"
	"strings"
)

// A Line is one line of visible text, less what is struck out. In front matter,
// and in a row that is a field, a colon stands between the key and the value.
type Line struct {
	Range
	Part

	Title     bool // it is a heading
	Bold      bool // it opens a paragraph and is bold from end to end
	Continues bool // it is a later line of a paragraph
	Row       bool // it is a row of a table, whose cells are in [Document.Tables]
	Metadata  bool // it is front matter, and its depth is its indent
	Unticked  bool // it is a task that is not done
	Quoted    bool // it stands in a block quote
}

// Lines yields the visible lines in order. Code blocks and comments have none.
func (s Section) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, l := range s.lines {
			text := strings.Replace(withoutStruck(l.text), cellBreak, ": ", 1)
			visible := Line{
				Range:     l.Range,
				Part:      newPart(withoutShortcode(text), l.role == bullet, l.depth),
				Title:     l.role == title,
				Bold:      l.allBold,
				Continues: l.role == laterLine,
				Row:       l.role == wideRow || l.role == headerRow || l.role == bodyRow,
				Metadata:  l.role == metadata,
				Unticked:  l.unticked,
				Quoted:    l.quoted,
			}
			if !yield(visible) {
				return
			}
		}
	}
}
