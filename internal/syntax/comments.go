package syntax

import "slices"

func (s *scanner) comment() bool {
	switch {
	case s.has(s.line):
		s.lineComment(len(s.line))
	case s.blocks && s.has("/*"):
		s.blockComment()
	default:
		return false
	}
	return true
}

func (s *scanner) lineComment(open int) {
	end := s.lineEnd(s.at)
	if s.text[end-1] == '\r' {
		end--
	}
	s.addComment(end, open, 0, 0)
}

func (s *scanner) blockComment() {
	depth := 1
	for at := s.at + 2; at+1 < len(s.text); at++ {
		switch {
		case s.text[at] == '*' && s.text[at+1] == '/':
			at++
			if depth--; depth == 0 {
				s.addComment(at+1, 2, 2, Block)
				return
			}
		case s.nested && s.text[at] == '/' && s.text[at+1] == '*':
			at++
			depth++
		}
	}
	s.addComment(len(s.text), 2, 0, Block)
}

func (s *scanner) addComment(end, open, closing int, flags Flags) {
	s.countToken()
	if n := len(s.Comments); n == cap(s.Comments) { // append's small steps leave four times as much garbage
		s.Comments = slices.Grow(s.Comments, min(n, s.most-n))
	}
	s.Comments = append(s.Comments, Token{
		Start: int32(s.at), End: int32(end), pair: -1, Kind: Comment, Flags: flags, open: uint8(open), close: uint8(closing),
	})
	s.at = end
}
