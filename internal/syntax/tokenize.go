package syntax

import (
	"slices"
	"strings"
)

// A tokenizer fills a window with the scanner's lexemes, and splits the plain code between them into
// names, numbers and operators. It knows nothing of comments or quotes.
type tokenizer struct {
	scan      *scanner
	window    *window
	brackets  brackets
	lineBreak int // one past a line break that may end a statement, or 0
}

// longestHead bounds the code before an enclosing bracket that a partial window shows.
const longestHead = 200

// tokenize fills a window with the tokens from one cut to another.
func (s *scanner) tokenize(w *window, from, to cut) {
	t := tokenizer{scan: s, window: w}
	shown := 0
	for _, open := range from.open {
		end := int(open.at) + 1
		t.addRange(s.headStart(int(open.at), shown), end)
		shown = end
	}
	t.addRange(from.at, to.at)
	if to.harm > 0 {
		t.closeBrackets()
	}
	if s.keyMark != "" {
		w.markKeys(s.keyMark)
	}
}

// headStart returns where the code that leads up to a bracket starts, such as the "function main() "
// of a brace. It starts at first or later.
func (s *scanner) headStart(bracket, first int) int {
	start := bracket
	// The commas of a list of parameters do not end the head.
	for depth := 0; start > max(first, bracket-longestHead); start-- {
		b := s.text[start-1]
		if depth == 0 && (b == ';' || b == ',' || b == '}' || b == '\n') {
			return start
		}
		switch b {
		case ')':
			depth++
		case '(':
			depth--
		}
	}
	if start == first {
		return start
	}
	return bracket // a head that is too long might be cut inside a name
}

// addRange adds the tokens that start from one offset up to another.
func (t *tokenizer) addRange(start, end int) {
	lexemes := &t.scan.lexemes
	i := t.scan.lexemes.after(start - 1)
	for ; i < lexemes.count() && int(lexemes.at(i).start) < start; i++ {
		start = max(start, int(lexemes.at(i).end))
	}
	atEnd := end == len(t.scan.text) // where an empty lexeme may start
	for ; i < lexemes.count() && (int(lexemes.at(i).start) < end || atEnd); i++ {
		p := lexemes.at(i)
		t.addCode(start, int(p.start))
		t.addLexeme(p)
		start = int(p.end)
	}
	// Past the limit on lexemes, nothing is known to be code.
	if !t.scan.tooLong || i < lexemes.count() {
		t.addCode(start, end)
	}
}

func (t *tokenizer) addLexeme(p lexeme) {
	token := token{Start: p.start, End: p.end, Kind: p.kind, Flags: p.flags, open: p.open, close: p.close}
	isHoleBracket := p.kind == operatorToken && p.flags&Part != 0
	switch {
	case p.kind == commentToken || p.kind == noToken:
	case !isHoleBracket:
		t.add(token)
	case p.start < p.end && isOpeningBracket(t.scan.text[p.start]):
		t.brackets.push(bracket{at: t.add(token), opener: t.scan.text[p.start], isHole: true})
	default:
		t.lineBreak = 0
		closer := t.add(token)
		if opener, ok := t.brackets.popHole(); ok {
			t.pair(opener.at, closer)
		}
	}
}

// addCode adds the tokens of a run of plain code.
func (t *tokenizer) addCode(at, end int) {
	s := t.scan
	code := s.text[:end]
	for at < end {
		b := code[at]
		next := at + 1
		switch class := s.classes.of[b]; {
		case class&nameByte != 0:
			next = t.addWord(code, at)
		case b == '\n':
			if t.lineBreak == 0 && s.breaks != noBreaks && t.endsStatement() {
				t.lineBreak = next
			}
		case b <= ' ':
		case class&bracketByte != 0:
			t.addBracket(at)
		case b == '\\' && (s.hasAt(next, "\n") || s.hasAt(next, "\r\n")):
			next = s.lineEnd(at) + 1
		default:
			next = at + operatorSize(code[at:])
			t.add(token{Start: int32(at), End: int32(next), Kind: operatorToken})
		}
		at = next
	}
}

