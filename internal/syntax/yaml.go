package syntax

import "strings"

// yaml scans YAML, whose every scalar becomes a String.
func (s *scanner) yaml() {
	s.breaks = outside
	line := 0    // where the current line starts
	parent := -1 // the column of the last key or dash, which a scalar's further lines must pass
	for s.at < len(s.text) {
		b, start, flow := s.text[s.at], s.at, len(s.brackets) > 0
		switch {
		case b == '\n':
			s.newline()
			line = s.at
		case b <= ' ':
			s.at++
		case b == '#':
			s.lineComment(1)
		case s.at == line && (s.has("---") || s.has("...")) && isSpace(s.byteAt(s.at+3)):
			s.emit(Operator, s.at+3)
			s.brackets, parent = nil, -1
		case b == '[' || b == '{':
			s.openBracket()
		case flow && (b == ']' || b == '}'):
			s.closeBracket()
		case flow && (b == ',' || b == ':'), strings.IndexByte("-?:", b) >= 0 && isSpace(s.byteAt(s.at+1)):
			s.emit(Operator, s.at+1)
			if b == '-' {
				parent = start - line
			}
		case strings.IndexByte("&*!", b) >= 0:
			end := s.at + 1
			for !isSpace(s.byteAt(end)) && (!flow || !isFlowMark(s.text[end])) {
				end++
			}
			s.emit(Name, end)
		case !flow && (b == '|' || b == '>') && isSpace(s.byteAt(s.run(s.at+1, "+-0123456789"))):
			s.blockScalar(parent)
		default:
			if s.scalar(parent, flow) && !flow {
				parent = start - line
			}
		}
	}
}

func isFlowMark(b byte) bool { return b == ',' || b == '[' || b == ']' || b == '{' || b == '}' }

// scalar scans a quoted or plain scalar, and reports whether it is a key.
func (s *scanner) scalar(parent int, flow bool) bool {
	b := s.text[s.at]
	quoted := b == '"' || b == '\''
	if quoted {
		s.literal(quote{close: string(b), lines: true, raw: b == '\'', doubled: b == '\''}, s.at+1)
	} else {
		s.emit(String, max(s.at+1, s.plainEnd(s.at, flow)))
	}
	last := &s.Tokens[len(s.Tokens)-1]
	if s.byteAt(s.pastBlanks(s.at)) == ':' || s.Is(len(s.Tokens)-2, "?") {
		last.Flags = Key
		return true
	}
	for !quoted && !flow && s.byteAt(s.pastBlanks(s.at)) == '\n' {
		line := s.pastBlanks(s.at) + 1
		next := s.pastBlanks(line)
		if b := s.byteAt(next); parent < 0 || next-line <= parent || b == '\n' || b == '#' {
			break
		}
		end := s.plainEnd(next, false)
		if end == next || s.byteAt(s.pastBlanks(end)) == ':' {
			break
		}
		last.End, s.at = int32(end), end
	}
	return false
}

func (s *scanner) pastBlanks(at int) int {
	for b := s.byteAt(at); b == ' ' || b == '\t' || b == '\r'; b = s.byteAt(at) {
		at++
	}
	return at
}

// plainEnd returns where this line's part of a plain scalar ends.
func (s *scanner) plainEnd(at int, flow bool) int {
	end := at
	for ; s.byteAt(at) != '\n'; at++ {
		b, next := s.text[at], s.byteAt(at+1)
		if b == ':' && (isSpace(next) || flow && isFlowMark(next)) || b == '#' && at > end || flow && isFlowMark(b) {
			break
		}
		if !isSpace(b) {
			end = at + 1
		}
	}
	return end
}

// blockScalar scans from a | or > to the last line that is indented past its parent.
func (s *scanner) blockScalar(parent int) {
	s.at = s.pastBlanks(s.run(s.at+1, "+-0123456789"))
	if s.byteAt(s.at) == '#' {
		s.lineComment(1)
	}
	start, end, indent := -1, s.at, parent+1
	for line := s.lineEnd(s.at) + 1; line < len(s.text); line = s.lineEnd(line) + 1 {
		first := s.pastBlanks(line)
		if s.byteAt(first) == '\n' {
			continue
		}
		if first-line < indent {
			break
		}
		if start < 0 {
			start, indent = first, first-line
		}
		end = s.lineEnd(first)
		for isSpace(s.text[end-1]) {
			end--
		}
	}
	if start >= 0 {
		s.at = start
		s.addString(start, end, end, Block)
	}
}
