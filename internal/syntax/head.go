package syntax

import "slices"

// Parts returns the statement's own expressions, without its keyword. There is
// one, unless semicolons divide a header as in "for i := 0; i < n; i++". One
// that is left out is Missing. The first call parses the statement.
func (st *Statement) Parts() []*Node {
	if st.parts != nil || st.Parent == nil {
		return st.parts
	}
	p := st.parser(st.header())
	p.inSignature = st.IsFunction
	switch {
	case st.isLiteral: // its signature is part of the expression that holds it
		st.parts = []*Node{p.missing()}
	case p.Language == YAML:
		st.parts = []*Node{p.yamlDocuments()}
	case p.Language == Shell:
		st.parts = []*Node{p.shellCommand()}
	case (st.Keyword == "for" || st.Keyword == "foreach") && p.find(";") == p.end:
		st.parts = []*Node{p.loopHeader()}
	case st.Keyword == "case":
		st.parts = []*Node{p.caseHeader()}
	default:
		for more := true; more; more = p.accept(";") {
			st.parts = append(st.parts, p.upTo(p.find(";"), p.sequence))
		}
	}
	return st.parts
}

// Expression returns the last of the [Statement.Parts]: the condition of an if,
// the subject of a switch, what is returned, or all of a simple statement.
func (st *Statement) Expression() *Node {
	parts := st.Parts()
	return parts[len(parts)-1]
}

// header returns the statement's own tokens, without its keyword and the parentheses that go with that.
func (st *Statement) header() (from, to int) {
	w := st.window
	if st.Keyword == "" || w.Language == Shell {
		return st.first, st.head
	}
	from = st.first + 1
	if w.Is(st.first, "async") || w.Is(from, "if") || (st.Keyword == "for" && w.Is(from, "await")) {
		from++
	}
	if !w.forms().bareHeaders && w.Is(from, "(") && w.Skip(from) == st.head && w.Pair(from) > from {
		return from + 1, st.head - 1
	}
	return min(from, st.head), st.head
}

// loopHeader parses the "targets in collection" of a loop, or else its condition.
func (p *parser) loopHeader() *Node {
	first := p.at
	mark := p.find("in", "of", ":")
	if p.Language == Go {
		mark = p.find("range")
	}
	if mark == p.end {
		return p.sequence()
	}
	targets := p.upTo(p.findBetween(first, mark, "=", ":="), p.sequence)
	p.at = mark + 1
	return p.node(first, Node{Form: Iteration, Left: targets, Right: p.sequence()})
}

// IsEndless reports whether a loop leaves out its condition, as "for {" and "for (;;)" do.
func (st *Statement) IsEndless() bool {
	parts := st.Parts()
	return st.Keyword == "for" && parts[len(parts)/2].Is(Missing)
}

// caseHeader parses the labels of a case. Java's "labels -> result" gives an Entry.
func (p *parser) caseHeader() *Node {
	if p.Language == Java && p.find("->") < p.end {
		first := p.at
		return p.joined(first, p.repeat(p.arm))
	}
	if p.Is(p.end-1, ":") {
		p.end--
	}
	return p.sequence()
}

// A Case is one branch of a switch statement.
type Case struct {
	Labels []*Node // none for the default
	Guard  *Node   // the "if" that may follow the labels, or nil
	Body   []*Statement
	// FallsThrough says that the next case runs when the end of this one's body is reached.
	FallsThrough bool
	// EndsAtBreak says that a break leaves the switch, and not the loop around it.
	EndsAtBreak bool
}

// IsDefault reports whether the case is taken when no other is.
func (c Case) IsDefault() bool { return len(c.Labels) == 0 }

// Cases returns the branches of a switch, select or match, in the order in which they are tried.
func (st *Statement) Cases() []Case {
	w := st.window
	var cases []Case
	for _, inner := range st.Body {
		if inner.Keyword == "case" || inner.Keyword == "default" {
			cases = append(cases, inner.asCase())
		} else if len(cases) > 0 {
			last := &cases[len(cases)-1]
			last.Body = append(last.Body, inner)
			last.FallsThrough = w.forms().fallsThrough || w.Is(inner.first, "fallthrough")
		}
	}
	// Go tries its default last wherever it stands. Elsewhere its place matters for falling through.
	i := slices.IndexFunc(cases, Case.IsDefault)
	if i >= 0 && w.Language == Go {
		fallback := cases[i]
		cases = append(slices.Delete(cases, i, i+1), fallback)
	}
	return cases
}

