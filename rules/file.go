package rules

import (
	"bytes"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// How many bytes of a file a finding keeps.
const (
	textLimit     = 400
	excerptMargin = 100
)

// A File is the text of one file. It is not safe for concurrent use.
type File struct {
	Path string // relative to the root, separated by slashes
	Text []byte // UTF-8 without a byte order mark, or the file's own bytes
	Memo Memo
	// Refusal, if set, names the limit that kept a rule from judging all of the
	// text. The driver reports the file as unreadable.
	Refusal error

	lines  []int32 // where each line starts
	last   Position
	hashes map[int]uint64
	digest uint64
}

// Position returns the place of a byte offset.
func (f *File) Position(offset int) Position {
	line := f.Line(offset)
	start := int(f.lines[line-1])
	p := Position{Offset: offset, Line: line, ByteColumn: offset - start + 1}
	// Counting on from the last answer keeps many findings in one long line linear.
	switch last := f.last; {
	case last.Line != line || offset-start < last.Offset-offset:
		p.Column = 1 + utf8.RuneCount(f.Text[start:offset])
	case last.Offset <= offset:
		p.Column = last.Column + utf8.RuneCount(f.Text[last.Offset:offset])
	default:
		p.Column = last.Column - utf8.RuneCount(f.Text[offset:last.Offset])
	}
	f.last = p
	return p
}

// Line returns the number of the line that holds a byte offset.
func (f *File) Line(offset int) int {
	if f.lines == nil {
		f.lines = make([]int32, 1, bytes.Count(f.Text, []byte("\n"))+1)
		for at := 0; ; {
			i := bytes.IndexByte(f.Text[at:], '\n')
			if i < 0 {
				break
			}
			at += i + 1
			f.lines = append(f.lines, int32(at))
		}
	}
	line, _ := slices.BinarySearch(f.lines, int32(offset+1))
	return line
}

// LineBounds returns where the line that holds offset starts and ends, without its line end.
func (f *File) LineBounds(offset int) (start, end int) {
	line := f.Line(offset)
	start, end = int(f.lines[line-1]), len(f.Text)
	if line < len(f.lines) {
		end = int(f.lines[line]) - 1
	}
	if end > start && f.Text[end-1] == '\r' {
		end--
	}
	return start, end
}

// At returns a finding that spans the bytes from start to end.
func (f *File) At(start, end int, message string) Finding {
	lineStart, lineEnd := f.LineBounds(start)
	first, last := min(start, lineEnd), min(end, lineEnd, f.runeStart(start+textLimit))
	from := max(lineStart, f.runeStart(first-excerptMargin))
	to := min(lineEnd, max(last, f.runeStart(last+excerptMargin)))
	span := Span{f.Position(start), f.Position(end)}
	return Finding{
		Path:     f.Path,
		Span:     span,
		Text:     string(f.Text[start:min(end, f.runeStart(start+textLimit))]),
		Message:  message,
		LineHash: f.lineHash(span.Start.Line, f.Text[lineStart:lineEnd]),
		Excerpt:  Excerpt{string(f.Text[from:to]), first - from, last - from},
	}
}

// Edit returns an edit that puts text in place of the bytes from start to end.
func (f *File) Edit(start, end int, text string) Edit {
	return Edit{Path: f.Path, Span: Span{f.Position(start), f.Position(end)}, New: text, Digest: f.Digest()}
}

// Digest returns a hash of the text.
func (f *File) Digest() uint64 {
	if f.digest == 0 {
		f.digest = xxh3.Hash(f.Text)
	}
	return f.digest
}

// lineHash is stored in baselines, so it must stay the same in every release.
func (f *File) lineHash(number int, line []byte) uint64 {
	if len(line) <= textLimit {
		return xxh3.Hash(bytes.TrimSpace(line))
	}
	if _, ok := f.hashes[number]; !ok {
		if f.hashes == nil {
			f.hashes = map[int]uint64{}
		}
		f.hashes[number] = xxh3.Hash(bytes.TrimSpace(line))
	}
	return f.hashes[number]
}

// runeStart moves an offset into the text, and back to the start of its character.
func (f *File) runeStart(offset int) int {
	offset = max(0, min(offset, len(f.Text)))
	for range utf8.UTFMax - 1 {
		if offset == 0 || offset == len(f.Text) || utf8.RuneStart(f.Text[offset]) {
			break
		}
		offset--
	}
	return offset
}

// A Memo holds what has been derived from a file or a tree, one value a type,
// so that all rules share one parse. The zero value is ready to use.
type Memo struct{ values map[reflect.Type]any }

// Derive returns the memo's value of type T, which compute makes on first use.
func Derive[T any](memo *Memo, compute func() T) T {
	key := reflect.TypeFor[T]()
	if value, ok := memo.values[key]; ok {
		return value.(T)
	}
	value := compute()
	if memo.values == nil {
		memo.values = map[reflect.Type]any{}
	}
	memo.values[key] = value
	return value
}
