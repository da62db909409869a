package syntax

import (
	"bytes"
	"strings"
)

// This file has the scanner's ways to look at the text around an offset without moving.

func (s *scanner) has(prefix string) bool { return s.hasAt(s.at, prefix) }

func (s *scanner) hasAt(at int, prefix string) bool {
	if len(s.text)-at < len(prefix) {
		return false
	}
	// Marks are too short to be worth the call that a comparison of strings makes.
	for i := range len(prefix) {
		if s.text[at+i] != prefix[i] {
			return false
		}
	}
	return true
}

// byteAt returns a line feed for an offset outside the text, so that a loop to the end of a line always ends.
func (s *scanner) byteAt(at int) byte {
	if at < 0 || at >= len(s.text) {
		return '\n'
	}
	return s.text[at]
}

// isOneOf reports whether the byte at an offset is in a set.
func (s *scanner) isOneOf(at int, set string) bool { return strings.IndexByte(set, s.byteAt(at)) >= 0 }

// indexFrom returns the offset of the next occurrence of a mark, or the length of the text.
func (s *scanner) indexFrom(at int, mark string) int {
	i := bytes.Index(s.text[at:], []byte(mark))
	if i < 0 {
		return len(s.text)
	}
	return at + i
}

func (s *scanner) lineEnd(at int) int { return s.indexFrom(at, "\n") }

// isSpliced reports whether the line that ends at an offset ends in a backslash.
func (s *scanner) isSpliced(lineEnd int) bool {
	if s.byteAt(lineEnd-1) == '\r' {
		lineEnd--
	}
	return s.byteAt(lineEnd-1) == '\\'
}

// run returns where the run of bytes of a set that starts at an offset ends.
func (s *scanner) run(at int, set string) int {
	end := at
	for end-at < maxRun && s.isOneOf(end, set) {
		end++
	}
	return end
}

// runBefore returns where the run of bytes of a set that ends at an offset starts. It stays in the
// code after the last lexeme.
func (s *scanner) runBefore(at int, set string) int {
	first := max(at-maxRun, s.endOfLexeme(s.lexemes.count()-1))
	for at > first && s.isOneOf(at-1, set) {
		at--
	}
	return at
}

// pastBlanks passes over white space other than a line feed.
func (s *scanner) pastBlanks(at int) int {
	for s.byteAt(at) != '\n' && isSpace(s.text[at]) {
		at++
	}
	return at
}

// pastSpace passes over white space of any sort.
func (s *scanner) pastSpace(at int) int {
	for at < len(s.text) && isSpace(s.text[at]) {
		at++
	}
	return at
}

func (s *scanner) isNameAt(at int) bool { return s.classes.of[s.byteAt(at)]&nameByte != 0 }

func (s *scanner) nameEnd(at int) int {
	for s.isNameAt(at) {
		at++
	}
	return at
}

// nameBefore returns where the name that ends at an offset starts. It stays in the code after the last lexeme.
func (s *scanner) nameBefore(at int) int {
	first := s.endOfLexeme(s.lexemes.count() - 1)
	for at > first && s.isNameAt(at-1) {
		at--
	}
	return at
}

// previous returns what stands before an offset, blanks and comments aside: a lexeme, a name, or one
// byte of an operator. Its kind is noToken at the start of the file.
func (s *scanner) previous(at int) lexeme {
	for i := s.lexemes.after(at) - 1; ; i-- {
		code := s.endOfLexeme(i)
		for at > code && s.text[at-1] <= ' ' {
			at--
		}
		switch {
		case at > code && !s.isNameAt(at-1):
			return lexeme{start: int32(at - 1), end: int32(at), kind: operatorToken}
		case at > code:
			start := at
			for start > code && s.isNameAt(start-1) {
				start--
			}
			return lexeme{start: int32(start), end: int32(at), kind: nameToken}
		case i < 0:
			return lexeme{}
		case s.lexemes.at(i).kind != commentToken && s.lexemes.at(i).kind != noToken:
			return s.lexemes.at(i)
		}
		at = int(s.lexemes.at(i).start)
	}
}

// spelling returns the text of a name or an operator, and nothing for another lexeme.
func (s *scanner) spelling(p lexeme) []byte {
	if p.kind != nameToken && p.kind != operatorToken {
		return nil
	}
	return s.text[p.start:p.end]
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }
