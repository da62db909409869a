package syntax

import "bytes"

// comment scans a comment, if one starts here.
func (s *scanner) comment() bool {
	switch {
	case s.otherComment.open != "" && s.has(s.otherComment.open):
		s.enclosedComment(s.otherComment.open, s.otherComment.close)
	case s.lineComment != "" && s.has(s.lineComment):
		s.commentToLineEnd(len(s.lineComment))
	case s.hashComments && s.has("#"):
		s.commentToLineEnd(len("#"))
	case s.blockComments && s.has("/*"):
		s.blockComment()
	default:
		return false
	}
	return true
}

func (s *scanner) commentToLineEnd(markSize int) {
	end := s.at
	if s.codeEnd == "" {
		end = s.lineEnd(end)
	}
	for s.byteAt(end) != '\n' && !s.hasAt(end, s.codeEnd) {
		end++
	}
	for s.splicesLines && end < len(s.text) && s.isSpliced(end) {
		end = s.lineEnd(end + 1)
	}
	if s.text[end-1] == '\r' {
		end--
	}
	if s.unicodeLines && hasUnicodeLineEnd(s.text[s.at:end]) {
		s.doubtAt(s.at, "has a Unicode line separator in a comment")
	}
	s.addEnclosed(commentToken, s.at+markSize, end, end, 0)
}

// hasUnicodeLineEnd looks for U+2028 and U+2029. Code after one of them runs, though most editors
// show it as part of the comment.
func hasUnicodeLineEnd(comment []byte) bool {
	return bytes.Contains(comment, []byte("\u2028")) || bytes.Contains(comment, []byte("\u2029"))
}

func (s *scanner) blockComment() {
	content := s.at + len("/*")
	depth := 1
	// Both marks hold a slash, which is rarer in comments than a star.
	for at := content; ; {
		slash := s.indexFrom(at, "/")
		switch {
		case slash == len(s.text):
			s.doubtAt(s.at, openComment)
			s.addEnclosed(commentToken, content, len(s.text), len(s.text), Block)
			return
		case slash > at && s.text[slash-1] == '*':
			depth--
		case s.nestsComments && s.byteAt(slash+1) == '*':
			depth++
			slash++
		}
		at = slash + 1
		if depth == 0 {
			s.addEnclosed(commentToken, content, at-len("*/"), at, Block)
			return
		}
	}
}

// enclosedComment scans a comment that has the given marks, and does not nest.
func (s *scanner) enclosedComment(opener, closer string) {
	content := s.at + len(opener)
	end := s.indexFrom(content, closer)
	if end == len(s.text) {
		s.doubtAt(s.at, openComment)
	}
	s.addEnclosed(commentToken, content, end, min(end+len(closer), len(s.text)), Block)
}
