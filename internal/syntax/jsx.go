package syntax

import "bytes"

// closingTagReach is how far a closing tag is looked for when only it can tell JSX from a type.
const closingTagReach = 1024

// startsElement reports whether the < here, where an expression may start, opens a JSX element.
// It may also open the type parameters of a function, as in <T,>(list: T[]) => list[0].
func (s *scanner) startsElement() bool {
	start := s.pastSpace(s.at + 1)
	if s.byteAt(start) == '>' {
		return true
	}
	if !s.isNameAt(start) || isDigit(s.text[start]) {
		return false
	}
	end := s.nameEnd(start)
	name := s.text[start:end]
	next := s.pastSpace(end)
	switch {
	case s.isOneOf(next, ",="), s.hasAt(next, ": "), string(name) == "const":
		return false
	case s.hasAt(next, "extends") && isSpace(s.byteAt(next+len("extends"))):
		return false
	case s.byteAt(next) == '>' && s.byteAt(s.pastSpace(next+1)) == '(' && name[0] <= 'Z':
		// The type <T>(a: T) => T starts as the element <Hint>(optional)</Hint> does.
		ahead := s.text[next:min(next+closingTagReach, len(s.text))]
		return bytes.Contains(ahead, append([]byte("</"), name...))
	}
	return true
}

// element scans a JSX element with all that is inside it.
func (s *scanner) element() {
	start := s.at
	for depth := 0; s.at < len(s.text); s.elementText() {
		change, ok := s.tag()
		if !ok {
			break
		}
		depth += change
		if depth == 0 {
			return
		}
	}
	s.doubtAt(start, "opens a JSX element that is not closed")
}

// tag scans from a < to its >. It returns 1 for an opening tag, -1 for a closing tag and 0
// for one that closes itself.
func (s *scanner) tag() (change int, ok bool) {
	change = 1
	if s.byteAt(s.pastSpace(s.at+1)) == '/' && !s.isOneOf(s.pastSpace(s.at+1)+1, "/*") {
		change = -1
	}
	s.addToken(operatorToken, s.at+1, Tag)
	typeDepth := 0 // as in <List<Row> rows={rows}>
	for s.at < len(s.text) {
		switch b := s.text[s.at]; {
		case s.comment():
		case b == '\n':
			s.addToken(noToken, s.pastSpace(s.at), 0) // so that it ends no statement
		case b == '"' || b == '\'':
			s.literal(&quote{close: string(b), raw: true, lines: true}, s.at, s.at+1)
		case b == '{' && s.mayNest(s.at):
			s.interpolation(false)
		case b == '<':
			typeDepth++
			s.at++
		case b == '>' && typeDepth > 0:
			if s.text[s.at-1] != '=' {
				typeDepth--
			}
			s.at++
		case b == '>':
			s.addToken(operatorToken, s.at+1, Tag)
			return change, true
		case b == '/':
			change = min(change, 0)
			s.addToken(operatorToken, s.at+1, Tag)
		case s.isNameAt(s.at) || s.isOneOf(s.at, " \t\r=.:-") || typeDepth > 0:
			s.at++
		default:
			return 0, false
		}
	}
	return 0, false
}

// elementText scans the text and the {holes} between two tags.
func (s *scanner) elementText() {
	for s.at < len(s.text) && s.text[s.at] != '<' {
		if s.text[s.at] == '{' && s.mayNest(s.at) {
			s.interpolation(false)
			continue
		}
		end := s.at + 1
		for end < len(s.text) && s.text[end] != '<' && s.text[end] != '{' {
			end++
		}
		text := s.text[s.at:end]
		if bytes.ContainsAny(text, ">}") { // JSX forbids them, so this is likely code
			s.doubtAt(s.at+bytes.IndexAny(text, ">}"), "has a > or a } in JSX text")
		}
		s.addMarkupText(end)
	}
}