// addWord adds a name or a number, and returns where it ends.
func (t *tokenizer) addWord(code []byte, start int) int {
	kind := nameToken
	// TOML's bare keys may start with a digit, and dots divide them.
	if isDigit(code[start]) && t.scan.keyMark != "=" {
		kind = numberToken
	}
	classes := &t.scan.classes.of
	end := start + 1
	for ; end < len(code); end++ {
		if classes[code[end]]&nameByte != 0 {
			continue
		}
		if kind != numberToken || code[end] != '.' || !isDigit(t.scan.byteAt(end+1)) {
			break
		}
	}
	t.add(token{Start: int32(start), End: int32(end), Kind: kind})
	return end
}

// longOperators are those of more than one byte, the longest first.
var longOperators = []string{
	"===", "!==", "...", "||=", "&&=", "??=", "<<=", ">>=", "**=", "//=",
	"==", "!=", "<=", ">=", ":=", "=>", "->", "&&", "||", "??", "?.", "::", "++", "--", "<<", "**",
	"+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "~=",
}

func operatorSize(code []byte) int {
	const secondBytes = "=.|&?<>*/:+-"
	if len(code) < 2 || strings.IndexByte(secondBytes, code[1]) < 0 {
		return 1
	}
	for _, operator := range longOperators {
		if operator[0] == code[0] && len(code) >= len(operator) && string(code[:len(operator)]) == operator {
			return len(operator)
		}
	}
	return 1
}

func (t *tokenizer) addBracket(at int) {
	b := t.scan.text[at]
	index := t.add(token{Start: int32(at), End: int32(at + 1), Kind: operatorToken})
	if isOpeningBracket(b) {
		t.brackets.push(bracket{at: index, opener: b})
	} else if opener, ok := t.brackets.pop(b); ok {
		t.pair(opener.at, index)
	}
}

// closeBrackets gives an empty partner to each bracket that closes in a later window.
func (t *tokenizer) closeBrackets() {
	t.lineBreak = 0
	end := max(int32(t.window.End), t.window.Token(len(t.window.Tokens)-1).End)
	for _, opener := range slices.Backward(t.brackets) {
		t.pair(opener.at, t.add(token{Start: end, End: end, Kind: operatorToken}))
	}
}

func (t *tokenizer) pair(opener, closer int32) {
	t.window.Tokens[opener].pair = closer
	t.window.Tokens[closer].pair = opener
}

// add appends a token, after a newlineToken if it starts a statement on a new line, and returns its index.
func (t *tokenizer) add(next token) int32 {
	w := t.window
	if t.lineBreak != 0 && !t.continuesLine(next) {
		end := int32(t.lineBreak)
		w.Tokens = append(w.Tokens, token{Start: end - 1, End: end, pair: -1, Kind: newlineToken})
	}
	t.lineBreak = 0
	next.pair = -1
	w.Tokens = append(w.Tokens, next)
	return int32(len(w.Tokens) - 1)
}

// continuesLine reports whether the first token of a line carries on the line before it, as .then() does.
func (t *tokenizer) continuesLine(token token) bool {
	return t.scan.breaks == betweenOperands && token.Kind == operatorToken && !t.scan.isOneOf(int(token.Start), "!~@#")
}

// endsStatement reports whether a line break after the last token may end a statement.
func (t *tokenizer) endsStatement() bool {
	w := t.window
	last := len(w.Tokens) - 1
	inBrackets := len(t.brackets) > 0
	switch {
	case last < 0:
		return false
	case t.scan.breaks == outsideBrackets:
		return !inBrackets
	case t.scan.breaks == betweenOperands && inBrackets && t.brackets[len(t.brackets)-1].opener != '{':
		return false
	}
	return w.Kind(last) != operatorToken || w.Is(last, ")", "]", "}", "++", "--") || w.Token(last).Is(Tag)
}

// markKeys turns the keys of a data format, bare ones too, into strings with the Key flag.
func (w *window) markKeys(keyMark string) {
	isKeyPart := func(i int) bool { return (w.Kind(i) == nameToken || w.Kind(i) == stringToken) && !w.Token(i).Is(Key) }
	headerEnd := -1 // of the [table] on this line
	for i := range w.Tokens {
		if keyMark == "=" && w.Is(i, "[") && (i == 0 || w.Kind(i-1) == newlineToken) {
			headerEnd = w.Pair(i)
		}
		if i >= headerEnd && !w.Is(i+1, keyMark) {
			continue
		}
		// Each part of the dotted key in a.b = 1 is a key.
		for part := i; isKeyPart(part) && (part == i || w.Is(part+1, ".")); part -= 2 {
			w.Tokens[part].Kind = stringToken
			w.Tokens[part].Flags = Key
		}
	}
}
