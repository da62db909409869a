package syntax

// An openLine is a statement that the lines below it may still belong to.
type openLine struct {
	statement *Statement
	indent    int
}

// byIndentation makes each line the child of the nearest line above it that is indented less.
func (w *window) byIndentation(top *Statement) {
	open := []openLine{{statement: top, indent: -1}}
	for i := 0; i < len(w.Tokens); i++ {
		indent := w.indent(i)
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1].statement
		siblings := len(parent.Body)
		i = w.readLine(parent, i)
		// The last one governs the lines below, as "then" does in "if a; then".
		if len(parent.Body) > siblings && len(open) < maxDepth {
			open = append(open, openLine{statement: parent.Body[len(parent.Body)-1], indent: indent})
		}
	}
}

// readLine adds the statements of a line to a parent's body, and returns the token that ends the line.
func (w *window) readLine(parent *Statement, i int) int {
	for isFirst := true; i < len(w.Tokens) && w.Kind(i) != newlineToken; isFirst = false {
		st := w.lineStatement(parent, i)
		i = st.end
		if w.Is(i, ":", ";") {
			i++
		}
		if st.end == st.first {
			continue
		}
		parent.Body = append(parent.Body, st)
		for outer := parent; outer != nil && outer.end < st.end; outer = outer.Parent {
			outer.end = st.end
		}
		if isFirst && w.Is(st.end, ":") { // the rest of the line is its body, as in "if a: b; c"
			parent = st
		}
	}
	return i
}

// lineStatement reads up to a semicolon, the end of the line, or the colon of a compound statement.
func (w *window) lineStatement(parent *Statement, start int) *Statement {
	st := w.newStatement(parent, start)
	def := start
	if w.Is(def, "async") {
		def++
	}
	if w.Is(def, "def") && w.Kind(def+1) == nameToken {
		st.IsFunction = true
		st.name = def + 1
	}
	governs := st.IsFunction || (st.Keyword != "" && st.Keyword != "assert" && !isJump(st.Keyword))
	endsAtColon := governs && w.Language == Python
	end := start
	for end < len(w.Tokens) && w.Tokens[end].Kind != newlineToken {
		if w.Tokens[end].Kind == operatorToken && (w.Is(end, ";") || (endsAtColon && w.Is(end, ":"))) {
			break
		}
		end = w.Skip(end)
	}
	st.head = end
	st.end = end
	return st
}

// indent returns how many blanks stand before a token that starts a line.
func (w *window) indent(i int) int {
	start := int(w.Tokens[i].Start)
	at := start
	for at > 0 && (w.text[at-1] == ' ' || w.text[at-1] == '\t') {
		at--
	}
	return start - at
}

// indents reports whether indentation, and no brace, shows which statements belong together.
func (w *window) indents() bool { return w.Language.entry().grammar.indents }
