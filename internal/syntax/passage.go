package syntax

import (
	"bytes"
	"sort"

	"github.com/driftvet/driftvet/internal/prefilter"
	"github.com/driftvet/driftvet/rules"
)

// A passage is a paragraph of a document, a docstring, or comments on consecutive lines.
// The words of a line are read only when it is asked about.
type passage struct {
	start, end int
	lines      []passageLine // those that may be prose
	reader     wordReader
	read       int // which of the lines the reader holds, counted from 1
}

type passageLine struct {
	start, textStart, end int32 // the text follows the margin
	// touchesMark says that the line follows the mark of its comment with no space, as //export does.
	touchesMark bool
	closer      string // of the quotation, bracket or tag that is open at its start
}

// passageAt returns the passage that holds an offset. It is good until the next call.
func passageAt(file *rules.File, offset int) *passage {
	// Callers go through a file in order, so the latest passage is the only one worth keeping.
	latest := &scratchOf(file).passage
	switch {
	case offset >= latest.start && offset < latest.end:
	case Detect(file).IsProse():
		latest.readParagraph(file, offset)
	default:
		latest.readCommentBlock(file, offset)
	}
	return latest
}

// restart empties a passage, and keeps its memory.
func (p *passage) restart(language Language, start int) {
	reader := wordReader{language: language, chunks: p.reader.chunks}
	*p = passage{start: start, end: start, lines: p.lines[:0], reader: reader}
}

// readParagraph reads the lines around an offset, from one empty line to the next.
func (p *passage) readParagraph(file *rules.File, offset int) {
	text := file.Text
	start := bytes.LastIndexByte(text[:offset], '\n') + 1
	for start > 0 {
		above := bytes.LastIndexByte(text[:start-1], '\n') + 1
		if len(bytes.TrimSpace(text[above:start])) == 0 {
			break
		}
		start = above
	}
	p.restart(Detect(file), start)
	for line := range bytes.Lines(text[start:]) {
		if len(bytes.TrimSpace(line)) == 0 {
			break
		}
		p.addLine(p.end, line, " \t>", false)
		p.end += len(line)
	}
}

// enclosingMarks are the bytes that may open or close a quotation, a bracket or a tag.
var enclosingMarks = prefilter.SetOf("`\"'{}()[]<>")

// addLine adds the line that starts at an offset. Its text follows any of the bytes of a margin.
func (p *passage) addLine(start int, line []byte, margin string, touchesMark bool) {
	// No person writes so much, and what is left out counts as code. This bounds the memory that a passage takes.
	const mostLines, longestLine = 1 << 20, 4 << 20
	if len(p.lines) == mostLines || len(line) > longestLine {
		return
	}
	text := bytes.TrimLeft(line, margin)
	end := start + len(line)
	p.lines = append(p.lines, passageLine{
		start:       int32(start),
		textStart:   int32(end - len(text)),
		end:         int32(end),
		touchesMark: touchesMark,
		closer:      p.reader.closer,
	})
	for at := enclosingMarks.Next(text); at < len(text); at += enclosingMarks.Next(text[at:]) {
		at += p.reader.enclose(text, at)
	}
}

// lineAt returns the index of the line that holds an offset, or -1.
func (p *passage) lineAt(offset int) int {
	i := sort.Search(len(p.lines), func(i int) bool { return int(p.lines[i].end) > offset })
	if i == len(p.lines) || int(p.lines[i].start) > offset {
		return -1
	}
	return i
}

// ReadTogether reports whether two offsets, with only spaces and marks between them,
// lie in text that is read as one: a paragraph, a string, or comments.
func ReadTogether(file *rules.File, first, second int) bool {
	if Detect(file) == Markdown {
		return Document(file).Together(first, second) || file.Line(first) == file.Line(second)
	}
	before := At(file, first)
	after := At(file, second)
	if after.Class == InString {
		return before.Start == after.Start
	}
	return (before.Class == InComment) == (after.Class == InComment)
}
