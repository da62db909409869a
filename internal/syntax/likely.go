package syntax

// LikelyValues returns the expressions that a name probably gets or is compared with,
// going by the habits of common libraries. They are less sure than [Node.DeclaredValues].
func (n *Node) LikelyValues() []*Node {
	var values []*Node
	if assignment, ok := n.Assignment(); ok {
		values = assignment.Value.Unwrap().heldValues()
	}
	switch {
	case n.Is(Literal) && n.isArgument(0, "add_argument", "option", "Option"): // a flag of a command
		return n.Parent.fieldOptions()
	case n.Is(Literal) && n.isArgument(0, "String", "getenv", "getString") && len(n.Parent.Items()) > 1:
		return n.Parent.Items()[1:2]
	case !n.Is(Identifier):
		return values
	case n.language() == SQL:
		return n.valuesAfterKeywords()
	case n.Statement.IsFunction && n.Statement.FunctionName() == n:
		return returnedValues(n.Statement.Body)
	}
	reading := n.Reading()
	if reading.Is(Call) && len(reading.Items()) == 1 { // a conversion or a builder, as in Size("s")
		values = append(values, reading.Items()[0])
	}
	for _, other := range reading.ComparedWith() {
		values = append(values, other.heldValues()...)
	}
	operand := reading.outermost()
	if operand.isArgument(0, "matches", "Equals", "strcmp") && len(operand.Parent.Items()) > 1 {
		values = append(values, operand.Parent.Items()[1].alternatives()...)
	}
	return append(values, reading.labelsAfter()...)
}

// heldValues returns what a list holds, or a wrapper such as useState("s") or Some("s").
func (n *Node) heldValues() []*Node {
	isWrapper := n.Callee().IsNamed("useState", "ref", "signal", "Some", "from", "Field", "Query", "mutableStateOf")
	if isWrapper && len(n.Items()) > 0 {
		return n.Items()[:1]
	}
	if _, ok := n.Elements(); !ok || n.Is(Mapping) {
		return nil
	}
	return n.choices()
}

// returnedValues returns what the statements of a function return.
func returnedValues(body []*Statement) []*Node {
	var values []*Node
	for _, st := range body {
		switch {
		case st.Keyword == "return":
			values = append(values, st.Expression().Outcomes()...)
		case !st.IsFunction:
			values = append(values, returnedValues(st.Body)...)
		}
	}
	return values
}

// FollowsWord reports whether the token before a node is one of the words.
func (n *Node) FollowsWord(words ...string) bool {
	return n.window().Is(n.window().At(n.Start)-1, words...)
}

// valuesAfterKeywords returns the default of a column of SQL, or the labels of a CASE on it.
func (n *Node) valuesAfterKeywords() []*Node {
	const mostWords = 60
	path := n.path()
	if !path.Parent.Is(Sequence) || path.position() < 0 {
		return nil
	}
	keywords := []string{"DEFAULT", "default"}
	if path.FollowsWord("CASE", "case") {
		keywords = []string{"WHEN", "when"}
	}
	following := path.Parent.Items()[path.position()+1:]
	var values []*Node
	for _, word := range following[:min(mostWords, len(following))] {
		first := word.Listed()[0]
		if first.FollowsWord(keywords...) {
			values = append(values, first)
		}
		if word.Is(List) || word.IsNamed("END", "end") { // a comma starts the next column
			break
		}
	}
	return values
}

// labelsAfter returns the labels of C#'s "a switch {...}" and of a shell's "case a in".
func (n *Node) labelsAfter() []*Node {
	w := n.window()
	var arms []*Node
	switch {
	case w.Language == Shell && n.Statement.Keyword == "case":
		for _, arm := range n.Statement.Body {
			arms = append(arms, arm.Expression())
		}
	case w.Language == CSharp:
		next := w.After(n.End)
		if w.Is(next, "switch") && w.nodeAt(next).isLeftOf(Composite) {
			arms = w.nodeAt(next).Parent.Items()
		}
	}
	var labels []*Node
	for _, arm := range arms {
		if arm.Is(Sequence) && len(arm.Items()) > 0 {
			arm = arm.Items()[0]
		}
		labels = append(labels, arm.alternatives()...)
	}
	return labels
}
