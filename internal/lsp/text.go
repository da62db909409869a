package lsp

import (
	"bytes"
	"slices"
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/driftvet/driftvet/internal/textfile"
)

// An encoding is the unit in which the client and the server count a line's characters.
type encoding string

const (
	inUTF8  encoding = "utf-8"
	inUTF16 encoding = "utf-16"
	inUTF32 encoding = "utf-32"
)

// chooseEncoding returns the first of a client's encodings that the protocol defines.
func chooseEncoding(offered []encoding) encoding {
	for _, e := range offered {
		if e == inUTF8 || e == inUTF16 || e == inUTF32 {
			return e
		}
	}
	return inUTF16 // which every client must take
}

// unitsOf returns the width of a character that takes size bytes.
func (e encoding) unitsOf(r rune, size int) int {
	switch e {
	case inUTF8:
		return size
	case inUTF16:
		return utf16.RuneLen(r)
	}
	return 1
}

// A mapper converts between the byte offsets of a text and the protocol's positions.
// It cannot use a finding's line, since to the protocol a lone CR ends a line too.
type mapper struct {
	text       []byte
	encoding   encoding
	lineStarts []int

	// The last answer is kept, so that many findings in one long line take linear time.
	lastOffset   int
	lastPosition position
}

func newMapper(text []byte, e encoding) *mapper {
	m := &mapper{text: text, encoding: e, lineStarts: []int{0}}
	for i, b := range text {
		endsLine := b == '\n' || (b == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")))
		if endsLine {
			m.lineStarts = append(m.lineStarts, i+1)
		}
	}
	return m
}

func (m *mapper) positionOf(offset int) position {
	offset = min(offset, len(m.text))
	line := sort.SearchInts(m.lineStarts, offset+1) - 1
	if line != m.lastPosition.Line {
		m.lastOffset = m.lineStarts[line]
		m.lastPosition = position{Line: line}
	}
	if offset >= m.lastOffset {
		m.lastPosition.Character += m.widthOf(m.text[m.lastOffset:offset])
	} else {
		m.lastPosition.Character -= m.widthOf(m.text[offset:m.lastOffset])
	}
	m.lastOffset = offset
	return m.lastPosition
}

func (m *mapper) widthOf(text []byte) int {
	width := 0
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		width += m.encoding.unitsOf(r, size)
		text = text[size:]
	}
	return width
}

func (m *mapper) rangeOf(start, end int) textRange {
	return textRange{Start: m.positionOf(start), End: m.positionOf(end)}
}

// offsetOf takes a position past the end of its line, or of the text, for that end.
func (m *mapper) offsetOf(p position) int {
	if p.Line >= len(m.lineStarts) {
		return len(m.text)
	}
	offset := m.lineStarts[max(p.Line, 0)]
	for width := 0; width < p.Character && offset < len(m.text); {
		r, size := utf8.DecodeRune(m.text[offset:])
		if r == '\n' || r == '\r' {
			break
		}
		width += m.encoding.unitsOf(r, size)
		offset += size
	}
	return offset
}

// applyChange returns a new text with one change of the client's made.
func applyChange(text []byte, change contentChange, e encoding) []byte {
	if change.Range == nil {
		return []byte(change.Text)
	}
	m := newMapper(text, e)
	start := m.offsetOf(change.Range.Start)
	end := max(start, m.offsetOf(change.Range.End))
	return slices.Concat(text[:start], []byte(change.Text), text[end:])
}

// markSize returns how many bytes of a buffer come before the text that rules see.
// Most editors leave the byte order mark out of a buffer, but not all.
func markSize(buffer []byte) int { return len(buffer) - len(textfile.Decode(buffer)) }

// editsBetween returns the edits that turn one text into another. Each is of whole
// lines but for what they start and end with, so that it disturbs few marks and cursors.
func editsBetween(before, after []byte, e encoding) []textEdit {
	m := newMapper(before, e)
	var edits []textEdit
	for _, edit := range udiff.Lines(string(before), string(after)) {
		old := before[edit.Start:edit.End]
		prefix, suffix := sharedEnds(old, []byte(edit.New))
		edits = append(edits, textEdit{
			Range:   m.rangeOf(edit.Start+prefix, edit.End-suffix),
			NewText: edit.New[prefix : len(edit.New)-suffix],
		})
	}
	return edits
}

// sharedEnds returns how many bytes two texts share at their start and at their end,
// in whole words and line ends.
func sharedEnds(a, b []byte) (prefix, suffix int) {
	shortest := min(len(a), len(b))
	for i := 0; i < shortest && a[i] == b[i]; i++ {
		if a[i] == ' ' || a[i] == '\t' {
			prefix = i + 1
		}
	}
	for i := 1; i <= shortest-prefix && a[len(a)-i] == b[len(b)-i]; i++ {
		if a[len(a)-i] == ' ' || a[len(a)-i] == '\t' {
			suffix = i
		}
	}
	return prefix, suffix
}
