package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// drawnTables holds the tables of a file that are drawn with rules of dashes or equal signs.
type drawnTables struct{ cover.Set }

// IsInDrawnTable reports whether an offset is in a table whose cells are found by their
// columns, as those of reStructuredText are, in a document or in a comment.
func IsInDrawnTable(file *rules.File, offset int) bool {
	language := Detect(file)
	if language != RST && !language.Conventions().docstrings {
		return false
	}
	return rules.Derive(&file.Memo, func() drawnTables { return findDrawnTables(file.Text) }).Holds(offset)
}

// findDrawnTables takes a table to run from a rule to the next rule that no row follows.
func findDrawnTables(text []byte) drawnTables {
	var tables cover.Set
	top := -1 // of the table that is open
	afterRule := false
	at := 0
	for line := range bytes.Lines(text) {
		content := bytes.TrimSpace(line)
		if len(content) == 0 && afterRule {
			top = -1
		}
		afterRule = isTableRule(content)
		if afterRule && top < 0 {
			top = at
		}
		if afterRule {
			tables = tables.With(top, at+len(line))
		}
		at += len(line)
	}
	return drawnTables{tables}
}

// isTableRule reports whether a line is like "+---+---+" or "=== ===".
func isTableRule(line []byte) bool {
	if lexicon.StartsWith(line, "+-", "+=") {
		return len(bytes.Trim(line, "+-=")) == 0
	}
	return bytes.ContainsAny(line, " \t") && len(bytes.Trim(line, "= \t")) == 0
}

// Adornments returns the start of the lines above and below an offset's line that mark it as a
// heading, and must be as long as it is.
func Adornments(file *rules.File, offset int) []int {
	language := Detect(file)
	if language != RST && !language.Conventions().docstrings {
		return nil
	}
	lineAt := func(at int) (start int, content []byte) {
		start, end := file.LineBounds(at)
		return start, bytes.TrimSpace(file.Text[start:end])
	}
	start, end := file.LineBounds(offset)
	below, underline := lineAt(end + len(firstLine(file.Text[end:])))
	if below == start || !isAdornment(underline) || lexicon.Among(string(underline), `""" '''`) {
		return nil
	}
	above, overline := lineAt(max(0, start-1))
	if bytes.Equal(overline, underline) {
		return []int{above, below}
	}
	return []int{below}
}
