package rules

import (
	"bytes"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/textfile"
)

// How many bytes of a file a finding keeps.
const (
	textLimit     = 400 // of the text that it spans
	excerptMargin = 100 // on either side of that, in its excerpt
)

// A File is the text of one file. It is not safe for concurrent use.
type File struct {
	Path string // relative to the root, separated by slashes
	Text []byte // UTF-8 without a byte order mark, or the file's own bytes
	Memo Memo
	// Terse says that the driver wants no more of a finding than one line of a report shows. [File.At]
	// then leaves out the excerpt and the hashes, and a checker may leave out the edits of a fix.
	Terse bool
	// Spare is an empty slice to which a checker may append the findings that it returns.
	Spare []Finding
	// Refusal, if set, names the limit that kept a rule from checking all of the
	// text. The driver reports the file as unreadable.
	Refusal error
	// Doubt, if set, says why a checker may have taken code for a string or a comment, as in
	// "line 3 opens a string that is not closed". The driver tells the user.
	Doubt string
	// Judged is set by a checker that has met what it seeks; see [Checker.Seeks].
	Judged bool
	// NearMisses counts the longer words that a checker left alone, though they hold a term.
	NearMisses int

	// These are worked out on first use.
	lines          lineIndex
	lastPosition   Position
	longLineHashes map[int]lineHashes // by line number
	digest         uint64
}

// Position returns the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	line := f.lines.lineAt(f.Text, offset)
	start := line.start
	position := Position{Offset: offset, Line: line.number, ByteColumn: offset - start + 1}
	// Counting on from the last answer, where that is nearer than the start of the line, keeps many
	// findings in one long line linear.
	last := f.lastPosition
	switch {
	case last.Line != line.number || offset-start < last.Offset-offset:
		position.Column = 1 + utf8.RuneCount(f.Text[start:offset])
	case last.Offset <= offset:
		position.Column = last.Column + utf8.RuneCount(f.Text[last.Offset:offset])
	default:
		position.Column = last.Column - utf8.RuneCount(f.Text[offset:last.Offset])
	}
	f.lastPosition = position
	return position
}

// Line returns the number of the line that holds a byte offset. As in git, only a line feed ends a line.
func (f *File) Line(offset int) int { return f.lines.lineAt(f.Text, offset).number }

// LineBounds returns where the line that holds offset starts and ends, without its line end.
func (f *File) LineBounds(offset int) (start, end int) {
	line := f.lines.lineAt(f.Text, offset)
	start = line.start
	end = line.end
	if end > start && f.Text[end-1] == '\r' {
		end--
	}
	return start, end
}

// At returns a finding that spans the bytes from start to end.
func (f *File) At(start, end int, message string) Finding {
	textEnd := min(end, f.runeStart(start+textLimit))
	finding := Finding{Path: f.Path, Span: f.span(start, end), Text: string(f.Text[start:textEnd]), Message: message}
	if f.Terse {
		return finding
	}
	lineStart, lineEnd := f.LineBounds(start)
	// The excerpt shows the part of the text that is on the first line, with a margin.
	markStart := min(start, lineEnd)
	markEnd := min(textEnd, lineEnd)
	excerptStart := max(lineStart, f.runeStart(markStart-excerptMargin))
	excerptEnd := min(lineEnd, max(markEnd, f.runeStart(markEnd+excerptMargin)))
	finding.Excerpt = Excerpt{
		Line:  string(f.Text[excerptStart:excerptEnd]),
		Start: markStart - excerptStart,
		End:   markEnd - excerptStart,
	}
	hashes := f.hashLine(finding.Start.Line, f.Text[lineStart:lineEnd])
	finding.LineHash = hashes.trimmed
	finding.UnspacedHash = hashes.unspaced
	return finding
}

// Edit returns an edit that puts text in place of the bytes from start to end.
func (f *File) Edit(start, end int, text string) Edit {
	return Edit{Path: f.Path, Span: f.span(start, end), New: text, Digest: f.Digest()}
}

func (f *File) span(start, end int) Span {
	return Span{Start: f.Position(start), End: f.Position(end)}
}

// Digest returns a hash of the text.
func (f *File) Digest() uint64 {
	if f.digest == 0 {
		f.digest = xxh3.Hash(f.Text)
	}
	return f.digest
}

// lineHashes are stored in baselines, so they must stay the same in every release.
type lineHashes struct{ trimmed, unspaced uint64 }

func (f *File) hashLine(number int, line []byte) lineHashes {
	// A minified file may have thousands of findings on one line, so that line is hashed only once.
	isLong := len(line) > textLimit
	if hashes, ok := f.longLineHashes[number]; ok {
		return hashes
	}
	hashes := lineHashes{trimmed: xxh3.Hash(bytes.TrimSpace(line)), unspaced: textfile.HashUnspaced(line)}
	if isLong {
		if f.longLineHashes == nil {
			f.longLineHashes = map[int]lineHashes{}
		}
		f.longLineHashes[number] = hashes
	}
	return hashes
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
type Memo struct {
	values []any // each a *derived; they are so few that a search is quicker than a map
}

type derived[T any] struct{ value T }

// Derive returns the memo's value of type T, which compute makes on first use.
func Derive[T any](memo *Memo, compute func() T) T {
	for _, value := range memo.values {
		if known, ok := value.(*derived[T]); ok {
			return known.value
		}
	}
	value := compute()
	memo.values = append(memo.values, &derived[T]{value: value})
	return value
}
