package syntax

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxDepth bounds recursion: what is nested deeper is read as flat.
const maxDepth = 100

// mostTokens bounds the memory that one file takes, to about 4 GB with its statements.
const mostTokens int = 64e6

// tooLong is the panic that ends a scan, from whatever depth.
type tooLong struct{}

// Classes of byte; see scanner.class.
const (
	nameByte = 1 << iota
	opener   // starts a comment or a string
)

type scanner struct {
	*Source
	grammar
	class [256]uint8
	at    int
	most  int // tokens

	brackets  []int32 // the tokens that are open
	floor     int     // how many of them are outside the current interpolation
	depth     int     // of interpolations
	lineBreak int     // one past a line break that may end a statement, or 0
	heredocs  []heredoc
	noPattern int // no regular expression starts before this offset
}

// scanWithin takes a text with more than so many tokens for one in an unknown language.
func scanWithin(most int, language Language, text []byte) (source *Source, ok bool) {
	source = &Source{Language: language, text: text}
	if !language.IsCode() && !language.IsData() {
		return source, true
	}
	defer func() {
		if fault := recover(); fault == (tooLong{}) {
			source = &Source{Language: Unknown, text: text}
		} else if fault != nil {
			panic(fault)
		}
	}()
	source.Tokens = tokensFor(text)
	s := scanner{Source: source, grammar: grammarOf(language), most: most}
	for b := range s.class {
		if isWord(byte(b)) || strings.IndexByte(s.nameBytes, byte(b)) >= 0 {
			s.class[b] = nameByte
		}
	}
	s.class[s.line[0]] |= opener
	s.class['/'] |= opener
	for _, q := range s.quotes {
		s.class[q.open[0]] |= opener
	}
	switch language {
	case YAML:
		s.yaml()
	case JSON, TOML:
		s.code(0, false)
		s.markKeys()
	default:
		s.code(0, false)
	}
	return source, true
}

// code scans up to the closer of an interpolation, or the colon of its format.
func (s *scanner) code(closer byte, format bool) {
	for s.at < len(s.text) {
		b := s.text[s.at]
		switch {
		case b == '\n':
			s.newline()
		case b <= ' ':
			s.at++
		case closer != 0 && len(s.brackets) == s.floor && (b == closer || format && b == ':'):
			return
		case b == '\\' && (s.has("\\\n") || s.has("\\\r\n")):
			s.at = s.lineEnd(s.at) + 1
		case s.special != nil && s.special(s):
		case s.class[b]&opener != 0 && (s.comment() || s.quoted(s.at, "")):
		case isDigit(b) && s.Language != TOML:
			s.number()
		case s.class[b]&nameByte != 0:
			s.emit(Name, s.nameEnd(s.at))
		default:
			s.operator()
		}
	}
}

func (s *scanner) has(prefix string) bool {
	return len(s.text)-s.at >= len(prefix) && string(s.text[s.at:s.at+len(prefix)]) == prefix
}

// byteAt returns a line break for an offset outside the text.
func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return '\n'
	}
	return s.text[at]
}

