package syntax

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// maxRun bounds a string's prefix and delimiter, whose sizes a token keeps in a byte.
const maxRun = 100

// run returns where the run of bytes of a set that starts at an offset ends.
func (s *scanner) run(at int, set string) int {
	end := at
	for end-at < maxRun && strings.IndexByte(set, s.byteAt(end)) >= 0 {
		end++
	}
	return end
}

// python scans a string with a prefix.
func (s *scanner) python() bool {
	at := s.at + 1
	if isLetter(s.byteAt(at)) {
		at++
	}
	if b := s.byteAt(at); b != '"' && b != '\'' || s.run(s.at, "rbuftRBUFT") != at {
		return false
	}
	if bytes.ContainsAny(s.text[s.at:at], "ftFT") {
		return s.quoted(at, "{")
	}
	return s.quoted(at, "")
}

func (s *scanner) javaScript() bool {
	if s.at == 0 && s.has("#!") {
		s.lineComment(1)
		return true
	}
	return s.text[s.at] == '/' && !s.has("//") && !s.has("/*") && s.pattern()
}

// c scans a raw string, or the <path> of an #include.
func (s *scanner) c() bool {
	switch last := len(s.Tokens) - 1; s.text[s.at] {
	case '<':
		if s.Is(last, "include", "import") && s.Is(last-1, "#") {
			s.literal(quote{close: ">", raw: true}, s.at+1)
			return true
		}
	case 'R', 'L', 'u', 'U':
		at := s.run(s.at, "LuU8")
		if !bytes.HasPrefix(s.text[at:], []byte(`R"`)) {
			return false
		}
		if delimiter, _, ok := bytes.Cut(s.text[at+2:min(at+19, len(s.text))], []byte("(")); ok {
			s.literal(quote{close: ")" + string(delimiter) + `"`, raw: true, lines: true}, at+3+len(delimiter))
			return true
		}
	}
	return false
}

// cSharp scans a verbatim, interpolated or raw string.
func (s *scanner) cSharp() bool {
	at := s.run(s.at, "$@")
	if s.byteAt(at) != '"' {
		return false
	}
	q, prefix := double, s.text[s.at:at]
	if bytes.Count(prefix, []byte("$")) == 1 {
		q.hole = "{"
	}
	if end := s.run(at, `"`); bytes.Contains(prefix, []byte("@")) {
		q.raw, q.lines, q.doubled = true, true, true
	} else if end-at >= 3 {
		q.raw, q.lines, q.close = true, true, string(s.text[at:end])
	}
	s.literal(q, at+len(q.close))
	return true
}

// rust scans a raw string, or the apostrophe of a lifetime or label.
func (s *scanner) rust() bool {
	at := s.at
	switch s.text[at] {
	case '\'':
		_, size := utf8.DecodeRune(s.text[at+1:])
		if s.byteAt(at+1) != '\\' && s.byteAt(at+1+size) != '\'' {
			s.emit(Operator, at+1)
			return true
		}
	case 'b', 'c':
		at++
	}
	if s.byteAt(at) != 'r' {
		return false
	}
	end := s.run(at+1, "#")
	if s.byteAt(end) != '"' {
		return false
	}
	s.literal(quote{close: `"` + string(s.text[at+1:end]), raw: true, lines: true}, end+1)
	return true
}

func (s *scanner) ruby() bool {
	next := s.byteAt(s.at + 1)
	switch s.text[s.at] {
	case '=':
		if s.byteAt(s.at-1) != '\n' || !s.has("=begin") {
			return false
		}
		if i := bytes.Index(s.text[s.at:], []byte("\n=end")); i >= 0 {
			s.addComment(s.at+i+len("\n=end"), len("=begin"), len("=end"), Block)
		} else {
			s.addComment(len(s.text), len("=begin"), 0, Block)
		}
		return true
	case '$', '?': // the variable $' and the character ?"
		if strings.IndexByte("'\"`#", next) >= 0 && (s.text[s.at] == '$' || isSpace(s.byteAt(s.at-1)) && isSpace(s.byteAt(s.at+2))) {
			s.emit(Name, s.at+2)
			return true
		}
	case '/':
		return s.pattern()
	case '<':
		return next == '<' && s.heredoc()
	case '%':
		return s.percent()
	}
	return false
}

// percent scans Ruby's %w[…], %q(…) and their like.
func (s *scanner) percent() bool {
	at := s.at + 1
	if strings.IndexByte("qQwWiIrsx", s.byteAt(at)) >= 0 {
		at++
	}
	i := strings.IndexByte("([{<|!/", s.byteAt(at))
	if before := s.byteAt(s.at - 1); i < 0 || isWord(before) || before == ')' || before == ':' {
		return false
	}
	open, closer := s.text[at], ")]}>|!/"[i]
	for end, depth := at+1, 1; end < len(s.text); end++ {
		switch s.text[end] {
		case '\\':
			end++
		case closer:
			if depth--; depth == 0 {
				s.addString(at+1, end, end+1, 0)
				return true
			}
		case open:
			depth++
		}
	}
	s.addString(at+1, len(s.text), len(s.text), 0)
	return true
}

func (s *scanner) shell() bool {
	size := 0
	switch s.text[s.at] {
	case '\\':
		size = min(2, len(s.text)-s.at)
	case '#':
		if before := s.byteAt(s.at - 1); !isSpace(before) && before != ';' {
			size = 1
		}
	case '<':
		if s.has("<<<") {
			size = 3
		} else if s.has("<<") {
			return !s.inArithmetic() && s.heredoc()
		}
	}
	if size > 0 {
		s.emit(Operator, s.at+size)
	}
	return size > 0
}

// inArithmetic reports whether a shell's (( is open, where << shifts.
func (s *scanner) inArithmetic() bool {
	for _, open := range s.brackets[max(0, len(s.brackets)-4):] {
		if bytes.HasPrefix(s.text[s.Tokens[open].Start:], []byte("((")) {
			return true
		}
	}
	return false
}
