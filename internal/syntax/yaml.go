package syntax

// yamlState is what the YAML scanner carries from one step to the next.
type yamlState struct {
	line   int // where the current line starts
	parent int // the column of the last key or dash, past which a scalar's further lines are indented
}

// yamlStep scans one token of YAML, in which every scalar is a string.
func (s *scanner) yamlStep() {
	b := s.text[s.at]
	column := s.at - s.yaml.line
	inFlow := len(s.brackets) > 0
	switch {
	case b == '\n':
		s.at++
		s.yaml.line = s.at
		s.offerCut()
	case b <= ' ':
		s.at++
	case b == '#':
		s.commentToLineEnd(len("#"))
	case column == 0 && (s.has("---") || s.has("...")) && isSpace(s.byteAt(s.at+3)):
		s.documentMark()
	case b == '[' || b == '{', inFlow && (b == ']' || b == '}'):
		s.bracket()
	case inFlow && b == ',':
		s.at++
		s.offerCut()
	case inFlow && b == ':', s.isOneOf(s.at, "-?:") && isSpace(s.byteAt(s.at+1)):
		s.at++
		if b == '-' {
			s.yaml.parent = column
		}
	case s.isOneOf(s.at, "&*!"):
		s.anchorOrTag(inFlow)
	case !inFlow && (b == '|' || b == '>') && isSpace(s.byteAt(s.blockHeaderEnd())):
		s.blockScalar()
	default:
		if s.scalar(inFlow) && !inFlow {
			s.yaml.parent = column
		}
	}
}

func isFlowMark(b byte) bool { return b == ',' || b == '[' || b == ']' || b == '{' || b == '}' }

// documentMark scans the --- or ... between two documents, which ends all that is open.
func (s *scanner) documentMark() {
	if len(s.brackets) > 0 {
		s.doubtAt(int(s.brackets[0].at), openBracket)
	}
	s.brackets = nil
	s.yaml.parent = -1
	s.addToken(operatorToken, s.at+len("---"), 0)
}

func (s *scanner) anchorOrTag(inFlow bool) {
	end := s.at + 1
	for !isSpace(s.byteAt(end)) && (!inFlow || !isFlowMark(s.text[end])) {
		end++
	}
	s.addToken(nameToken, end, 0)
}

// scalar scans a quoted or plain scalar, and reports whether it is a key.
func (s *scanner) scalar(inFlow bool) bool {
	first := s.text[s.at]
	explicitKey := string(s.spelling(s.previous(s.at))) == "?"
	switch first {
	case '"':
		s.literal(&quote{close: `"`, lines: true}, s.at, s.at+1)
	case '\'':
		s.literal(&quote{close: `'`, lines: true, raw: true, doubled: true}, s.at, s.at+1)
	default:
		s.addToken(stringToken, max(s.at+1, s.plainEnd(s.at, inFlow)), 0)
	}
	if s.tooLong {
		return false
	}
	scanned := s.lexemes.last()
	if explicitKey || s.byteAt(s.pastBlanks(s.at)) == ':' {
		scanned.flags = Key
		return true
	}
	if first != '"' && first != '\'' && !inFlow {
		s.at = s.furtherLinesEnd(s.at)
		scanned.end = int32(s.at)
	}
	return false
}

// furtherLinesEnd returns where a plain scalar ends, given where its first line does.
func (s *scanner) furtherLinesEnd(end int) int {
	for s.yaml.parent >= 0 && s.byteAt(s.pastBlanks(end)) == '\n' {
		line := s.pastBlanks(end) + 1
		first := s.pastBlanks(line)
		if first-line <= s.yaml.parent || s.isOneOf(first, "\n#") {
			break
		}
		lineEnd := s.plainEnd(first, false)
		if lineEnd == first || s.byteAt(s.pastBlanks(lineEnd)) == ':' {
			break
		}
		end = lineEnd
	}
	return end
}

// plainEnd returns where this line's part of a plain scalar ends.
func (s *scanner) plainEnd(at int, inFlow bool) int {
	end := at
	for ; s.byteAt(at) != '\n'; at++ {
		b := s.text[at]
		next := s.byteAt(at + 1)
		endsKey := b == ':' && (isSpace(next) || (inFlow && isFlowMark(next)))
		startsComment := b == '#' && at > end
		if endsKey || startsComment || (inFlow && isFlowMark(b)) {
			break
		}
		if !isSpace(b) {
			end = at + 1
		}
	}
	return end
}

// blockHeaderEnd returns where the header of a block scalar, such as "|-" or ">2", ends.
func (s *scanner) blockHeaderEnd() int { return s.run(s.at+1, "+-0123456789") }

// blockScalar scans from a | or > to the last line that is indented past its parent.
func (s *scanner) blockScalar() {
	s.addToken(noToken, s.pastBlanks(s.blockHeaderEnd()), 0)
	if s.byteAt(s.at) == '#' {
		s.commentToLineEnd(len("#"))
	}
	start := -1
	end := s.at
	indent := s.yaml.parent + 1
	for line := s.lineEnd(s.at) + 1; line < len(s.text); line = s.lineEnd(line) + 1 {
		first := s.pastBlanks(line)
		if s.byteAt(first) == '\n' {
			continue
		}
		if first-line < indent {
			break
		}
		if start < 0 {
			start = first
			indent = first - line
		}
		end = s.lineEnd(first)
		for isSpace(s.text[end-1]) {
			end--
		}
	}
	if start >= 0 {
		s.addToken(noToken, start, 0) // the line break after the header ends no statement
		s.addToken(stringToken, end, Block)
	}
}
