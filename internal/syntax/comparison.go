package syntax

// A Comparison asks whether a subject equals any of some candidates.
type Comparison struct {
	Subject    *Node
	Candidates []*Node
	Negated    bool
}

// Comparison returns the one that a node makes: a == b, a.equals(b), a in (b, c),
// [b, c].includes(a), or the negation of one of these.
func (n *Node) Comparison() (comparison Comparison, ok bool) {
	switch {
	case n.Is(Binary) && (n.Op == Equal || n.Op == NotEqual):
		return Comparison{Subject: n.Left, Candidates: []*Node{n.Right}, Negated: n.Op == NotEqual}, true
	case n.Is(Binary) && (n.Op == In || n.Op == NotIn) && n.language() != JavaScript: // there it asks for a key
		elements, ok := n.Right.Elements()
		return Comparison{Subject: n.Left, Candidates: elements, Negated: n.Op == NotIn}, ok
	case !n.Is(Call) || !n.Left.Is(Member):
	case n.Callee().IsNamed("equals", "Equals") && len(n.Items()) == 1:
		return Comparison{Subject: n.Left.Left, Candidates: n.Items()}, true
	case n.Callee().IsNamed("includes", "contains") && len(n.Items()) == 1:
		elements, ok := n.Left.Left.Elements()
		return Comparison{Subject: n.Items()[0], Candidates: elements}, ok
	}
	return Comparison{}, false
}

// Elements returns those of a list, a tuple or a set that is written out.
func (n *Node) Elements() (elements []*Node, ok bool) {
	switch {
	case n.Is(List, Mapping), n.Callee().IsNamed("listOf", "setOf", "arrayOf"):
		return n.Items(), true
	case n.Is(Group) && n.language() == SQL:
		return []*Node{n.Left}, true
	case n.Is(Group, Cast):
		return n.Left.Elements()
	}
	return nil, false
}

// ComparedWith returns all that an expression is compared with, the labels of a switch on it included.
func (n *Node) ComparedWith() []*Node {
	n = n.outermost()
	switch {
	case n.Parent == nil && n.Statement.Keyword == "switch" && n == n.Statement.Expression():
		var labels []*Node
		for _, c := range n.Statement.whole().Cases() {
			labels = append(labels, c.Labels...)
		}
		return labels
	case n.isLeftOf(Switch):
		var labels []*Node
		for _, arm := range n.Parent.Items() {
			if arm.Is(Entry) {
				labels = append(labels, arm.Left.alternatives()...)
			}
		}
		return labels
	}
	holder := n.Parent
	if n.isLeftOf(Member) {
		holder = holder.Parent
	}
	comparison, ok := holder.Comparison()
	switch {
	case !ok:
		return nil
	case comparison.Subject == n:
		return comparison.Candidates
	case len(comparison.Candidates) == 1 && comparison.Candidates[0] == n:
		return []*Node{comparison.Subject}
	}
	return nil
}

// outermost widens an expression to the wrappers around it, and to a fallback in parentheses: (name or "").
func (n *Node) outermost() *Node {
	for n.Parent != nil {
		parent := n.Parent
		hasFallback := n.isLeftOf(Binary) && parent.Op == Or && parent.Right.Is(Literal) && parent.Parent.Is(Group)
		switch {
		case parent.wrapped() == n && parent.isLeftOf(Call) && parent.Is(Member):
			n = parent.Parent
		case parent.wrapped() == n, hasFallback:
			n = parent
		default:
			return n
		}
	}
	return n
}
