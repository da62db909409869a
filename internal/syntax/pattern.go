package syntax

import "github.com/driftvet/driftvet/internal/lexicon"

// expectsOperand reports whether an expression may start here. If so, a slash starts a regular
// expression and a < starts JSX. If not, they divide and compare.
func (s *scanner) expectsOperand() bool {
	last := s.previous(s.at)
	switch {
	case last.kind == noToken, last.kind == newlineToken:
		return true
	case last.kind == nameToken:
		return s.isKeyword(last, s.beforePattern)
	case last.kind != operatorToken || last.start == last.end || last.flags&Tag != 0:
		return false
	}
	at := int(last.start)
	switch s.text[at] {
	case ')':
		// In Ruby, "if (a) / 2 > b" goes on with its condition.
		return !s.indents && s.endsCondition()
	case ']':
		return false
	case '}':
		// Nobody divides an object, so the brace ends a block. In Ruby a block has a value.
		return !s.indents
	case '<':
		return at < s.at-1 // the second half of << is no operand
	case '+', '-':
		return s.byteAt(at-1) != s.text[at]
	case '!':
		// TypeScript's count! / 2 asserts that count is not null.
		before := s.byteAt(at - 1)
		followsOperand := s.isNameAt(at-1) || before == ']' || (before == ')' && !s.endsCondition())
		return !followsOperand || s.isKeyword(s.previous(at), s.beforePattern)
	}
	return true
}

// endsCondition reports whether a statement follows the last closing bracket, as in: if (line) /a/.test(line)
func (s *scanner) endsCondition() bool {
	word := s.previous(s.lastOpener)
	if s.isKeyword(word, "await") {
		word = s.previous(int(word.start))
	}
	return s.isKeyword(word, "if while for with")
}

// isKeyword reports whether a lexeme is one of some words, and not a member with that name.
func (s *scanner) isKeyword(p lexeme, words string) bool {
	start := int(p.start)
	isMember := s.byteAt(start-1) == '.' && s.byteAt(start-2) != '.'
	return p.kind == nameToken && !isMember && lexicon.Among(string(s.spelling(p)), words)
}

// pattern scans a regular expression literal, if it closes on this line.
func (s *scanner) pattern() bool {
	if s.at < s.noPattern {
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
				s.addEnclosed(stringToken, s.at+1, at, at+1, Pattern)
				return true
			}
		}
	}
	// Not looking at this line again keeps a line of many slashes linear.
	s.noPattern = at
	s.doubtAt(s.at, "opens a regular expression that is not closed")
	return false
}