func (s *scanner) lineEnd(at int) int {
	if i := bytes.IndexByte(s.text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(s.text)
}

func (s *scanner) nameEnd(at int) int {
	for at < len(s.text) && s.class[s.text[at]]&nameByte != 0 {
		at++
	}
	return at
}

// emit adds the token from the current offset up to end.
func (s *scanner) emit(kind Kind, end int) {
	s.add(Token{Start: int32(s.at), End: int32(end), Kind: kind})
}

func (s *scanner) countToken() {
	if len(s.Tokens)+len(s.Comments) >= s.most {
		panic(tooLong{})
	}
}

func (s *scanner) add(t Token) {
	s.countToken()
	if n := len(s.Tokens); n+2 > cap(s.Tokens) { // the rest is likely as dense as what has been read
		s.Tokens = slices.Grow(s.Tokens, 2+n/8+min(n, n*(len(s.text)-s.at)/(s.at+1)))
	}
	if s.lineBreak != 0 {
		if s.breaks != lookahead || t.Kind != Operator || strings.IndexByte("!~@#", s.text[t.Start]) >= 0 {
			s.Tokens = append(s.Tokens, Token{Start: int32(s.lineBreak - 1), End: int32(s.lineBreak), pair: -1, Kind: Newline})
		}
		s.lineBreak = 0
	}
	t.pair = -1
	s.Tokens = append(s.Tokens, t)
	s.at = int(t.End)
}

func (s *scanner) newline() {
	s.at++
	if s.lineBreak == 0 && s.endsStatement() {
		s.lineBreak = s.at
	}
	if len(s.heredocs) > 0 {
		s.heredocBodies()
	}
}

func (s *scanner) endsStatement() bool {
	last := len(s.Tokens) - 1
	switch {
	case last < 0 || s.breaks == never:
		return false
	case s.breaks == outside:
		return len(s.brackets) == 0
	case len(s.brackets) > 0 && s.breaks == lookahead && !s.Is(int(s.brackets[len(s.brackets)-1]), "{"):
		return false
	}
	return s.Kind(last) != Operator || s.Is(last, ")", "]", "}", "++", "--")
}

func (s *scanner) number() {
	end := s.nameEnd(s.at)
	// C++ and C23 group digits with apostrophes.
	for s.byteAt(end) == '.' && isDigit(s.byteAt(end+1)) || s.Language == C && s.byteAt(end) == '\'' && isWord(s.byteAt(end+1)) {
		end = s.nameEnd(end + 1)
	}
	s.emit(Number, end)
}

var operators = []string{
	"===", "!==", "...", "||=", "&&=", "??=", "<<=", ">>=", "**=", "//=",
	"==", "!=", "<=", ">=", ":=", "=>", "->", "&&", "||", "??", "?.", "::", "++", "--", "<<", "**",
	"+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=",
}

func (s *scanner) operator() {
	b := s.text[s.at]
	switch b {
	case '(', '[', '{':
		s.openBracket()
	case ')', ']', '}':
		s.closeBracket()
	default:
		size := 1
		if strings.IndexByte("=.|&?<>*/:+-", s.byteAt(s.at+1)) >= 0 {
			for _, op := range operators {
				if op[0] == b && s.has(op) {
					size = len(op)
					break
				}
			}
		}
		s.emit(Operator, s.at+size)
	}
}

func (s *scanner) openBracket() {
	s.emit(Operator, s.at+1)
	s.brackets = append(s.brackets, int32(len(s.Tokens)-1))
}

// closeBracket passes over one stray opener, so that a slip does not unpair the rest of the file.
func (s *scanner) closeBracket() {
	want := "([{"[strings.IndexByte(")]}", s.text[s.at])]
	s.emit(Operator, s.at+1)
	last := int32(len(s.Tokens) - 1)
	for i := len(s.brackets) - 1; i >= max(s.floor, len(s.brackets)-2); i-- {
		if open := s.brackets[i]; s.text[s.Tokens[open].Start] == want {
			s.Tokens[open].pair, s.Tokens[last].pair = last, open
			s.brackets = s.brackets[:i]
			return
		}
	}
}

// markKeys turns the keys of JSON and TOML, bare ones too, into strings with the Key flag.
func (s *scanner) markKeys() {
	header := -1 // where the [table] of this line ends
	for i := range s.Tokens {
		if s.Language == TOML && s.Is(i, "[") && (i == 0 || s.Kind(i-1) == Newline) {
			header = s.Pair(i)
		}
		if kind := s.Kind(i); kind != Name && kind != String {
			continue
		}
		if i < header || s.Language == JSON && s.Is(i+1, ":") || s.Language == TOML && s.Is(i+1, "=") {
			for key := i; key == i || s.Is(key+1, ".") && (s.Kind(key) == Name || s.Kind(key) == String) && !s.Tokens[key].Is(Key); key -= 2 {
				s.Tokens[key].Kind, s.Tokens[key].Flags = String, Key
			}
		}
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isWord(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' || b >= utf8.RuneSelf }

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }
