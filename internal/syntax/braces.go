package syntax

// maxSignature bounds the tokens between a function's parameters and its body.
const maxSignature = 40

// byBraces reads the statements from one token up to another into a parent's body.
func (w *window) byBraces(parent *Statement, i, end, depth int) {
	for i < end {
		if w.separates(i) {
			i++
			continue
		}
		if i+2 < end && w.isLoopLabel(i) {
			i += 2
		}
		st := w.braceStatement(parent, i, end, depth)
		parent.Body = append(parent.Body, st)
		i = st.end
	}
}

func (w *window) separates(i int) bool { return w.Kind(i) == newlineToken || w.Is(i, ";") }

func (w *window) isLoopLabel(i int) bool {
	return w.Is(i+1, ":") && w.Kind(i) == nameToken && !w.Is(i, "default") &&
		w.Is(i+2, "for", "while", "do", "switch", "select")
}

func (w *window) braceStatement(parent *Statement, start, end, depth int) *Statement {
	st := w.newStatement(parent, start)
	body := w.controlBody(st, end)
	if body < 0 {
		body = w.declarationBody(st, end)
	}
	st.end = st.head
	switch {
	case depth >= maxDepth:
		st.end = max(st.end, w.Skip(body))
		return st
	case body < 0 || body >= end:
	case w.Is(body, "{") && w.Pair(body) > body:
		w.byBraces(st, body+1, w.Pair(body), depth+1)
		st.end = w.Pair(body) + 1
	case !w.separates(body):
		w.bareBody(st, body, end, depth+1)
	}
	w.findClosures(st, depth)
	return st
}

// bareBody reads a body with no braces. That is one statement, or an if with its further
// branches, since an else belongs to the nearest if.
func (w *window) bareBody(st *Statement, i, end, depth int) {
	for more := true; more; {
		inner := w.braceStatement(st, i, end, depth)
		st.Body = append(st.Body, inner)
		st.end = inner.end
		i = inner.end
		for i < end && w.separates(i) {
			i++
		}
		more = i < end && w.Is(i, "else") && (inner.Keyword == "if" || inner.Keyword == "elif")
	}
}

// controlBody sets the head of an if, a loop or their like, and returns where its body starts, or -1.
func (w *window) controlBody(st *Statement, end int) int {
	i := st.first + 1
	if st.Keyword == "elif" || w.Is(i, "await") {
		i++
	}
	switch st.Keyword {
	case "else", "do", "finally":
	case "if", "elif", "for", "foreach", "while", "switch", "select", "try", "catch":
		if w.forms().bareHeaders {
			return w.bareHead(st, i, end)
		}
		if w.Is(i, "(") {
			i = w.Skip(i)
		} else if !w.Is(i, "{") && w.Kind(i) != newlineToken {
			return -1
		}
	default:
		return -1
	}
	st.head = min(i, end)
	if w.Kind(i) == newlineToken {
		i++
	}
	return i
}

// bareHead finds the body after a condition with no parentheses, which in Go may hold composite literals.
func (w *window) bareHead(st *Statement, i, end int) int {
	for ; i < end && w.Kind(i) != newlineToken; i = w.Skip(i) {
		next := w.Skip(i)
		endsStatement := next >= end || w.Kind(next) == newlineToken || w.Is(next, "else")
		if w.Is(i, "{") && (endsStatement || w.Language == Rust) {
			st.head = i
			return i
		}
	}
	st.head = min(i, end)
	return end
}

// declarationBody sets the head of any other statement, and returns its opening
// brace if it is a function, a class or a block, or -1.
func (w *window) declarationBody(st *Statement, end int) int {
	if w.forms().directives && w.Is(st.first, "#") {
		st.head = w.directiveEnd(st.first, end)
		return -1
	}
	isLabel := st.Keyword == "case" || st.Keyword == "default"
	isMacro := w.Language == Rust && w.Is(st.first+1, "!")
	endsAtBrace := isMacro || w.isMatchKeyword(st.first)
	// Once it is clear that the statement is an expression, a brace in it opens a literal.
	isExpression := isJump(st.Keyword) || w.Is(st.first, "import", "use", "let", "var", "go", "defer") ||
		(w.Is(st.first, "const") && w.Language != C && w.Language != Rust) // there it may start a function
	declaresType := false
	name := -1
	i := st.first
	for ; i < end && !w.separates(i); i = w.Skip(i) {
		switch {
		case w.Kind(i) == nameToken:
			isExpression = isExpression || w.isMatchKeyword(i)
			declaresType = declaresType ||
				w.Is(i, "class", "interface", "namespace", "impl", "mod", "trait", "object", "static", "extern")
		case isLabel && w.Is(i, ":"), endsAtBrace && w.Is(i, "{"):
			st.head = min(w.Skip(i), end)
			return -1
		case w.Is(i, "=", ":=", "=>", "+=", "?"):
			isExpression = true
		case w.Is(i, "(") && (name < 0 || w.Is(name-1, "@")):
			name = w.nameBefore(i)
		case w.Is(i, "{") && !isExpression && w.opensBody(st, i, name >= 0 || declaresType):
			st.head = i
			if name >= 0 && !w.Is(name-1, "@", "class") {
				st.IsFunction = true
				st.name = name
			}
			return i
		}
	}
	st.head = min(i, end)
	return -1
}

func (w *window) isMatchKeyword(i int) bool {
	keyword := w.forms().matchKeyword
	return keyword != "" && w.Is(i, keyword)
}

// opensBody tells the brace of a declaration's body from that of a type or a literal.
func (w *window) opensBody(st *Statement, brace int, declared bool) bool {
	switch {
	case w.Pair(brace) < brace || w.Tokens[brace].Is(Part):
		return false
	case brace == st.first:
		return true
	case w.Language == Go:
		return w.Is(st.first, "func") && declared && !w.Is(brace-1, "interface", "struct")
	}
	return declared && !w.Is(brace-1, ":", "<", "|", "&", ",", "extends")
}

// nameBefore returns the name that a list of parameters follows, or -1. Type parameters may stand between them.
func (w *window) nameBefore(paren int) int {
	i := paren - 1
	if w.Is(i, "]") && w.Language == Go {
		i = w.Pair(i) - 1
	} else if w.Is(i, ">") {
		i = w.openingAngle(i) - 1
	}
	if w.Kind(i) != nameToken || w.Is(i, "func", "function", "async", "pub") {
		return -1
	}
	return i
}

// openingAngle returns the "<" that a ">" closes, or -1.
func (w *window) openingAngle(closer int) int {
	open := 0
	for i := closer; i > closer-maxSignature; i-- {
		if w.Is(i, ">") {
			open++
		} else if w.Is(i, "<") {
			open--
		}
		if open == 0 {
			return i
		}
	}
	return -1
}
