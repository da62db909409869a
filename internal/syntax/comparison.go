package syntax

import "sort"

// A Comparison asks whether a subject equals any of some candidates.
type Comparison struct {
	Subject    *Node
	Candidates []*Node
	Negated    bool
	// AnyCase says that letter case makes no difference, as for strings.EqualFold.
	AnyCase bool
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
	case n.Is(Call):
		return n.comparingCall()
	}
	return Comparison{}, false
}

// comparingCall is Comparison for a call.
func (n *Node) comparingCall() (comparison Comparison, ok bool) {
	callee := n.Callee()
	isEquality := callee.IsNamed("equals", "Equals", "Equal", "assertEqual", "assertEquals", "strictEqual")
	comparison.AnyCase = callee.IsNamed("EqualFold", "equalsIgnoreCase")
	var operands []*Node
	if n.Left.Is(Member) {
		operands = append(operands, n.Left.Left)
	}
	switch {
	case isEquality || comparison.AnyCase:
		operands = append(operands, n.Items()...)
		// The last two are compared, as in a.equals(b), Objects.equals(a, b) and assert.Equal(t, a, b).
		if len(operands) < 2 || len(n.Items()) == 0 || (len(n.Items()) > 2 && !callee.IsNamed("Equal")) {
			return Comparison{}, false
		}
		comparison.Subject = operands[len(operands)-2]
		comparison.Candidates = operands[len(operands)-1:]
		return comparison, true
	case len(operands) == 0:
	case callee.IsNamed("includes", "include", "contains", "Contains", "has") && len(n.Items()) == 1:
		elements, ok := operands[0].Elements()
		return Comparison{Subject: n.Items()[0], Candidates: elements}, ok
	case callee.IsNamed("Contains") && len(n.Items()) == 2: // slices.Contains(list, a)
		elements, ok := n.Items()[0].Elements()
		return Comparison{Subject: n.Items()[1], Candidates: elements}, ok
	case callee.IsNamed("in_", "not_in", "notin_", "isin") && len(n.Items()) == 1:
		elements, ok := n.Items()[0].Elements()
		negated := callee.IsNamed("not_in", "notin_")
		return Comparison{Subject: operands[0], Candidates: elements, Negated: negated}, ok
	case callee.IsNamed("toBe", "toEqual") && len(n.Items()) == 1 && operands[0].Callee().IsNamed("expect"):
		expected := operands[0].Items()
		if len(expected) == 1 {
			return Comparison{Subject: expected[0], Candidates: n.Items()}, true
		}
	}
	return Comparison{}, false
}

// Elements returns those of a list, a tuple or a set that is written out.
func (n *Node) Elements() (elements []*Node, ok bool) {
	switch {
	case n.Is(List, Mapping), n.Callee().IsNamed("listOf", "setOf", "arrayOf", "of", "asList"):
		return n.Items(), true
	case n.Is(Composite) && n.Left.Is(Type) && n.Left.Text()[0] == '[': // Go's []string{"a"}
		return n.Items(), true
	case n.Callee().IsNamed("set", "frozenset", "Set") && len(n.Items()) == 1:
		return n.Items()[0].Elements()
	case n.Is(Group) && n.language() == SQL:
		return []*Node{n.Left}, true
	case n.wrapped() != nil: // as in Ruby's [a, b].freeze
		return n.wrapped().Elements()
	}
	return nil, false
}

// ComparedWith returns all that an expression is compared with, the labels of a switch on it included.
func (n *Node) ComparedWith() []*Node {
	n = n.outermost()
	switch {
	case n.language() == Ruby && n.isSubjectOfCase():
		return n.Statement.whenLabels()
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
	comparison, ok := n.ComparisonAround()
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

// ComparisonAround returns the comparison of which an expression may be an operand.
func (n *Node) ComparisonAround() (comparison Comparison, ok bool) {
	n = n.outermost()
	if n.isArgument(0, "expect") {
		n = n.Parent
	}
	if n.isLeftOf(Member) {
		n = n.Parent
	}
	return n.Parent.Comparison()
}

// isSubjectOfCase reports whether an expression ends a line of Ruby, and follows its "case".
func (n *Node) isSubjectOfCase() bool {
	w := n.window()
	return n.FollowsWord("case") && int(w.Token(n.Statement.head-1).End) == n.End
}

// whenLabels returns the labels of Ruby's "when" lines, which stand below or beside their "case".
func (st *Statement) whenLabels() []*Node {
	branches := st.Body
	if len(branches) == 0 {
		siblings := st.Parent.Body
		branches = siblings[sort.Search(len(siblings), func(i int) bool { return siblings[i].first > st.first }):]
	}
	var labels []*Node
	for _, branch := range branches {
		words := branch.Expression().Items()
		if len(words) < 2 || !words[0].IsNamed("when") {
			break
		}
		labels = append(labels, words[1].Listed()...)
	}
	return labels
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
