package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// A lineScanner reads one line of JSON without those before it, which in a catalog or
// a lock file are nearly all the work.
type lineScanner struct {
	scanner
	hasBlockComment bool // the file may have one
}

// lineOfJSON returns a scanner that has read just the line of an offset, and is good until the next
// call. It fails if anything may run from one line into the next: a block comment, or a string
// with a backslash at the end of its line.
func (s *scanner) lineOfJSON(offset int) (line *scanner, ok bool) {
	const reach = smallestWindow / 4 // which keeps a long line linear, and too short to be cut
	if offset < s.at || offset >= len(s.text) {
		return nil, false
	}
	if s.lines == nil {
		s.lines = &lineScanner{hasBlockComment: prefilter.Index(s.text, "/*") >= 0}
	}
	from := max(0, offset-reach)
	above := bytes.LastIndexByte(s.text[from:offset], '\n')
	below := bytes.IndexByte(s.text[offset:min(len(s.text), offset+reach)], '\n')
	if s.lines.hasBlockComment || above < 0 || below < 0 || s.isSpliced(from+above) || s.isSpliced(offset+below) {
		return nil, false
	}
	start := from + above + 1
	line = &s.lines.scanner
	*line = scanner{
		grammar:  s.grammar,
		classes:  s.classes,
		text:     s.text[:offset+below+1],
		at:       start,
		most:     s.most,
		lexemes:  lexemeList{loose: line.lexemes.loose[:0]},
		brackets: line.brackets[:0],
		cutter:   cutter{smallest: smallestWindow, largest: largestWindow, last: start},
	}
	line.advance(offset)
	return line, true
}
