package values

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

// code is a file's tokens. Its methods take and return their indexes.
type code struct{ *syntax.Source }

func (c code) in(languages ...syntax.Language) bool { return slices.Contains(languages, c.Language) }

// word is Is for keywords, which SQL spells in any case.
func (c code) word(i int, word string) bool {
	return c.Is(i, word) || c.in(syntax.SQL) && c.Kind(i) == syntax.Name && bytes.EqualFold(c.Text(i), []byte(word))
}

// touches reports whether no space stands between a token and the next.
func (c code) touches(i int) bool { return c.Token(i).End == c.Token(i+1).Start }

// endsIn reports whether a token is an identifier or a key that ends in the match.
func (c code) endsIn(i int, m phrase.Match) bool {
	start, end := c.Token(i).Content()
	if c.Kind(i) != syntax.Name && !c.IsLiteral(i) || m.Start < start {
		return false
	}
	if c.in(syntax.Shell) && bytes.HasSuffix(c.Content(i), []byte("}")) {
		end--
	}
	// A sentence that happens to end in the name is no key.
	return m.End == end && !bytes.ContainsAny(c.Content(i)[:m.Start-start], " \t\n")
}

func (c code) name(i int) string { return strings.Trim(string(c.Content(i)), "${}") }

// isValue reports whether a token is a string whose whole value the source shows.
func (c code) isValue(i int) bool {
	if c.in(syntax.Shell) && c.Kind(i) == syntax.Name { // a bare word
		return !c.touches(i) || c.Kind(i+1) == syntax.Newline || c.Is(i+1, ";", ")")
	}
	if !c.IsLiteral(i) || c.Token(i).Is(syntax.Key) {
		return false
	}
	content := c.Content(i)
	switch quote := c.Text(i)[:min(1, len(c.Text(i)))]; {
	case string(quote) == "'" && c.in(syntax.Go, syntax.Java, syntax.Kotlin, syntax.C, syntax.CSharp, syntax.Rust): // a character
		return false
	case string(quote) != "'" && c.in(syntax.SQL), string(quote) == "`" && c.in(syntax.Ruby, syntax.Kotlin): // a name or a command
		return false
	case string(quote) != "'" && c.in(syntax.Shell, syntax.Kotlin):
		return !bytes.ContainsAny(content, "$`")
	case c.Language.IsData(): // what a template or the environment fills in
		return !bytes.Contains(content, []byte("{{")) && !bytes.Contains(content, []byte("${")) && !bytes.HasPrefix(content, []byte("$"))
	}
	return true
}

// value returns the string that a token of isValue stands for, unless YAML reads it as no string.
func (c code) value(i int) (string, bool) {
	text := string(c.Content(i))
	if c.in(syntax.YAML) && len(text) == len(c.Text(i)) {
		switch strings.ToLower(text) {
		case "null", "~", "true", "false", "yes", "no":
			return "", false
		}
		_, err := strconv.ParseFloat(text, 64)
		return text, err != nil
	}
	if strings.Contains(text, `\`) {
		if plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `\/`, "/") + `"`); err == nil {
			return plain, true
		}
	}
	return text, true
}

// literalAt returns the literal of an operand that starts at a token and is no
// more than that, and the token after the operand. Otherwise the literal is -1.
func (c code) literalAt(i int) (literal, next int) {
	literal = i
	for c.Is(literal, "(") && literal < i+maxParentheses {
		literal++
	}
	if !c.isValue(literal) {
		return -1, i
	}
	next = c.pastConversion(literal + 1)
	for open := literal - 1; open >= i; open, next = open-1, next+1 {
		if c.Pair(open) != next {
			return -1, i
		}
	}
	if !c.endsOperand(next) {
		return -1, i
	}
	return literal, next
}

const maxParentheses = 4

// pastConversion passes over what only changes a string's type.
func (c code) pastConversion(i int) int {
	switch {
	case c.Is(i, ".") && c.Is(i+1, "to_string", "to_owned", "into", "as_str", "as_ref", "c_str", "freeze", "to_s"):
		if c.Is(i+2, "(") {
			return c.Skip(i + 2)
		}
		return i + 2
	case c.in(syntax.JavaScript) && c.Is(i, "!"):
		return i + 1
	case c.in(syntax.JavaScript) && c.Is(i, "as") && c.Kind(i+1) == syntax.Name, c.in(syntax.SQL) && c.Is(i, "::"):
		return i + 2
	}
	return i
}

// endsOperand reports whether a token cannot carry on the operand before it.
func (c code) endsOperand(i int) bool {
	switch {
	case c.in(syntax.Shell):
		return !c.touches(i-1) || c.Kind(i) == syntax.Newline || c.Is(i, ";", ")", "]")
	case c.Kind(i) == syntax.String:
		return false
	case c.Kind(i) != syntax.Operator:
		return !c.in(syntax.C) || c.Kind(i) != syntax.Name || c.Is(i-3, "define") // else a macro adds to it
	case c.Is(i, "||"):
		return !c.in(syntax.SQL)
	case c.Is(i, ">", "/"): // the end of a JSX tag
		return c.in(syntax.JavaScript) && (c.Is(i+1, ">") || c.touches(i-1))
	}
	return c.Is(i, ")", "]", "}", "{", ",", ";", ":", "?", "??", "&&", "#", "=>", "->") || c.equality(i) > i
}

// startsOperand reports whether the token before one cannot be part of its operand.
func (c code) startsOperand(i int) bool {
	if c.in(syntax.Shell) {
		return true
	}
	return c.Kind(i-1) != syntax.String && !c.Is(i-1, "+", "-", "%", "/", ".") && (!c.in(syntax.SQL) || !c.Is(i-1, "||"))
}
