package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A heredoc is a string whose body starts on the next line, and ends before a line that is its word.
type heredoc struct {
	start    int
	word     []byte
	indented bool // its last line may be indented
	goesOn   bool // code may follow the word on its last line
}

// heredocOpener scans "<<WORD", with a dash, a tilde or quotes. A shell allows a space before the
// word, and more in it. Ruby does not, since "list <<item" appends.
func (s *scanner) heredocOpener(inShell bool) bool {
	at := s.at + len("<<")
	indented := s.isOneOf(at, "-~")
	if indented {
		at++
	}
	if inShell {
		at = s.pastBlanks(at)
	}
	mark := s.byteAt(at)
	quoted := mark == '"' || mark == '\''
	if quoted || mark == '\\' {
		at++
	}
	first := s.byteAt(at)
	if !isLetter(first) && first != '_' {
		return false
	}
	if !inShell && !indented && !quoted && first > 'Z' {
		return false
	}
	end := at
	for lexicon.IsNameByte(s.byteAt(end)) || (inShell && s.isOneOf(end, "-.")) {
		end++
	}
	for quoted && s.byteAt(end) != mark && !s.isOneOf(end, "\r\n") {
		end++
	}
	s.heredocs = append(s.heredocs, heredoc{start: s.at, word: s.text[at:end], indented: indented})
	if quoted && s.byteAt(end) == mark {
		end++
	}
	s.addToken(operatorToken, s.at+len("<<"), 0)
	s.addToken(nameToken, end, 0)
	return true
}

// heredocBodies scans the bodies of the heredocs that the last line opened.
func (s *scanner) heredocBodies() {
	for i, doc := range s.heredocs {
		if i > 0 {
			s.at = min(s.at+1, len(s.text))
		}
		s.addToken(stringToken, s.heredocEnd(doc), Block)
		end := s.lineEnd(s.at)
		if doc.goesOn {
			end = s.nameEnd(s.pastBlanks(s.at))
		}
		s.addToken(noToken, end, 0)
	}
	s.heredocs = nil
}

// heredocEnd returns where the line with a heredoc's word starts.
func (s *scanner) heredocEnd(doc heredoc) int {
	end := s.at
	for line := range bytes.Lines(s.text[s.at:]) {
		word := bytes.TrimRight(line, "\r\n")
		if doc.indented {
			word = bytes.TrimLeft(word, " \t")
		}
		if doc.goesOn {
			word = word[:len(word)-len(bytes.TrimLeftFunc(word, lexicon.IsNameRune))]
		}
		if bytes.Equal(word, doc.word) {
			return end
		}
		end += len(line)
	}
	s.doubtAt(doc.start, "opens a heredoc that is not closed")
	return end
}
