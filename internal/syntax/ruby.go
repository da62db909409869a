package syntax

import "bytes"

// ruby scans the many literals of Ruby that start with no quote.
func (s *scanner) ruby() bool {
	switch s.text[s.at] {
	case '=':
		return s.beginComment()
	case '_':
		return s.dataSection()
	case '$', '?':
		return s.punctuationName()
	case '/':
		return s.rubyPattern()
	case '<':
		return s.has("<<") && s.heredocOpener(false)
	}
	return s.percentLiteral()
}

// punctuationName scans a variable such as $' or a character such as ?(, which open nothing.
func (s *scanner) punctuationName() bool {
	if !s.isOneOf(s.at+1, "'\"`#/%$()[]{}") {
		return false
	}
	if s.text[s.at] == '?' {
		endsName := s.isNameAt(s.at - 1)
		standsAlone := isSpace(s.byteAt(s.at-1)) && isSpace(s.byteAt(s.at+2))
		if endsName || (!standsAlone && !s.expectsOperand()) {
			return false
		}
	}
	s.addToken(nameToken, s.at+2, 0)
	return true
}

// rubyPattern scans a regular expression, if the slash here does not divide.
func (s *scanner) rubyPattern() bool {
	last := s.previous(s.at)
	gap := s.text[last.end:s.at]
	namesMethod := s.isKeyword(last, "def") || (s.isOneOf(s.at-1, ":.") && !s.isOneOf(s.at-2, "."))
	continuesLine := string(s.spelling(last)) == `\` && s.isOneOf(s.at+1, " ")
	if namesMethod || continuesLine {
		return false
	}
	startsLine := bytes.IndexByte(gap, '\n') >= 0
	// Ruby itself takes the slash of "split /,/" for the start of an argument.
	followsMethod := (last.kind == nameToken && !isDigit(s.text[last.start])) || string(s.spelling(last)) == "!"
	isArgument := followsMethod && len(gap) > 0 && !s.isOneOf(s.at+1, " =\r\n")
	if startsLine || s.expectsOperand() {
		s.literal(&quote{close: "/", lines: true, hole: "#{", flags: Pattern}, s.at, s.at+1)
		return true
	}
	return isArgument && s.pattern()
}

// dataSection scans the text after __END__, which a program can read but which is not run.
func (s *scanner) dataSection() bool {
	const mark = "__END__"
	if s.byteAt(s.at-1) != '\n' || !s.has(mark) || !s.isOneOf(s.at+len(mark), "\r\n") {
		return false
	}
	s.addEnclosed(stringToken, s.at+len(mark), len(s.text), len(s.text), Block)
	return true
}

// beginComment scans Ruby's comment from =begin to =end.
func (s *scanner) beginComment() bool {
	if s.byteAt(s.at-1) != '\n' || !s.has("=begin") {
		return false
	}
	content := s.at + len("=begin")
	end := s.indexFrom(content, "\n=end")
	if end == len(s.text) {
		s.doubtAt(s.at, openComment)
		s.addEnclosed(commentToken, content, end, end, Block)
	} else {
		s.addEnclosed(commentToken, content, end+1, end+len("\n=end"), Block)
	}
	return true
}

// percentLiteral scans Ruby's %w[…], %q(…) and their like.
func (s *scanner) percentLiteral() bool {
	at := s.at + 1
	delimiters := "([{<|!/"
	if s.isOneOf(at, "qQwWiIrsx") {
		at++
		delimiters += "%'\"#@~^"
	}
	if !s.isOneOf(at, delimiters) || s.isNameAt(s.at-1) || s.isOneOf(s.at-1, "):") {
		return false
	}
	opener := s.text[at]
	closer := opener
	if isOpeningBracket(opener) {
		closer = closerOf(opener)
	} else if opener == '<' {
		closer = '>'
	}
	depth := 1
	for end := at + 1; end < len(s.text); end++ {
		switch s.text[end] {
		case '\\':
			end++
		case closer:
			depth--
		case opener:
			depth++
		}
		if depth == 0 {
			s.addEnclosed(stringToken, at+1, end, end+1, 0)
			return true
		}
	}
	s.doubtAt(s.at, openString)
	s.addEnclosed(stringToken, at+1, len(s.text), len(s.text), 0)
	return true
}
