package syntax

import (
	"iter"
	"slices"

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

// A Stretch is a run of bytes of one class: a comment, a string, or a word of code.
type Stretch struct {
	Class      Class
	Start, End int
	// The content lacks the quotes, prefix or comment marks. Escapes stay as written.
	ContentStart, ContentEnd int
	Flags                    Flags // any of Part, Pattern and Block
}

// Is reports whether the stretch has any of the flags.
func (s Stretch) Is(flags Flags) bool { return s.Flags&flags != 0 }

func stretchOf(t Token) Stretch {
	found := Stretch{Class: InCode, Flags: t.Flags &^ Key}
	found.Start, found.End = t.Span()
	found.ContentStart, found.ContentEnd = t.Content()
	switch t.Kind {
	case Comment:
		found.Class = InComment
	case String:
		found.Class = InString
	}
	return found
}

// At says what is at a byte offset.
func At(file *rules.File, offset int) Stretch {
	s := Of(file)
	switch {
	case s.Language == Unknown:
		return Stretch{End: len(file.Text), ContentEnd: len(file.Text)}
	case s.Language.IsProse():
		return Stretch{Class: InMarkup, End: len(file.Text), ContentEnd: len(file.Text)}
	case s.CommentAt(offset) >= 0:
		return stretchOf(s.Comments[s.CommentAt(offset)])
	case s.At(offset) >= 0:
		return stretchOf(s.Tokens[s.At(offset)])
	}
	return stretchOf(Token{Start: int32(offset), End: int32(offset + 1)})
}

func allStretches(file *rules.File) []Stretch {
	return rules.Derive(&file.Memo, func() (all []Stretch) {
		for _, t := range slices.Concat(Of(file).Tokens, Of(file).Comments) {
			if t.Kind == String || t.Kind == Comment {
				all = append(all, stretchOf(t))
			}
		}
		slices.SortFunc(all, func(a, b Stretch) int { return a.Start - b.Start })
		return all
	})
}

// StretchesAfter yields the comments, strings and JSX text that end after an offset, in order.
func StretchesAfter(file *rules.File, offset int) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for _, s := range allStretches(file) {
			if s.End > offset && !yield(s) {
				return
			}
		}
	}
}

// StretchesBefore yields those that end at or before an offset, the nearest first.
func StretchesBefore(file *rules.File, offset int) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for _, s := range slices.Backward(allStretches(file)) {
			if s.End <= offset && !yield(s) {
				return
			}
		}
	}
}
