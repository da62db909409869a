package values

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/syntax"
)

// dataValue returns the value of a key in JSON, YAML or TOML.
func (c code) dataValue(key int) []int {
	if !c.Token(key).Is(syntax.Key) || !c.Is(key+1, ":", "=") {
		return nil
	}
	i := key + 2
	for c.in(syntax.YAML) && (c.Kind(i) == syntax.Newline || c.Is(i, "!!str") || c.Kind(i) == syntax.Name && bytes.HasPrefix(c.Text(i), []byte("&"))) {
		i++
	}
	if !c.isValue(i) {
		return nil
	}
	return []int{i}
}

// keyValue returns the value that a name has as a key of a mapping, or as a named argument.
func (c code) keyValue(key int) []int {
	quoted := c.Kind(key) == syntax.String
	first := c.Is(key-1, "{", ",", "(") || c.Kind(key-1) == syntax.Newline
	var isKey bool
	switch open := c.Enclosing(key); {
	case c.in(syntax.Ruby):
		isKey = c.Is(key+1, ":") && c.touches(key) || c.Is(key+1, "=>") && (quoted || c.Is(key-1, ":"))
	case c.in(syntax.Kotlin):
		isKey = quoted && c.Is(key+1, "to")
	case !first || !c.Is(key+1, ":") || c.in(syntax.Java, syntax.C, syntax.Shell, syntax.SQL):
	case c.in(syntax.CSharp):
		isKey = c.Is(open, "(")
	case quoted:
		isKey = c.Is(open, "{")
	default: // where a bare key is a variable, its value is what the name maps to, not what it holds
		isKey = c.Is(open, "{") && !c.in(syntax.Python) && !c.opensGoCollection(open)
	}
	if !isKey {
		return nil
	}
	return c.outcomes(key + 2)
}

// opensGoCollection reports whether a brace opens the literal of a map, slice or array.
func (c code) opensGoCollection(brace int) bool {
	i := brace - 1
	if c.Is(i, "}") && c.Is(i-2, "interface") {
		i -= 2
	}
	if c.Is(i-1, ".") {
		i -= 2
	}
	return c.in(syntax.Go) && c.Kind(i) == syntax.Name && c.Is(i-1, "]")
}

// assigned returns what is assigned to a target that holds the name and ends before a token.
func (c code) assigned(name, end int) []int {
	if c.in(syntax.C) && c.Is(name-1, "define") {
		return c.outcomes(end)
	}
	if c.in(syntax.Shell, syntax.SQL) || c.Is(end-1, ")") { // there, = reads as a comparison does
		return nil
	}
	operator, position := c.pastType(name, end), 0
	if c.in(syntax.Go) || c.in(syntax.Python, syntax.Ruby) && c.Enclosing(end-1) < 0 && !c.Is(c.StatementAt(name).Start, "def") {
		// Of "a, name, c = 1, 2, 3" only one value is the name's.
		for start := c.pathStart(end - 1); c.Is(start-1, ",") && position < reach; start = c.pathStart(start - 2) {
			position++
		}
		for n := 0; c.Is(end, ",") && n < reach && !c.assigns(operator) && !c.endsValue(operator, false); n++ {
			operator = c.Skip(operator)
		}
	}
	if !c.assigns(operator) {
		return nil
	}
	i := operator + 1
	for n := 0; n < reach && c.Kind(i) == syntax.Name && c.Is(i+1, "="); n++ { // name = other = "x"
		i += 2
	}
	if c.in(syntax.JavaScript) && c.Is(i, "{") && c.Pair(i) == i+2 { // an attribute in JSX
		i++
	}
	for n := 0; position > 0; i, n = c.Skip(i), n+1 {
		if n == reach || c.endsValue(i, false) {
			return nil
		}
		if c.Is(i, ",") {
			position--
		}
	}
	return c.outcomes(i)
}

func (c code) assigns(i int) bool { return c.Is(i, "=", ":=", "||=", "??=") }

// pastType passes over what a declaration may put between a name and its value.
func (c code) pastType(name, i int) int {
	switch {
	case c.Kind(name) != syntax.Name:
	case c.in(syntax.Go) && c.Kind(i) == syntax.Name:
		if c.Is(i+1, ".") {
			return i + 3
		}
		return i + 1
	case c.in(syntax.C) && c.Is(i, "[") && c.Is(name-1, "char", "wchar_t"), c.in(syntax.CSharp) && c.Is(i, "{") && c.Is(i+1, "get"):
		return c.Skip(i)
	case c.in(syntax.Python, syntax.JavaScript, syntax.Kotlin, syntax.Rust) && (c.Is(i, ":") || c.Is(i, "?") && c.Is(i+1, ":")):
		if st := c.StatementAt(name); st.Head == i || st.Keyword == "case" {
			return i // the colon of "if name: other = ..."
		}
		for n := 0; n < reach && !c.assigns(i) && !c.endsValue(i, true); n++ {
			i = c.Skip(i)
		}
	}
	return i
}

// endsValue reports whether a token is past the end of a value, or of a list of them.
func (c code) endsValue(i int, comma bool) bool {
	return c.Kind(i) == syntax.None || c.Kind(i) == syntax.Newline || c.Is(i, ")", "]", "}", ";") || comma && c.Is(i, ",")
}

// outcomes returns the literals that the value at a token may come to as a
// whole: itself, the branches of a conditional, and the fallback after an "or".
func (c code) outcomes(i int) []int {
	var literals []int
	kept := 0          // how many of them are known not to be part of a condition
	condition := false // between Python's "if" and "else"
	starts := true     // an alternative starts here
	for n := 0; n < reach && !c.endsValue(i, true); n++ {
		if literal, next := c.literalAt(i); starts && !condition && literal >= 0 && c.equality(next) == next && !c.Is(next, "&&", "and", "in", "not", "is") {
			literals, i = append(literals, literal), next
			if !c.Is(i, "if", "else", "?", ":", "or", "||", "??") {
				break
			}
		}
		if starts && !condition && c.Is(i, "(") && c.endsValue(c.Skip(i), true) { // the whole value is in parentheses
			i++
			continue
		}
		starts = c.Is(i, "else", "?", ":", "or", "||", "??")
		switch {
		case c.Is(i, "=", "=>", "lambda", "for", "#"):
			return literals
		case c.Is(i, "if", "else") && c.in(syntax.Python, syntax.Ruby):
			condition = c.Is(i, "if")
		case c.Is(i, "if") && c.in(syntax.Kotlin) && c.Is(i+1, "("):
			i, starts = i+1, true
		case c.Is(i, "?") && !c.Is(i+1, ":"):
			literals = literals[:kept]
		case c.Is(i, ":"):
			kept = len(literals)
		}
		i = c.Skip(i)
	}
	return literals
}
