// Package syntax tells comments, strings and code apart, and finds the statements
// and functions of a file. It is no parser: it accepts any bytes, in linear time.
//
// Methods that take a token's index accept one that is out of range, so that
// callers can look at neighbours without a check.
package syntax

import (
	"fmt"
	"sort"
	"sync"

	"github.com/driftvet/driftvet/rules"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token.
const (
	None     Kind = iota // out of range
	Name                 // an identifier or a keyword
	Number               // with its suffix
	Operator             // punctuation too; "==", "!==", ":=", "=>", "&&" and "?." are one token each
	String               // also a key of JSON, YAML or TOML, a plain YAML scalar and a regular expression
	Comment              // only in [Source.Comments]
	Markup               // the text between JSX tags
	Newline              // a line break that ends a statement; others give no token
)

// Flags say more about a token.
type Flags uint8

// The flags.
const (
	// Key marks a String that is a key in JSON, YAML or TOML.
	Key Flags = 1 << iota
	// Part marks a String that is one piece of an interpolated literal, and the
	// brackets around each interpolation, whose code gives ordinary tokens.
	Part
	// Pattern marks a String that is a regular expression literal.
	Pattern
	// Block marks a block comment, a heredoc and a YAML block scalar.
	Block
)

// A Token is the bytes of a file from Start up to End.
type Token struct {
	Start, End  int32
	pair        int32
	Kind        Kind
	Flags       Flags
	open, close uint8
}

// Is reports whether the token has any of the flags.
func (t Token) Is(flags Flags) bool { return t.Flags&flags != 0 }

// Span returns the token's bounds.
func (t Token) Span() (start, end int) { return int(t.Start), int(t.End) }

// Content returns the token's bounds without its quotes, prefix or comment marks.
func (t Token) Content() (start, end int) {
	return int(t.Start) + int(t.open), int(t.End) - int(t.close)
}

// Source is the window of a whole file.
type Source = Window

// A Window is the tokens of a run of whole statements. Prose and unknown languages have none.
type Window struct {
	Language Language
	// Start and End are the bytes of the file that the window covers.
	Start, End int
	// Partial says that the window starts or ends inside a block that is too large for one window.
	Partial bool

	Tokens   []Token // all but the comments, in order
	Comments []Token

	text  []byte
	outer []int32
	top   *Statement
}

// Of returns the tokens of a file, which all rules share.
func Of(file *rules.File) *Source {
	return rules.Derive(&file.Memo, func() *Source {
		source, ok := scanWithin(mostTokens, Detect(file), file.Text)
		if !ok {
			file.Refusal = fmt.Errorf("more than %d million tokens, the limit for code that must be parsed", mostTokens/1e6)
		}
		source.End = len(file.Text)
		return source
	})
}

// windowAt returns the window that holds a byte offset. A file's windows follow each other without a gap.
func windowAt(file *rules.File, _ int) *Window { return Of(file) }

// wideWindowAt is windowAt, but gives a file of ordinary size as one window.
func wideWindowAt(file *rules.File, _ int) *Window { return Of(file) }

var _, _ = windowAt, wideWindowAt

// spare holds slices of tokens, which are most of what a check allocates.
var spare sync.Pool

// Release lets another file have the memory of this one's tokens, which nothing may use afterwards.
func Release(file *rules.File) {
	if s := rules.Derive(&file.Memo, func() *Source { return nil }); s != nil && s.Tokens != nil {
		spare.Put(&s.Tokens)
	}
}

// tokensFor returns an empty slice that is likely to hold the tokens of a text.
func tokensFor(text []byte) []Token {
	likely := len(text)/6 + 4
	if tokens, ok := spare.Get().(*[]Token); ok && cap(*tokens) >= likely {
		return (*tokens)[:0]
	}
	return make([]Token, 0, likely)
}

// Token returns the token at an index, or the zero Token.
func (s *Window) Token(i int) Token {
	if i < 0 || i >= len(s.Tokens) {
		return Token{pair: -1}
	}
	return s.Tokens[i]
}

// Kind returns the kind of a token.
func (s *Window) Kind(i int) Kind { return s.Token(i).Kind }

// Text returns a token's bytes, quotes included.
func (s *Window) Text(i int) []byte {
	t := s.Token(i)
	return s.text[t.Start:t.End]
}

// Content returns a token's bytes without its quotes. Escapes stay as written.
func (s *Window) Content(i int) []byte {
	start, end := s.Token(i).Content()
	return s.text[start:end]
}

// Is reports whether a token is a name or an operator spelled as one of the texts.
func (s *Window) Is(i int, texts ...string) bool {
	if uint(i) >= uint(len(s.Tokens)) {
		return false
	}
	t := &s.Tokens[i]
	if t.Kind != Name && t.Kind != Operator {
		return false
	}
	own := s.text[t.Start:t.End]
	for _, text := range texts {
		// The first byte goes first: its test is the one that a processor predicts.
		if text[0] == own[0] && len(text) == len(own) && (len(text) == 1 || text == string(own)) {
			return true
		}
	}
	return false
}

// IsLiteral reports whether a token is a whole string with no interpolation.
func (s *Window) IsLiteral(i int) bool {
	t := s.Token(i)
	return t.Kind == String && !t.Is(Part|Pattern)
}

// Pair returns the index of the bracket that matches a token, or -1.
func (s *Window) Pair(i int) int { return int(s.Token(i).pair) }

// Skip returns the index after a token, or after the whole group that it opens.
func (s *Window) Skip(i int) int { return max(i, s.Pair(i)) + 1 }

// Enclosing returns the index of the innermost opening bracket around a token, or -1.
func (s *Window) Enclosing(i int) int {
	if s.Kind(i) == None {
		return -1
	}
	if s.outer == nil {
		s.outer = make([]int32, len(s.Tokens))
		open := int32(-1)
		for at, t := range s.Tokens {
			if t.pair >= 0 && int(t.pair) < at {
				open = s.outer[t.pair]
			}
			s.outer[at] = open
			if int(t.pair) > at {
				open = int32(at)
			}
		}
	}
	return int(s.outer[i])
}

// At returns the index of the token that holds a byte offset, or -1.
func (s *Window) At(offset int) int { return holding(s.Tokens, offset) }

// After returns the index of the first token that ends after a byte offset.
func (s *Window) After(offset int) int { return after(s.Tokens, offset) }

// CommentAt returns the index in Comments of the one that holds a byte offset, or -1.
func (s *Window) CommentAt(offset int) int { return holding(s.Comments, offset) }

func after(tokens []Token, offset int) int {
	return sort.Search(len(tokens), func(i int) bool { return int(tokens[i].End) > offset })
}

func holding(tokens []Token, offset int) int {
	if i := after(tokens, offset); i < len(tokens) && int(tokens[i].Start) <= offset {
		return i
	}
	return -1
}
