package syntax

import (
	"bytes"
	"strings"
)

// quoted scans a string of the table, if one opens at an offset; what lies
// between the current offset and that one is its prefix.
func (s *scanner) quoted(at int, hole string) bool {
	for _, q := range s.quotes {
		if bytes.HasPrefix(s.text[at:], []byte(q.open)) {
			if hole != "" {
				q.hole = hole
			}
			s.literal(q, at+len(q.open))
			return true
		}
	}
	return false
}

// literal scans a string that starts at the current offset and whose content
// starts at another. One that is not closed ends with its line, or the file.
func (s *scanner) literal(q quote, content int) {
	if s.depth >= maxDepth {
		q.hole = ""
	}
	at := content
	for at < len(s.text) {
		switch b, rest := s.text[at], s.text[at:]; {
		case b == '\\' && !q.raw:
			at += escapeSize(rest, q.hole)
		case b == q.close[0] && bytes.HasPrefix(rest, []byte(q.close)):
			if q.doubled && s.byteAt(at+1) == b {
				at += 2
				continue
			}
			for q.greedy && s.byteAt(at+len(q.close)) == b {
				at++
			}
			s.addString(content, at, at+len(q.close), q.flags)
			return
		case b == '\n' && !q.lines:
			s.addString(content, at, at, q.flags)
			return
		case q.hole == "{" && b == '{' && s.byteAt(at+1) == '{':
			at += 2
		case q.hole != "" && b == q.hole[0] && bytes.HasPrefix(rest, []byte(q.hole)):
			q.flags |= Part
			s.addString(content, at, at+len(q.hole)-1, q.flags)
			s.interpolation(q.hole == "{")
			at, content = s.at, s.at
		default:
			at++
		}
	}
	s.addString(content, len(s.text), len(s.text), q.flags)
}

func escapeSize(escape []byte, hole string) int {
	switch {
	case bytes.HasPrefix(escape, []byte("\\\r\n")):
		return 3
	case hole == "{" && bytes.HasPrefix(escape, []byte(`\{`)):
		return 1
	}
	return 2
}

func (s *scanner) addString(content, contentEnd, end int, flags Flags) {
	s.add(Token{
		Start: int32(s.at), End: int32(end), Kind: String, Flags: flags,
		open: uint8(content - s.at), close: uint8(end - contentEnd),
	})
}

// interpolation scans from an opening bracket inside a string to its closer.
func (s *scanner) interpolation(format bool) {
	closer := byte('}')
	if s.text[s.at] == '(' {
		closer = ')'
	}
	s.emit(Operator, s.at+1)
	open, floor := len(s.Tokens)-1, s.floor
	s.Tokens[open].Flags = Part
	s.brackets = append(s.brackets, int32(open))
	s.floor = len(s.brackets)
	s.depth++
	s.code(closer, format)
	if s.byteAt(s.at) == ':' {
		s.format()
	}
	s.depth--
	s.brackets, s.floor, s.lineBreak = s.brackets[:s.floor-1], floor, 0
	if s.byteAt(s.at) == closer {
		s.emit(Operator, s.at+1)
		last := len(s.Tokens) - 1
		s.Tokens[open].pair, s.Tokens[last].pair, s.Tokens[last].Flags = int32(last), int32(open), Part
	}
}

// format scans the ":>{width}" of an interpolation.
func (s *scanner) format() {
	for {
		end := s.at
		for strings.IndexByte("{}\n", s.byteAt(end)) < 0 {
			end++
		}
		s.addString(s.at, end, end, Part)
		if s.byteAt(end) != '{' || s.depth >= maxDepth {
			return
		}
		s.interpolation(true)
	}
}

// pattern scans a regular expression literal, if a slash can start one here.
func (s *scanner) pattern() bool {
	last := len(s.Tokens) - 1
	expected := last < 0 || s.Kind(last) == Operator && !s.Is(last, ")", "]", "}", "<", "++", "--") ||
		s.Is(last, "return", "typeof", "case", "in", "of", "yield", "await", "else", "when", "if", "unless", "and", "or", "not")
	if !expected || s.at < s.noPattern {
		return false
	}
	inClass := false
	at := s.at + 1
	for ; s.byteAt(at) != '\n'; at++ {
		switch s.text[at] {
		case '\\':
			if s.byteAt(at+1) != '\n' {
				at++
			}
		case '[', ']':
			inClass = s.text[at] == '['
		case '/':
			if !inClass {
				s.addString(s.at+1, at, at+1, Pattern)
				return true
			}
		}
	}
	s.noPattern = at
	return false
}

// A heredoc is a string whose body starts on the next line.
type heredoc struct {
	word     []byte
	indented bool // so may its last line be
}

// heredoc scans "<<WORD", with a dash, a tilde or quotes.
func (s *scanner) heredoc() bool {
	at := s.at + 2
	indented := s.byteAt(at) == '-' || s.byteAt(at) == '~'
	if indented {
		at++
	}
	for s.Language == Shell && (s.byteAt(at) == ' ' || s.byteAt(at) == '\t') {
		at++
	}
	mark := s.byteAt(at)
	quoted := mark == '"' || mark == '\'' || mark == '\\'
	if quoted {
		at++
	}
	first := s.byteAt(at)
	// In Ruby, "list <<item" appends.
	if !isLetter(first) && first != '_' || s.Language == Ruby && !indented && !quoted && first > 'Z' {
		return false
	}
	end := at
	for isWord(s.byteAt(end)) || (quoted || s.Language == Shell) && (s.byteAt(end) == '-' || s.byteAt(end) == '.') ||
		quoted && mark != '\\' && s.byteAt(end) == ' ' {
		end++
	}
	s.heredocs = append(s.heredocs, heredoc{s.text[at:end], indented})
	if quoted && s.byteAt(end) == mark {
		end++
	}
	s.emit(Operator, s.at+2)
	s.emit(Name, end)
	return true
}

func (s *scanner) heredocBodies() {
	for _, doc := range s.heredocs {
		end, next := s.at, s.at
		for ; end < len(s.text); end = next {
			next = min(s.lineEnd(end)+1, len(s.text))
			line := bytes.TrimRight(s.text[end:next], "\r\n")
			if doc.indented {
				line = bytes.TrimLeft(line, " \t")
			}
			if bytes.Equal(line, doc.word) {
				break
			}
		}
		s.addString(s.at, end, end, Block)
		s.at = next
	}
	s.heredocs = nil
	if s.at > int(s.Tokens[len(s.Tokens)-1].End) {
		s.lineBreak = s.at
	}
}
