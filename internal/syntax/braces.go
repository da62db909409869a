package syntax

// maxSignature bounds the tokens between a function's parameters and its body.
const maxSignature = 40

// byBraces reads the statements from one token up to another into a parent's body.
func (s *Source) byBraces(parent *Statement, i, end, depth int) {
	for i < end {
		if s.separates(i) {
			i++
			continue
		}
		if s.Kind(i) == Name && s.Is(i+1, ":") && s.Is(i+2, "for", "while", "do", "switch", "select") && !s.Is(i, "default") && i+2 < end {
			i += 2 // a label
		}
		st := s.braceStatement(parent, i, end, depth)
		parent.Body = append(parent.Body, st)
		i = st.End
	}
}

func (s *Source) separates(i int) bool { return s.Kind(i) == Newline || s.Is(i, ";") }

func (s *Source) braceStatement(parent *Statement, start, end, depth int) *Statement {
	st := s.newStatement(parent, start)
	body := s.controlBody(st, end)
	if body < 0 {
		body = s.declarationBody(st, end)
	}
	st.End = st.Head
	switch {
	case depth >= maxDepth:
		st.End = max(st.End, s.Skip(body))
		return st
	case body < 0 || body >= end:
	case s.Is(body, "{") && s.Pair(body) > body:
		s.byBraces(st, body+1, s.Pair(body), depth+1)
		st.End = s.Pair(body) + 1
	case !s.separates(body):
		st.Body = []*Statement{s.braceStatement(st, body, end, depth+1)}
		st.End = st.Body[0].End
	}
	s.closures(st, depth)
	return st
}

// controlBody sets the Head of an if, a loop or their like, and returns where its body starts, or -1.
func (s *Source) controlBody(st *Statement, end int) int {
	i := st.Start + 1
	if st.Keyword == "elif" || s.Is(i, "await") {
		i++
	}
	switch st.Keyword {
	case "else", "do", "finally":
	case "if", "elif", "for", "foreach", "while", "switch", "select", "try", "catch":
		if s.Language == Go || s.Language == Rust {
			return s.bareHead(st, i, end)
		}
		if s.Is(i, "(") {
			i = s.Skip(i)
		} else if !s.Is(i, "{") && s.Kind(i) != Newline {
			return -1
		}
	default:
		return -1
	}
	st.Head = min(i, end)
	if s.Kind(i) == Newline {
		i++
	}
	return i
}

// bareHead finds the body after a condition with no parentheses, which may hold composite literals.
func (s *Source) bareHead(st *Statement, i, end int) int {
	for ; i < end && s.Kind(i) != Newline; i = s.Skip(i) {
		next := s.Skip(i)
		if s.Is(i, "{") && (s.Language == Rust || next >= end || s.Kind(next) == Newline || s.Is(next, "else")) {
			st.Head = i
			return i
		}
	}
	st.Head = min(i, end)
	return end
}

// declarationBody sets the Head of any other statement, and returns its opening
// brace if it is a function, a class or a block, or -1.
func (s *Source) declarationBody(st *Statement, end int) int {
	label := st.Keyword == "case" || st.Keyword == "default"
	expression := isJump(st.Keyword) || s.Is(st.Start, "import", "use", "const", "let", "var", "go", "defer")
	declares := false
	name := -1
	i := st.Start
	for ; i < end && !s.separates(i); i = s.Skip(i) {
		switch {
		case s.Kind(i) == Name:
			declares = declares || s.Is(i, "class", "interface", "namespace", "impl", "mod", "trait", "object", "static", "extern")
		case s.Is(i, ":") && label:
			st.Head = i + 1
			return -1
		case s.Is(i, "=", ":=", "=>", "+=", "?"):
			expression = true
		case s.Is(i, "(") && (name < 0 || s.Is(name-1, "@")):
			name = s.nameBefore(i)
		case s.Is(i, "{") && !expression && s.Pair(i) > i && !s.Tokens[i].Is(Part) && s.opensBody(st, i, name >= 0 || declares):
			st.Head = i
			if name >= 0 && !s.Is(name-1, "@", "class") {
				st.IsFunction, st.Name = true, name
			}
			return i
		}
	}
	st.Head = min(i, end)
	return -1
}

