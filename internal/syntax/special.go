package syntax

import (
	"bytes"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// This file has the forms that only one language has. See grammar.special.

// python scans a string with a prefix, such as rb"…" or f"…".
func (s *scanner) python() bool {
	start := s.nameBefore(s.at)
	prefix := s.text[start:s.at]
	if len(prefix) == 0 || len(prefix) > 2 || s.run(start, "rbuftRBUFT") != s.at {
		return false
	}
	if bytes.ContainsAny(prefix, "ftFT") {
		return s.quoted(start, "{")
	}
	return s.quoted(start, "")
}

// javaScript scans a #! line, a regular expression or a JSX element.
func (s *scanner) javaScript() bool {
	switch s.text[s.at] {
	case '#':
		if s.at == 0 && s.has("#!") {
			s.commentToLineEnd(len("#"))
			return true
		}
	case '/':
		return !s.has("//") && !s.has("/*") && s.expectsOperand() && s.pattern()
	case '<':
		if s.hasJSX && s.expectsOperand() && s.startsElement() {
			s.element()
			return true
		}
	}
	return false
}

// c scans the <path> of an #include, a number such as 1'000, or a raw string of C++.
func (s *scanner) c() bool {
	if s.text[s.at] == '#' {
		return s.includePath()
	}
	start := s.nameBefore(s.at)
	switch {
	case start == s.at:
		return false
	case s.text[s.at] == '\'':
		return isDigit(s.text[start]) && s.groupedNumber(start)
	case !lexicon.Among(string(s.text[start:s.at]), "R LR uR UR u8R"):
		return false
	}
	const longestDelimiter = 16
	ahead := s.text[s.at+1 : min(s.at+2+longestDelimiter, len(s.text))]
	delimiter, _, ok := bytes.Cut(ahead, []byte("("))
	if ok {
		closer := ")" + string(delimiter) + `"`
		s.literal(&quote{close: closer, raw: true, lines: true}, start, s.at+len(closer))
	}
	return ok
}

func (s *scanner) includePath() bool {
	word := s.pastBlanks(s.at + 1)
	if !s.hasAt(word, "include") && !s.hasAt(word, "import") {
		return false
	}
	start := s.pastBlanks(s.nameEnd(word))
	if s.byteAt(start) != '<' {
		return false
	}
	s.literal(&quote{close: ">", raw: true}, start, start+1)
	return true
}

func (s *scanner) groupedNumber(start int) bool {
	end := s.at
	for s.isOneOf(end, "'.") && s.isNameAt(end+1) {
		end = s.nameEnd(end + 1)
	}
	if end == s.at {
		return false
	}
	s.at = start
	s.addToken(numberToken, end, 0)
	return true
}

// cSharp scans any string, which may be verbatim (@"…"), interpolated ($"…") or raw ("""…""").
func (s *scanner) cSharp() bool {
	start := s.runBefore(s.at, "$@")
	prefix := s.text[start:s.at]
	quotes := s.text[s.at:s.run(s.at, `"`)]
	q := doubleQuote
	if bytes.Contains(prefix, []byte("@")) {
		q = quote{close: `"`, raw: true, lines: true, doubled: true}
	} else if len(quotes) >= 3 {
		q = quote{close: string(quotes), raw: true, lines: true}
	}
	if bytes.Count(prefix, []byte("$")) == 1 {
		q.hole = "{"
	}
	s.literal(&q, start, s.at+len(q.close))
	return true
}

// rust scans a raw string, or passes over the apostrophe of a lifetime or a label.
func (s *scanner) rust() bool {
	if s.text[s.at] == '\'' {
		return s.loneApostrophe()
	}
	hashes := s.runBefore(s.at, "#")
	start := s.nameBefore(hashes)
	if start == hashes || !lexicon.Among(string(s.text[start:hashes]), "r br cr") {
		return false
	}
	s.literal(&quote{close: `"` + string(s.text[hashes:s.at]), raw: true, lines: true}, start, s.at+1)
	return true
}

// shell scans an escape or a heredoc's opener, or passes over a # inside a word, as in ${#list}.
func (s *scanner) shell() bool {
	switch {
	case s.has("\\\n"), s.has("\\\r\n"):
		s.at = s.lineEnd(s.at) + 1
	case s.has(`\`):
		s.addToken(operatorToken, min(s.at+2, len(s.text)), 0)
	case s.has("#") && !s.startsShellWord():
		s.at++
	case s.has("<<<"):
		s.addToken(operatorToken, s.at+len("<<<"), 0)
	default:
		return s.has("<<") && !s.inArithmetic() && s.heredocOpener(true)
	}
	return true
}

// startsShellWord reports whether a word starts here. One does after the @ that silences a line of a recipe.
func (s *scanner) startsShellWord() bool {
	return s.isOneOf(s.at-1, " \t\r\n;") || (s.byteAt(s.at-1) == '@' && s.byteAt(s.at-2) == '\t')
}

// inArithmetic reports whether a shell's (( is open, in which << shifts.
func (s *scanner) inArithmetic() bool {
	const deepest = 4
	for _, open := range s.brackets[max(0, len(s.brackets)-deepest):] {
		if s.hasAt(int(open.at), "((") {
			return true
		}
	}
	return false
}

// loneApostrophe passes over an apostrophe, unless it opens a character.
func (s *scanner) loneApostrophe() bool {
	_, size := utf8.DecodeRune(s.text[s.at+1:])
	isCharacter := s.byteAt(s.at+1) == '\\' || s.byteAt(s.at+1+size) == '\''
	if !isCharacter {
		s.at++
	}
	return !isCharacter
}

// php scans the text after ?> or a heredoc's opener, or passes over the # of an #[attribute].
func (s *scanner) php() bool {
	switch {
	case s.has("?>"):
		s.addToken(newlineToken, s.at+len("?>"), 0)
		s.phpText()
	case s.has("#["):
		s.at++
	case s.has("<<<"):
		word := s.run(s.at+len("<<<"), ` '"`)
		end := s.nameEnd(word)
		s.heredocs = append(s.heredocs, heredoc{start: s.at, word: s.text[word:end], indented: true, goesOn: true})
		s.addToken(nameToken, s.run(end, `'"`), 0)
	default:
		return false
	}
	return true
}

// phpText scans what PHP prints as it stands, and the tag that opens the code after it.
func (s *scanner) phpText() {
	end := s.indexFrom(s.at, "<?")
	for s.hasAt(end, "<?xml") {
		end = s.indexFrom(end+1, "<?")
	}
	for s.at < end {
		before, rest, _ := bytes.Cut(s.text[s.at:end], []byte("<!--"))
		switch {
		case len(before) > 0:
			s.addToken(markupToken, s.at+len(before), 0)
		case bytes.Contains(rest, []byte("-->")):
			s.enclosedComment("<!--", "-->")
		default:
			s.addToken(markupToken, end, 0)
		}
	}
	switch {
	case s.has("<?php"):
		s.addToken(newlineToken, s.at+len("<?php"), 0)
	case s.has("<?"):
		s.addToken(newlineToken, s.run(s.at+len("<?"), "="), 0)
	}
}

// swift scans a raw string or a regular expression between hashes, as #"…"# and #/…/# are.
func (s *scanner) swift() bool {
	start := s.runBefore(s.at, "#")
	if start == s.at {
		return false
	}
	mark := string(s.text[s.at : s.at+1])
	if s.has(`"""`) && !s.has(`"""#`) {
		mark = `"""`
	}
	s.literal(&quote{close: mark + string(s.text[start:s.at]), raw: true, lines: true}, start, s.at+len(mark))
	return true
}

// dart scans a raw string.
func (s *scanner) dart() bool {
	start := s.nameBefore(s.at)
	if string(s.text[start:s.at]) != "r" {
		return false
	}
	for _, q := range s.quotes {
		if s.has(q.open) {
			s.literal(&quote{close: q.close, raw: true, lines: q.lines}, start, s.at+len(q.open))
			break
		}
	}
	return true
}

// scala scans an interpolated string, such as s"…", or passes over the apostrophe of a symbol.
func (s *scanner) scala() bool {
	if s.text[s.at] == '\'' {
		return s.loneApostrophe()
	}
	start := s.nameBefore(s.at)
	return start < s.at && s.at-start < maxRun && s.quoted(start, "${")
}

// lua scans a long string or comment, such as [[…]] or --[==[…]==].
func (s *scanner) lua() bool {
	bracket := s.at
	if s.has("--") {
		bracket += len("--")
	}
	last := s.run(bracket+1, "=")
	if s.byteAt(bracket) != '[' || s.byteAt(last) != '[' {
		return false
	}
	closer := "]" + string(s.text[bracket+1:last]) + "]"
	if bracket > s.at {
		s.enclosedComment(string(s.text[s.at:last+1]), closer)
	} else {
		s.literal(&quote{close: closer, raw: true, lines: true}, s.at, last+1)
	}
	return true
}

// powerShell passes over an escape, or a # inside a word.
func (s *scanner) powerShell() bool {
	switch {
	case s.has("`"):
		s.addToken(noToken, min(s.at+2, len(s.text)), 0)
	case s.isNameAt(s.at - 1):
		s.at++
	default:
		return false
	}
	return true
}

// terraform scans a heredoc's opener.
func (s *scanner) terraform() bool { return s.has("<<") && s.heredocOpener(true) }

// style scans an escape, or the address in a url(…) that has no quotes.
func (s *scanner) style() bool {
	if s.has(`\`) {
		s.addToken(nameToken, min(s.at+2, len(s.text)), 0)
		return true
	}
	isURL := bytes.EqualFold(s.text[s.nameBefore(s.at):s.at], []byte("url"))
	if !isURL || s.isOneOf(s.pastSpace(s.at+1), `"'$@`) {
		return false
	}
	s.literal(&quote{close: ")"}, s.at, s.at+1)
	return true
}

// sql scans a string, or passes over the opener of /*! and /*+, whose content a database runs.
func (s *scanner) sql() bool {
	switch {
	case s.has("/*!"), s.has("/*+"):
		s.addToken(noToken, s.at+len("/*!"), 0)
	case s.has("'"):
		s.quoted(s.at, "")
		if s.byteAt(s.at-2) == '\\' {
			s.doubtAt(s.at, "has a backslash before a quote, which only some databases take for an escape")
		}
	default:
		return s.has("$") && s.dollarQuoted()
	}
	return true
}

// dollarQuoted scans PostgreSQL's $tag$…$tag$, which is code if it is the body of a function.
func (s *scanner) dollarQuoted() bool {
	last := s.nameEnd(s.at + 1)
	if s.byteAt(last) != '$' || s.isNameAt(s.at-1) || last-s.at > maxRun {
		return false
	}
	tag := string(s.text[s.at : last+1])
	keyword := string(bytes.ToLower(s.spelling(s.previous(s.at))))
	switch {
	case tag == s.bodyTag:
		s.bodyTag = ""
	case s.bodyTag == "" && lexicon.Among(keyword, "as do"):
		s.bodyTag = tag
	case lexicon.Among(keyword, "delimiter end"): // MySQL's way to end a statement
	default:
		s.literal(&quote{close: tag, raw: true, lines: true}, s.at, last+1)
		return true
	}
	s.addToken(operatorToken, last+1, 0)
	return true
}
