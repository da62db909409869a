package syntax

import (
	"iter"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A Class says what sort of text a byte belongs to.
type Class uint8

// The classes.
const (
	InUnknown Class = iota // in a language that is not in the table
	InCode
	InComment
	InString // also a regular expression, a heredoc and any YAML scalar
	InMarkup // text that people read: prose, or what stands between JSX tags
)

// A Stretch is a run of bytes of one class: a comment, a string, some markup text, or a word of code.
type Stretch struct {
	Class      Class
	Start, End int
	// The content lacks the quotes, prefix or comment marks. Escapes stay as written.
	ContentStart, ContentEnd int
	Flags                    Flags // any of Part, Pattern and Block
}

// Is reports whether the stretch has any of the flags.
func (s Stretch) Is(flags Flags) bool { return s.Flags&flags != 0 }

func bareStretch(class Class, start, end int) Stretch {
	return Stretch{Class: class, Start: start, End: end, ContentStart: start, ContentEnd: end}
}

func (p lexeme) stretch() Stretch {
	found := bareStretch(InCode, int(p.start), int(p.end))
	switch p.kind {
	case commentToken:
		found.Class = InComment
	case stringToken:
		found.Class = InString
	case markupToken:
		found.Class = InMarkup
	default:
		return found
	}
	found.ContentStart += int(p.open)
	found.ContentEnd -= int(p.close)
	found.Flags = p.flags &^ Key
	return found
}

// At says what is at a byte offset. It builds no tokens, and scans code only as far as the offset.
func At(file *rules.File, offset int) Stretch {
	language := Detect(file)
	if language == Unknown {
		return bareStretch(InUnknown, 0, len(file.Text))
	}
	if language.IsProse() {
		return stretchOfProse(regionAt(file, offset))
	}
	if language == JSON {
		if line, ok := scannerOf(file).lineOfJSON(offset); ok {
			return line.stretchAt(offset)
		}
	}
	return scannedTo(file, offset).stretchAt(offset)
}

func (s *scanner) stretchAt(offset int) Stretch {
	next := s.lexemes.after(offset)
	codeEnd := len(s.text)
	switch {
	case next < s.lexemes.count() && int(s.lexemes.at(next).start) <= offset:
		return s.lexemes.at(next).stretch()
	case next < s.lexemes.count():
		codeEnd = int(s.lexemes.at(next).start)
	case s.tooLong:
		return bareStretch(InUnknown, s.endOfLexeme(next-1), len(s.text))
	}
	return s.wordAt(offset, s.endOfLexeme(next-1), codeEnd)
}

// longestWord bounds the walk to either end of a word, so that many questions about one long word stay linear.
const longestWord = 1 << 10

// wordAt returns the name or number at an offset in a run of plain code, or else the byte there.
func (s *scanner) wordAt(offset, codeStart, codeEnd int) Stretch {
	if !s.isNameAt(offset) {
		return bareStretch(InCode, offset, min(offset+1, codeEnd))
	}
	start := offset
	for start > max(codeStart, offset-longestWord) && s.isNameAt(start-1) {
		start--
	}
	end := offset
	for end < min(codeEnd, offset+longestWord) && s.isNameAt(end) {
		end++
	}
	return bareStretch(InCode, start, end)
}

func stretchOfProse(region markdown.Region) Stretch {
	class := InMarkup
	switch region.Kind {
	case markdown.InComment:
		class = InComment
	case markdown.InCodeSpan, markdown.InCodeBlock:
		class = InCode
	}
	return bareStretch(class, region.Start, region.End)
}

// StretchesAfter yields the comments, strings and JSX text that end after an offset, in order. It
// scans no further than it is read. A file of prose has none.
func StretchesAfter(file *rules.File, offset int) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		if !isScanned(file) {
			return
		}
		s := scannedTo(file, offset)
		for i := s.lexemes.after(offset); ; i++ {
			for i == s.lexemes.count() && s.at < len(s.text) {
				scannedTo(file, s.at)
			}
			if i == s.lexemes.count() {
				return
			}
			found := s.lexemes.at(i).stretch()
			if found.Class != InCode && found.End > offset && !yield(found) {
				return
			}
		}
	}
}

// StretchesBefore yields those that end at or before an offset, the nearest first.
func StretchesBefore(file *rules.File, offset int) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		if !isScanned(file) {
			return
		}
		s := scannedTo(file, offset)
		for i := s.lexemes.after(offset) - 1; i >= 0; i-- {
			found := s.lexemes.at(i).stretch()
			if found.Class != InCode && !yield(found) {
				return
			}
		}
	}
}

// isScanned reports whether a file is code or data, which are what the scanner reads.
func isScanned(file *rules.File) bool {
	language := Detect(file)
	return language.IsCode() || language.IsData()
}