// opensBody tells the brace of a declaration's body from that of a type or a literal.
func (s *Source) opensBody(st *Statement, brace int, declared bool) bool {
	switch {
	case brace == st.Start:
		return true
	case s.Language == Go:
		return s.Is(st.Start, "func") && declared && !s.Is(brace-1, "interface", "struct")
	}
	return declared && !s.Is(brace-1, ":", "<", "|", "&", ",", "extends")
}

// nameBefore returns the name that a list of parameters follows, or -1.
func (s *Source) nameBefore(paren int) int {
	i := paren - 1
	if s.Is(i, "]") && s.Language == Go {
		i = s.Pair(i) - 1
	} else if s.Is(i, ">") {
		for depth := 0; i > paren-maxSignature; i-- {
			if s.Is(i, ">") {
				depth++
			} else if s.Is(i, "<") {
				if depth--; depth == 0 {
					i--
					break
				}
			}
		}
	}
	if s.Kind(i) != Name || s.Is(i, "func", "function", "async", "pub") {
		return -1
	}
	return i
}

// closures finds the function literals among a statement's own tokens.
func (s *Source) closures(st *Statement, depth int) {
	from := st.Start
	for i := from; i < st.Head; i++ {
		start, body := s.closureAt(i)
		if body < 0 || s.Pair(body) < body || s.Pair(body) >= st.Head {
			continue
		}
		fn := &Statement{Start: max(start, from), Head: body, End: s.Pair(body) + 1, Parent: st, IsFunction: true, Name: -1}
		if s.Is(start-1, "async") {
			start--
		}
		switch {
		case s.Is(start-1, "=", ":=", ":") && s.Kind(start-2) == Name:
			fn.Name = start - 2
		case s.Is(i, "("):
			fn.Name = s.nameBefore(i)
		}
		s.byBraces(fn, body+1, fn.End-1, depth+1)
		st.Closures = append(st.Closures, fn)
		i, from = fn.End-1, fn.End
	}
}

// closureAt returns the start and the opening brace of a function literal that
// a token announces, or a brace of -1.
func (s *Source) closureAt(i int) (start, body int) {
	switch {
	case s.Kind(i) != Operator:
	case s.Is(i, "=>", "->") && s.Is(i+1, "{"):
		return i - 1, i + 1
	case !s.Is(i, "(") || s.Pair(i) < i:
	case s.Language == Go && s.Is(i-1, "func") && !s.Is(i-2, "]"):
		return i - 1, s.bodyAfter(s.Skip(i))
	case s.Language == Go || s.Language == Rust:
	case s.Is(s.Skip(i), "=>", "->", "{") || s.Language == JavaScript && s.Is(s.Skip(i), ":") && !s.Is(i-2, "?", ".", "case"):
		if start = i; s.Kind(i-1) == Name && !s.Is(i-1, "return") {
			start--
		}
		if s.Is(start-1, "function") {
			start--
		}
		return start, s.bodyAfter(s.Skip(i))
	}
	return i, -1
}

// bodyAfter passes over a result type, and returns the brace that follows, or -1.
func (s *Source) bodyAfter(i int) int {
	for range maxSignature {
		switch {
		case s.Is(i, "{") && !s.Is(i-1, "interface", "struct", ":", "<"):
			return i
		case s.Is(i, "=>", "->") && !s.Is(i+1, "{"), s.Is(i, ",", ")", "]", "}", "="), s.separates(i), s.Kind(i) == None:
			return -1
		}
		i = s.Skip(i)
	}
	return -1
}
