package suppress

import (
	"bytes"
	"errors"
	"slices"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Lines are those from First to Last, both included.
type Lines struct{ First, Last int }

// setLines works out which lines each directive covers. It goes backwards, so
// that each of a stack of directives covers what stands below them all.
func setLines(file *rules.File, found directives) {
	var below *Directive // the next directive, if it stands alone
	for i := range slices.Backward(found) {
		directive := &found[i]
		if !standsAlone(file, *directive) {
			directive.Covers = linesAt(file, directive.Start, codeBefore(file, directive.Start), directive.Start)
			below = nil
			continue
		}
		next := textBelow(file, directive.End)
		if below != nil && file.Line(below.Start) == file.Line(next) {
			directive.Covers = below.Covers
		} else {
			directive.Covers = linesAt(file, next, next, directive.Start)
		}
		directive.Otherwise = linesMovedFrom(file, directive.Start)
		below = directive
	}
}

// checkLineEnds refuses a directive among lines that end in a lone carriage return.
// Those count as one line, so it would hide the findings of them all.
func checkLineEnds(file *rules.File, found directives) error {
	checked := 0 // the offset up to which the lines are known to be sound
	for _, directive := range found {
		if directive.WholeFile || directive.Start < checked {
			continue
		}
		start, end := file.LineBounds(directive.Start)
		if bytes.IndexByte(bytes.TrimSpace(file.Text[start:end]), '\r') >= 0 {
			return errors.New("an ignore comment among lines that end in a lone carriage return; end them in LF or CRLF")
		}
		checked = end
	}
	return nil
}

// linesMovedFrom returns the lines that a directive, which now stands alone, may have been written for.
// Prettier and rustfmt move a comment that follows the brace of a header into the block,
// and gofmt moves one with no space after its "//" to the end of a doc comment.
func linesMovedFrom(file *rules.File, directive int) []Lines {
	lineStart, _ := file.LineBounds(directive)
	above := bytes.TrimRightFunc(file.Text[:lineStart], unicode.IsSpace)
	last := len(above) - 1
	switch {
	case bytes.HasSuffix(above, []byte("{")) && syntax.At(file, last).Class == syntax.InCode:
		lines := linesAt(file, last, last, last)
		for i := range lines {
			lines[i].Last = min(lines[i].Last, file.Line(last))
		}
		return lines
	case bytes.HasSuffix(above, []byte("\n//")) && string(file.Text[lineStart:directive]) == "//":
		first := last
		for comment := range syntax.StretchesBefore(file, lineStart) {
			if !bytes.HasPrefix(file.Text[comment.Start:], []byte("//")) ||
				file.Line(comment.Start) < file.Line(first)-1 {
				break
			}
			first = comment.Start
		}
		return []Lines{{First: file.Line(first), Last: file.Line(last)}}
	}
	return nil
}

// linesAt returns the line of an offset, and those of the statement or field that
// has a byte of code in it. A formatter may have spread that over several lines.
func linesAt(file *rules.File, offset, code, comment int) []Lines {
	line := file.Line(offset)
	lines := []Lines{{First: line, Last: line}}
	if code < 0 || code >= len(file.Text) {
		return lines
	}
	for _, part := range syntax.UnitAt(file, code, comment) {
		more := Lines{First: file.Line(part.Start), Last: file.Line(part.End - 1)}
		if more != lines[0] {
			lines = append(lines, more)
		}
	}
	return lines
}

// codeBefore returns the last byte of the code that the comment at an offset
// follows on its line, or -1.
func codeBefore(file *rules.File, offset int) int {
	lineStart, _ := file.LineBounds(offset)
	comment := syntax.At(file, offset)
	if comment.Class != syntax.InComment || comment.Start <= lineStart {
		return -1
	}
	code := bytes.TrimRightFunc(file.Text[lineStart:comment.Start], unicode.IsSpace)
	if len(code) == 0 {
		return -1
	}
	return lineStart + len(code) - 1
}

// textBelow returns where the next line with text starts, after its indentation.
// A line that only ends a comment has none. Formatters put empty lines after comments.
func textBelow(file *rules.File, offset int) int {
	_, at := file.LineBounds(offset)
	for line := range bytes.Lines(file.Text[at:]) {
		text := bytes.TrimSpace(line)
		if len(text) > 0 && string(text) != "*/" && string(text) != "-->" {
			return at + bytes.Index(line, text)
		}
		at += len(line)
	}
	return at
}

// standsAlone reports whether a directive's line holds nothing else but comment marks.
func standsAlone(file *rules.File, directive Directive) bool {
	start, end := file.LineBounds(directive.Start)
	if bytes.ContainsFunc(file.Text[directive.End:end], lexicon.IsAlphanumeric) {
		return false
	}
	before := bytes.TrimSpace(file.Text[start:directive.Start])
	// Searching from the end keeps a line of many directives linear.
	hasWords := bytes.LastIndexFunc(before, lexicon.IsAlphanumeric) >= 0
	return isRemark(before) || (!hasWords && !followsCode(file, directive.Start))
}
