package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A notebook is JSON, whose code cells hold Python in strings. It is scanned in a copy of the same
// length, in which the JSON around the code is blank and the code's line breaks are real.
var (
	notebookGrammar = grammar{breaks: outsideBrackets, indents: true, begin: (*scanner).notebook}
	// cellGrammar is Python's, with each double quote as JSON escapes it.
	cellGrammar = grammar{
		lineComment: "#",
		quotes: []quote{
			{open: `\"\"\"`, close: `\"\"\"`, raw: true, lines: true},
			{open: `'''`, close: `'''`, raw: true, lines: true},
			{open: `\"`, close: `\"`, raw: true},
			{open: `'`, close: `'`, raw: true},
		},
		breaks:       outsideBrackets,
		indents:      true,
		special:      (*scanner).python,
		specialBytes: `\'`,
	}
	notebookJSON = grammar{quotes: []quote{doubleQuote}}
)

// notebook scans a whole notebook. Strings outside the code of its cells stay the keys and strings of JSON.
func (s *scanner) notebook() {
	json := &scanner{grammar: &notebookJSON, text: s.text, most: s.most, cutter: newCutter()}
	json.classifyBytes()
	json.scanToEnd()
	s.doubt = json.doubt
	isCode := json.codeOfCells()
	s.text = bytes.Repeat([]byte(" "), len(json.text))
	for i := range json.lexemes.count() {
		p := json.lexemes.at(i)
		copy(s.text[p.start:], json.text[p.start:p.end])
		if isCode[i] {
			unescapeCode(s.text[p.start:p.end])
		}
	}
	for i := 0; i < json.lexemes.count() && !s.tooLong; i++ {
		p := json.lexemes.at(i)
		if !isCode[i] {
			if json.isKey(p) {
				p.flags = Key
			}
			s.add(p)
			continue
		}
		for i+1 < len(isCode) && isCode[i+1] {
			i++
		}
		s.at = int(p.start)
		end := int(json.lexemes.at(i).end)
		s.text[end-1] = '\n'
		s.embedded(Python, &cellGrammar, end, s.scanToEnd)
	}
	s.at = len(s.text)
}

func (s *scanner) isKey(p lexeme) bool { return s.byteAt(s.pastSpace(int(p.end))) == ':' }

// codeOfCells reports, for each string of a notebook, whether it is in the source of a code cell.
func (s *scanner) codeOfCells() []bool {
	const cellDepth = 2 // in braces: the notebook's, and the cell's
	isCode := make([]bool, s.lexemes.count())
	var (
		depth  int
		key    string
		source []int // of the cell so far, whose type may come after it
		inCode bool
	)
	for i := range s.lexemes.count() {
		p := s.lexemes.at(i)
		for _, b := range s.text[s.endOfLexeme(i-1):p.start] {
			switch b {
			case '{':
				depth++
			case '}':
				depth--
			}
			if depth < cellDepth {
				source = nil
				inCode = false
			}
		}
		content := s.text[p.start+int32(p.open) : p.end-int32(p.close)]
		switch {
		case depth != cellDepth:
		case s.isKey(p):
			key = string(content)
		case key == "cell_type":
			inCode = string(content) == "code"
		case key == "source" && p.close > 0:
			source = append(source, i)
		}
		if inCode {
			for _, line := range source {
				isCode[line] = true
			}
			source = nil
		}
	}
	return isCode
}

// unescapeCode turns a JSON string into the lines of code that it holds, with each word where it was.
func unescapeCode(literal []byte) {
	last := len(literal) - 1
	literal[0] = '\n'
	literal[last] = ' '
	for at := 1; at < last; at++ {
		if literal[at] != '\\' {
			continue
		}
		blank := "  "
		switch rest := literal[at:]; {
		case lexicon.StartsWith(rest, `\\\\`, `\\\"`):
			blank = "    " // an escape of Python's, which ends no string
		case lexicon.StartsWith(rest, `\\'`):
			blank = "   "
		case lexicon.StartsWith(rest, `\"`):
			blank = `\"`
		case lexicon.StartsWith(rest, `\n`) && at+2 < last:
			blank = " \n"
		case lexicon.StartsWith(rest, `\n`):
			blank = "\n " // a comment ends before it, and the next string starts a line of its own
		}
		at += copy(literal[at:], blank) - 1
	}
}
