package syntax

import "sort"

// A tokenKind is the sort of a token.
type tokenKind uint8

// The kinds of token.
const (
	noToken       tokenKind = iota // out of range
	nameToken                      // an identifier or a keyword
	numberToken                    // with its suffix
	operatorToken                  // punctuation too; "==", "!==", ":=", "=>", "&&" and "?." are one token each
	stringToken                    // also a key of JSON, YAML or TOML, a plain YAML scalar and a regular expression
	commentToken                   // gives no token
	markupToken                    // the text between JSX tags
	newlineToken                   // a line break that ends a statement; others give no token
)

// Flags say more about a token.
type Flags uint8

// The flags.
const (
	// Key marks a string that is a key in JSON, YAML or TOML.
	Key Flags = 1 << iota
	// Part marks a string that is one piece of an interpolated literal, and the
	// brackets around each interpolation, whose code gives ordinary tokens. The braces
	// of a JSX hole have it too.
	Part
	// Pattern marks a string that is a regular expression literal.
	Pattern
	// Block marks a block comment, a heredoc and a YAML block scalar.
	Block
	// Tag marks the <, / and > of a JSX tag, which neither compare nor divide.
	Tag
)

// A token is the bytes of a file from Start up to End.
type token struct {
	Start, End  int32
	pair        int32 // the index of the matching bracket, or -1
	Kind        tokenKind
	Flags       Flags
	open, close uint8 // the sizes of the marks around the content
}

// Is reports whether the token has any of the flags.
func (t token) Is(flags Flags) bool { return t.Flags&flags != 0 }

// Content returns the token's bounds without its quotes, prefix or comment marks.
func (t token) Content() (start, end int) {
	return int(t.Start) + int(t.open), int(t.End) - int(t.close)
}

// The methods below accept an index that is out of range, so that a caller can look at a token's
// neighbours without a check.

// Token returns the token at an index, or the zero token.
func (w *window) Token(i int) token {
	if i < 0 || i >= len(w.Tokens) {
		return token{pair: -1}
	}
	return w.Tokens[i]
}

// Kind returns the kind of a token.
func (w *window) Kind(i int) tokenKind { return w.Token(i).Kind }

// Text returns a token's bytes, quotes included.
func (w *window) Text(i int) []byte {
	t := w.Token(i)
	return w.text[t.Start:t.End]
}

// Content returns a token's bytes without its quotes. Escapes stay as written.
func (w *window) Content(i int) []byte {
	start, end := w.Token(i).Content()
	return w.text[start:end]
}

// Is reports whether a token is a name or an operator spelled as one of the texts.
func (w *window) Is(i int, texts ...string) bool {
	if uint(i) >= uint(len(w.Tokens)) {
		return false
	}
	t := &w.Tokens[i]
	if (t.Kind != nameToken && t.Kind != operatorToken) || t.Start == t.End {
		return false
	}
	own := w.text[t.Start:t.End]
	for _, text := range texts {
		// Most texts differ in their first byte, which is the cheapest to compare.
		if text[0] == own[0] && len(text) == len(own) && (len(text) == 1 || text == string(own)) {
			return true
		}
	}
	return false
}

// Pair returns the index of the bracket that matches a token, or -1.
func (w *window) Pair(i int) int { return int(w.Token(i).pair) }

// Skip returns the index after a token, or after the whole group that it opens.
func (w *window) Skip(i int) int { return max(i, w.Pair(i)) + 1 }

// Enclosing returns the index of the innermost opening bracket around a token, or -1.
func (w *window) Enclosing(i int) int {
	if w.Kind(i) == noToken {
		return -1
	}
	if w.outer == nil {
		w.outer = enclosingBrackets(w.Tokens)
	}
	return int(w.outer[i])
}

func enclosingBrackets(tokens []token) []int32 {
	outer := make([]int32, len(tokens))
	innermost := int32(-1)
	for i, token := range tokens {
		if token.pair >= 0 && int(token.pair) < i {
			innermost = outer[token.pair]
		}
		outer[i] = innermost
		if int(token.pair) > i {
			innermost = int32(i)
		}
	}
	return outer
}

// At returns the index of the token that holds a byte offset, or -1.
func (w *window) At(offset int) int {
	i := w.After(offset)
	if i == len(w.Tokens) || int(w.Tokens[i].Start) > offset {
		return -1
	}
	return i
}

// After returns the index of the first token that ends after a byte offset.
func (w *window) After(offset int) int {
	return sort.Search(len(w.Tokens), func(i int) bool { return int(w.Tokens[i].End) > offset })
}

// textOfTokens returns the bytes of the tokens from one index up to another.
func (w *window) textOfTokens(from, to int) []byte {
	if from >= to {
		return nil
	}
	return w.text[w.Token(from).Start:w.Token(to-1).End]
}
