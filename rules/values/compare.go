package values

import "github.com/driftvet/driftvet/internal/syntax"

// reach bounds every look along a statement, in tokens and groups, which keeps
// a file of any shape linear.
const reach = 100

// literalsOf returns the literals that a name is given or compared with.
func (c code) literalsOf(name int) []int {
	if c.Language.IsData() {
		return c.dataValue(name)
	}
	literals := c.keyValue(name)
	if end := c.readEnd(name); end >= 0 {
		literals = append(literals, c.assigned(name, end)...)
		if start, end := c.pathStart(end-1), c.pastConversion(end); c.startsOperand(start) {
			literals = append(literals, c.compared(start, end)...)
			literals = append(literals, c.cases(start, end)...)
			if start, end, ok := c.parenthesized(start, end); ok && c.startsOperand(start) {
				literals = append(literals, c.compared(start, end)...)
			}
		}
	}
	return literals
}

// parenthesized widens an operand to the parentheses that hold only it, or it and a fallback: (name or "").
func (c code) parenthesized(start, end int) (wideStart, wideEnd int, ok bool) {
	if c.Is(end, "or", "||", "??") && c.isValue(end+1) {
		end += 2
	}
	return start - 1, end + 1, c.Is(end, ")") && c.Pair(end) == start-1 && c.pathStart(end) == start-1
}

// readEnd returns the token after an expression that gives the name's value: the
// name, a call of it, or a look-up under it. It returns -1 for any other string.
func (c code) readEnd(name int) int {
	switch open := c.Enclosing(name); {
	case c.in(syntax.Ruby) && c.Is(name-1, ":") && open == name-2 && c.Is(open, "["):
		return c.Skip(open)
	case c.in(syntax.Shell) && open == name-1 && c.Is(open-1, "$") && c.Is(name+1, "}"):
		return name + 2
	case c.Kind(name) == syntax.Name && c.Is(name+1, "(") && !c.in(syntax.Shell, syntax.SQL):
		return c.Skip(name + 1)
	case c.Kind(name) == syntax.Name, c.in(syntax.SQL) && c.Text(name)[0] != '\'', c.in(syntax.Shell) && c.Content(name)[0] == '$':
		return name + 1
	case open == name-1 && c.Is(open, "[") && c.Pair(open) == name+1 && c.pathStart(name+1) < open,
		open == name-1 && c.Is(open-1, "get", "Get", "pop", "fetch", "getenv", "Getenv", "getString", "GetString"),
		c.Is(open-1, "getattr") && c.Is(name-1, ",") && c.Pair(open) > name:
		return c.Skip(open)
	}
	return -1
}

// pathStart returns the first token of a path such as a.b[0].c() that ends in a given one.
func (c code) pathStart(last int) int {
	start := last
	for range reach {
		if c.Is(start, ")", "]", "}") && c.Pair(start) >= 0 {
			start = c.Pair(start)
		}
		operand := c.Kind(start-1) == syntax.Name && !c.Is(start-1, "in", "not", "and", "or", "if", "return", "switch", "match", "when") || c.Is(start-1, ")", "]")
		switch {
		case c.Is(start, "(", "[") && operand, c.Is(start-1, "$", "@"):
			start--
		case c.Is(start-1, ".", "?.", "::") || c.Is(start-1, "->") && c.in(syntax.C):
			start -= 2
		default:
			return start
		}
	}
	return start
}

// equality returns the token after an operator of equality that starts at one, or else that one.
func (c code) equality(i int) int {
	switch {
	case c.in(syntax.Shell) && c.touches(i-1) != c.touches(i): // NAME= command
	case c.Is(i, "==", "!=", "===", "!=="), c.Is(i, "=") && c.in(syntax.SQL, syntax.Shell):
		return i + 1
	case c.in(syntax.SQL) && c.Is(i, "<") && c.Is(i+1, ">"):
		return i + 2
	}
	return i
}

// compared returns the literals that the operand from start up to end is compared with.
func (c code) compared(start, end int) []int {
	var literals []int
	add := func(from, until int) {
		if literal, next := c.literalAt(from); literal >= 0 && (until < 0 || next == until) {
			literals = append(literals, literal)
		}
	}
	if next := c.equality(end); next > end {
		add(next, -1)
	}
	for _, operator := range []int{start - 1, start - 2} {
		if from := c.pathStart(operator - 1); c.equality(operator) == start && c.endsOperand(end) && c.startsOperand(from) {
			add(from, operator)
		}
	}
	if c.Is(end, ".", "?.") && c.Is(end+1, "equals", "Equals") && c.Is(end+2, "(") {
		add(end+3, c.Pair(end+2))
	}
	in := end
	if c.word(in, "not") || c.Is(in, "!") {
		in++
	}
	if c.word(in, "in") && !c.in(syntax.Shell, syntax.JavaScript) {
		if c.Is(in+1, "listOf", "setOf", "arrayOf") {
			in++
		}
		literals = append(literals, c.elements(in+1)...)
	}
	if c.Pair(start-1) == end && c.Is(start-1, "(") {
		switch {
		case c.Is(start-2, "equals", "Equals") && c.Is(start-3, ".") && c.isValue(start-4):
			literals = append(literals, start-4)
		case c.Is(start-2, "includes", "contains") && c.Is(start-3, ".") && c.Is(start-4, "]"):
			literals = append(literals, c.elements(c.Pair(start-4))...)
		}
	}
	return literals
}

// elements returns the literals that are whole elements of a bracketed list.
func (c code) elements(open int) []int {
	if !c.Is(open, "(", "[", "{") {
		return nil
	}
	var literals []int
	for i := open + 1; i < c.Pair(open); i = c.Skip(i) {
		if i == open+1 || c.Is(i-1, ",") {
			if literal, next := c.literalAt(i); literal >= 0 && (next == c.Pair(open) || c.Is(next, ",")) {
				literals = append(literals, literal)
			}
		}
	}
	return literals
}

// cases returns the labels of a switch, match or when on the operand from start up to end.
func (c code) cases(start, end int) []int {
	if c.Is(start-1, "(") && c.Pair(start-1) == end {
		start, end = start-1, end+1
	}
	if c.Kind(end) == syntax.Newline {
		end++
	}
	var literals []int
	switch {
	case c.in(syntax.Python) && c.Is(start-1, "match") && c.Is(end, ":"):
		for _, branch := range c.StatementAt(start).Body {
			labels, _ := c.labels(branch.Start + 1)
			literals = append(literals, labels...)
		}
	case c.Is(end, "{") && (c.Is(start-1, "switch", "match", "when") || c.in(syntax.Go) && c.Is(start-1, ";") && c.StatementAt(start).Keyword == "switch"):
		for i := end + 1; i < c.Pair(end); {
			labels, next := c.labels(i)
			if c.Is(i-1, "case") || c.Is(next, "=>", "->") && c.in(syntax.Rust, syntax.Kotlin) {
				literals = append(literals, labels...)
			}
			i = max(next, c.Skip(i))
		}
	}
	return literals
}

// labels returns a run of alternatives such as "a", "b" or "a" | "b", and the token after it.
func (c code) labels(i int) (literals []int, next int) {
	separator := ","
	if c.in(syntax.Python, syntax.Rust) {
		separator = "|"
	}
	for ; c.isValue(i) && (c.Is(i+1, separator) || c.endsOperand(i+1)); i += 2 {
		if literals = append(literals, i); !c.Is(i+1, separator) {
			return literals, i + 1
		}
	}
	return literals, i
}
