package pick

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/driftvet/driftvet/internal/datafile"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A passage is a text that an expression is run on, and the way back from it to the file.
type passage struct {
	text []byte
	// start is the offset of the text in the file, once the cuts are taken out of that.
	start   int
	cuts    []cut
	decoded *decoded // set if the text is not written as it reads

	hasCRLF bool
	isLink  bool
}

// A cut is bytes of a file that an expression does not see.
type cut struct {
	Span
	at     int  // where they would be in what is left
	isLine bool // they are a whole line, so what starts there starts after them
}

// decoded is the source of a value that has escapes or several lines.
type decoded struct {
	source []byte
	Span
	next int // in source: where the last match that was found there ends
}

// wholeText returns a file up to an offset, without its directives, and with plain line ends unless keepCR is set.
func wholeText(file *rules.File, end int, keepCR bool) *passage {
	if keepCR || end < len(file.Text) {
		return withoutCuts(file, end, keepCR)
	}
	return rules.Derive(&file.Memo, func() *passage { return withoutCuts(file, end, false) })
}

func withoutCuts(file *rules.File, end int, keepCR bool) *passage {
	text := file.Text[:end]
	whole := &passage{text: text}
	var cuts []cut
	for _, directive := range suppress.Parse(file) {
		if directive.Start < end {
			cuts = append(cuts, cutFor(file, directive))
		}
	}
	for at := 0; !keepCR; at++ {
		distance := bytes.Index(text[at:], []byte("\r\n"))
		if distance < 0 {
			break
		}
		at += distance
		cuts = append(cuts, cut{Span: Span{Start: at, End: at + 1}})
		whole.hasCRLF = true
	}
	if cuts == nil {
		return whole
	}

	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(a.Start, b.Start) })
	whole.text = make([]byte, 0, len(text))
	done := 0
	for _, c := range cuts {
		c.Start = max(c.Start, done)
		if c.Start < c.End {
			whole.text = append(whole.text, text[done:c.Start]...)
			c.at = len(whole.text)
			whole.cuts = append(whole.cuts, c)
			done = c.End
		}
	}
	whole.text = append(whole.text, text[done:]...)
	return whole
}

// cutFor returns a directive with the comment and the line that are there only for its sake,
// so that a file reads the same with it as it did without.
func cutFor(file *rules.File, directive suppress.Directive) cut {
	c := cut{Span: Span{Start: directive.Start, End: directive.End}}
	lineStart, lineEnd := file.LineBounds(directive.Start)
	comment := syntax.At(file, directive.Start)
	if comment.Class != syntax.InComment {
		// The mark of the comment is taken to be the punctuation before the directive.
		before := bytes.TrimRight(file.Text[lineStart:c.Start], " \t")
		comment.Start = lineStart + len(bytes.TrimRight(before, "#/;%!<*-"))
		comment.End = lineEnd
	}
	comment.End = comment.Start + len(bytes.TrimRight(file.Text[comment.Start:comment.End], "\r\n"))
	isOnlyMarks := comment.Start >= lineStart && comment.End <= lineEnd &&
		!bytes.ContainsFunc(file.Text[comment.Start:c.Start], lexicon.IsAlphanumeric) &&
		!bytes.ContainsFunc(file.Text[c.End:max(c.End, comment.End)], lexicon.IsAlphanumeric)
	if isOnlyMarks {
		c.Span = Span{Start: comment.Start, End: max(c.End, comment.End)}
	}
	c.Start = lineStart + len(bytes.TrimRight(file.Text[lineStart:c.Start], " \t"))
	if c.Start == lineStart && len(bytes.TrimLeft(file.Text[c.End:lineEnd], " \t")) == 0 {
		_, rest, _ := bytes.Cut(file.Text[c.End:], []byte("\n"))
		c.End = len(file.Text) - len(rest)
		c.isLine = true
	}
	return c
}

func valueOfKey(file *rules.File, node *datafile.Node) *passage {
	value := &passage{text: []byte(node.Text), start: node.Start}
	source := file.Text[node.Start:node.End]
	if !bytes.Equal(source, value.text) {
		value.decoded = &decoded{source: source, Span: Span{Start: node.Start, End: node.End}}
	}
	return value
}

// part returns the passage of some of the text.
func (p *passage) part(span Span) *passage {
	part := *p
	part.text = p.text[span.Start:span.End]
	part.start += span.Start
	return &part
}

// isPastLastLine reports whether an offset is at the very end, where no line is left to be empty.
func (p *passage) isPastLastLine(offset int) bool {
	return offset == len(p.text) && bytes.HasSuffix(p.text, []byte("\n"))
}

// locate returns where some of the text is in the file.
func (p *passage) locate(start, end int) Span {
	if p.decoded != nil {
		return p.decoded.find(p.text[start:end])
	}
	span := Span{Start: p.inFile(start, true), End: p.inFile(end, false)}
	span.End = max(span.Start, span.End)
	return span
}

// inFile returns the file's offset for one of the text. One that lies at a cut is put before
// the cut, so that the end of a line is before its CR, unless it starts a line.
func (p *passage) inFile(offset int, isStart bool) int {
	offset += p.start
	passed := sort.Search(len(p.cuts), func(i int) bool { return p.cuts[i].at >= offset })
	for isStart && passed < len(p.cuts) && p.cuts[passed].at == offset && p.cuts[passed].isLine {
		passed++
	}
	if passed == 0 {
		return offset
	}
	last := p.cuts[passed-1]
	return last.End + offset - last.at
}

// find returns the next place where the first line of a match is written, or else the whole value.
func (d *decoded) find(match []byte) Span {
	line, _, _ := bytes.Cut(bytes.TrimSpace(match), []byte("\n"))
	distance := bytes.Index(d.source[d.next:], line)
	if distance < 0 {
		return d.Span
	}
	d.next += distance + len(line)
	return Span{Start: d.Start + d.next - len(line), End: d.Start + d.next}
}