func (st *Statement) asCase() Case {
	c := Case{
		Body:         slices.Clip(st.Body),
		FallsThrough: st.window.forms().fallsThrough,
		EndsAtBreak:  !st.window.indents(),
	}
	labels := st.Expression()
	if labels.Is(Sequence) && len(labels.Items()) > 0 && labels.Items()[0].Is(Entry) {
		labels = labels.Items()[0]
	}
	if labels.Is(Entry) {
		labels = labels.Left
	}
	if labels.Is(Conditional) && labels.Right.Is(Missing) {
		c.Guard = labels.Test
		labels = labels.Left
	}
	isWildcard := labels.IsNamed("_") && c.Guard == nil
	if st.Keyword == "case" && !isWildcard {
		c.Labels = labels.alternatives()
	}
	return c
}

// alternatives splits the labels of a case or an arm, as in `"a", "b"` or `"a" | "b"`.
func (n *Node) alternatives() []*Node {
	if n.Is(Binary) && n.Op == Union {
		return append(n.Left.alternatives(), n.Right)
	}
	return slices.Clip(n.Listed())
}

// Listed returns the expressions that commas separate, as in "return a, b", or else the node alone.
func (n *Node) Listed() []*Node {
	if n.Is(List) && n.bracket == 0 && len(n.Items()) > 0 {
		return n.Items()
	}
	return []*Node{n}
}

// Unset returns the variables that the statement declares with no value, as "let a, b" does.
func (st *Statement) Unset() []*Node {
	keyword := st.first
	if st.window.Is(keyword, "export") {
		keyword++
	}
	if st.window.indents() || !st.window.Is(keyword, "const", "let", "var") {
		return nil
	}
	return st.Expression().appendUnset(nil)
}

func (n *Node) appendUnset(names []*Node) []*Node {
	switch {
	case n.Is(Identifier):
		return append(names, n)
	case n.Is(Typed):
		return n.Left.appendUnset(names)
	case n.Is(List), n.Is(Sequence) && n.bracket == '(':
		for _, item := range n.Items() {
			names = item.appendUnset(names)
		}
	}
	return names
}

// OnlyDeclares reports whether the statement's own tokens name things without
// using them: an import, a list of exports, a type, a signature, the header of
// a class, or a member that gets no value.
func (st *Statement) OnlyDeclares() bool {
	w := st.window
	has := func(texts ...string) bool { return w.findBetween(st.first, st.head, texts...) < st.head }
	first := st.first
	if w.Is(first, "export") {
		first++
		exportsNames := w.Is(first, "default") && (st.head == first+2 || w.Is(first+1, "{")) && len(st.closures) == 0
		if exportsNames || w.Is(first, "{", "*", "=") {
			return true
		}
	}
	switch {
	case w.Is(first, "module", "exports") && w.Is(first+1, ".") && !has("=>", "("),
		w.Language == Python && w.Is(first, "import", "from", "global", "nonlocal"),
		w.Language == Go && w.Is(first, "import", "type"),
		w.Is(first, "import", "type", "declare") && (w.Kind(first+1) == nameToken || w.Is(first+1, "{", "*")):
		return len(st.closures) == 0
	case w.Is(first, "func", "function", "async") && w.Kind(first+1) == nameToken && w.Language != Python:
		return !has("=")
	}
	return st.isClass() || (st.Parent.isClass() && !has("="))
}

func (st *Statement) isClass() bool {
	if st.IsFunction || st.end == st.head || st.window.Language == Go {
		return false
	}
	// Up to three words may come first, as in "export default abstract class".
	end := min(st.head, st.first+4)
	return st.window.findBetween(st.first, end, "class", "interface") < end
}
