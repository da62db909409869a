package terms

import (
	"strings"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// keepUnderlined returns an edit, with those that keep the lines around a heading as long as the
// heading. They are made in the edit's own columns, so that several in one heading add up.
func keepUnderlined(file *rules.File, edit rules.Edit) []rules.Edit {
	edits := []rules.Edit{edit}
	width := edit.End.Column - edit.Start.Column
	for _, line := range syntax.Adornments(file, edit.Start.Offset) {
		_, lineEnd := file.LineBounds(line)
		start := line + edit.Start.Column - 1
		if start+width > lineEnd || edit.End.Line != edit.Start.Line {
			break
		}
		marks := strings.Repeat(string(file.Text[start]), utf8.RuneCountInString(edit.New))
		edits = append(edits, file.Edit(start, start+width, marks))
	}
	return edits
}
