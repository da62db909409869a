package syntax

import "bytes"

// operand parses what a path starts with. If nothing does, it returns a Missing node.
func (p *parser) operand() *Node {
	if p.done() {
		return p.missing()
	}
	function := p.functionLiteral()
	if function != nil {
		return function
	}
	switch p.kind() {
	case stringToken:
		if p.Token(p.at).Is(Part) {
			return p.template()
		}
	case nameToken:
		return p.nameOrKeyword()
	case operatorToken:
		return p.marked()
	}
	return p.leaf()
}

// leaf parses a name, a number or a string.
func (p *parser) leaf() *Node {
	n := p.word()
	switch {
	case n.IsNamed("true", "false", "True", "False"):
		n.Form = Boolean
	case n.IsNamed("None", "nil", "null", "undefined"):
		n.Form = Null
	}
	return n
}

// word is leaf for a place where a keyword is a name like any other, as after a dot.
func (p *parser) word() *Node {
	token := p.Token(p.at)
	var form Form
	switch kind := p.kind(); {
	case kind == nameToken:
		form = Identifier
	case kind == numberToken:
		form = Numeral
	case kind != stringToken:
		return p.missing()
	case token.Is(Part | Pattern):
		form = Fragment
	case p.Language == SQL && !bytes.HasPrefix(p.Text(p.at), []byte("'")):
		form = Identifier
	default:
		form = Literal
	}
	p.at++
	return p.node(p.at-1, Node{Form: form, from: int32(p.at - 1)})
}

func (p *parser) template() *Node {
	end := p.at + 1
	for p.Token(end).Is(Part) && p.Pair(end) > end {
		end = p.Skip(end) + 1
	}
	return p.deferred(Template, end, func(p *parser, _ *Node) []*Node {
		return p.repeat(func() *Node {
			if p.Pair(p.at) > p.at {
				return p.hole()
			}
			return p.leaf()
		})
	})
}

// hole parses the brackets around code in a string or in JSX. It enters them, as they hold one expression.
func (p *parser) hole() *Node {
	first := p.at
	p.at++
	inner := p.deferred(Sequence, p.Pair(first), (*parser).sequenceItems)
	p.at = min(p.Skip(first), p.end)
	return p.node(first, Node{Form: Group, Left: inner})
}

func (p *parser) nameOrKeyword() *Node {
	match := p.forms().matchKeyword
	switch {
	case match != "" && p.sees(match):
		return p.switchExpression()
	case p.sees("if") && (p.Language == Kotlin || p.Language == Rust):
		return p.ifExpression()
	case p.Language == Go && p.sees("map") && p.seesAhead(1, "["):
		return p.goType()
	}
	return p.leaf()
}

// marked parses an operand that starts with a bracket or another mark.
func (p *parser) marked() *Node {
	first := p.at
	switch {
	case p.opens("("):
		return p.parenthesized()
	case p.opens("[") && p.Language == Go:
		return p.goType()
	case p.opens("["):
		return p.bracketed(first, List, nil)
	case p.opens("{"):
		return p.bracketed(first, Mapping, nil)
	case p.sees("<") && p.Token(p.at).Is(Tag):
		return p.element()
	case p.sees("<") && p.Language == JavaScript: // the cast in "<T>x", or the parameters in "<T>(x: T) => x"
		p.at = p.findBetween(p.at, min(p.end, p.at+maxSignature), ">")
		if p.accept(">") && !p.sees("<") {
			return p.operand()
		}
	case p.sees("#") && p.forms().directives:
		return p.directive()
	case p.sees("@", "$", ":") && p.kindAhead(1) == nameToken && p.touches(p.at):
		isSymbol := p.sees(":")
		if isSymbol && p.Language != Ruby {
			break
		}
		p.at++
		name := p.word()
		if isSymbol {
			name.Form = Symbol
		}
		return name
	}
	return p.missing()
}

// parenthesized tells "(a)" from the lists "(a, b)", "(a,)" and "()".
func (p *parser) parenthesized() *Node {
	first := p.at
	closer := p.Pair(first)
	isList := closer == first+1 || p.findBetween(first+1, closer, ",") < closer
	if isList || p.depth >= maxDepth/2 {
		return p.bracketed(first, List, nil)
	}
	p.at++
	inner := p.upTo(closer, func() *Node {
		return p.joined(first+1, p.repeat(func() *Node { return p.item(nil) }))
	})
	p.at++
	if p.Language == C && p.kind() == stringToken { // (const char *) "text"
		return p.node(first, Node{Form: Cast, Left: p.operand(), Right: inner})
	}
	return p.node(first, Node{Form: Group, Left: inner})
}

// bracketed moves past a pair of brackets, whose content becomes the items of the node.
func (p *parser) bracketed(first int, form Form, left *Node) *Node {
	return p.enclosed(first, form, left, p.Skip(p.at))
}

// enclosed is bracketed for any two marks, given the token after the second.
func (p *parser) enclosed(first int, form Form, left *Node, end int) *Node {
	open := p.at
	p.at = end
	return p.node(first, Node{
		Form:      form,
		Left:      left,
		bracket:   p.Text(open)[0],
		readItems: (*parser).bracketItems,
		from:      int32(open + 1),
		to:        int32(p.at - 1),
	})
}

// ifExpression parses Kotlin's "if (a) b else c" and Rust's "if a { b } else { c }".
func (p *parser) ifExpression() *Node {
	first := p.at
	p.at++
	test := p.subject()
	chosen := p.value()
	return p.node(first, Node{Form: Conditional, Test: test, Left: chosen, Right: p.otherwise("else")})
}

// subject parses what stands between a keyword such as "match" and its body.
func (p *parser) subject() *Node {
	switch {
	case p.depth >= maxDepth/2:
	case p.forms().bareHeaders:
		limit := min(p.end, p.at+maxHeader)
		return p.upTo(p.findBetween(p.at, limit, "{"), p.sequence)
	case p.opens("("):
		return p.parenthesized()
	}
	return p.missing()
}

func (p *parser) switchExpression() *Node {
	first := p.at
	p.at++
	subject := p.subject()
	if !p.opens("{") {
		return subject
	}
	n := p.bracketed(first, Switch, subject)
	n.readItems = func(p *parser, _ *Node) []*Node { return p.repeat(p.arm) }
	return n
}

// arm parses the labels and the result of one arm of a Switch.
func (p *parser) arm() *Node {
	p.accept("case")
	if p.kind() == newlineToken || p.sees(",", ";") {
		return p.missing()
	}
	first := p.at
	mark := first
	for mark < p.end && !p.separates(mark) && !p.Is(mark, "=>", "->", ":") {
		mark = p.Skip(mark)
	}
	labels := p.upTo(mark, p.sequence)
	if labels.Form == Missing || !p.accept("=>", "->", ":") {
		return labels
	}
	if p.sees("case", "default") {
		return p.node(first, Node{Form: Entry, Left: labels, Right: p.missing()})
	}
	return p.node(first, Node{Form: Entry, Left: labels, Right: p.value()})
}

// element parses JSX from its first "<" up to the tag that closes it.
func (p *parser) element() *Node {
	end := p.at
	for open := 0; end < p.end; {
		isTag := p.Token(end).Is(Tag)
		if isTag && p.Is(end, "<") && !p.Is(end+1, "/") {
			open++
		}
		if isTag && p.Is(end, "/") {
			open--
		}
		closed := isTag && open <= 0 && p.Is(end, ">")
		end = p.Skip(end)
		if closed {
			break
		}
	}
	return p.deferred(Element, end, func(p *parser, _ *Node) []*Node { return p.repeat(p.elementItem) })
}

// elementItem parses an attribute, the code between braces, or the name of a tag.
func (p *parser) elementItem() *Node {
	first := p.at
	if p.kind() != nameToken || !p.seesAhead(1, "=") {
		return p.attributeValue()
	}
	name := p.word()
	p.at++
	return p.node(first, Node{Form: Entry, Left: name, Right: p.attributeValue()})
}

func (p *parser) attributeValue() *Node {
	if p.opens("{") {
		return p.hole()
	}
	return p.leaf()
}

// directive parses a line for the preprocessor. A "#define" is an assignment.
func (p *parser) directive() *Node {
	first := p.at
	end := p.directiveEnd(first, p.end)
	p.at++
	if !p.sees("define") || p.at+2 >= end || p.depth >= maxDepth/2 {
		return p.deferred(Sequence, end, (*parser).sequenceItems)
	}
	p.at++
	name := p.word()
	if name.Form == Missing || (p.sees("(") && p.touches(p.at-1)) {
		p.at = first + 1
		return p.deferred(Sequence, end, (*parser).sequenceItems)
	}
	return p.node(first, Node{Form: Assign, Left: name, Right: p.upTo(end, p.sequence)})
}

// directiveEnd returns the first token after a line for the preprocessor, which a backslash can continue.
func (w *window) directiveEnd(start, limit int) int {
	end := start + 1
	for ; end < limit; end = w.Skip(end) {
		gap := w.text[w.Token(end-1).End:max(w.Token(end-1).End, w.Token(end).Start)]
		lineEnd := bytes.IndexAny(gap, "\r\n")
		if lineEnd >= 0 && !bytes.HasSuffix(gap[:lineEnd], []byte(`\`)) {
			break
		}
	}
	return min(end, limit)
}

// goType parses the type of a map, a slice or an array.
func (p *parser) goType() *Node {
	end := p.at
	for afterName := false; end < p.end; end = p.Skip(end) {
		isBody := p.Is(end, "{") && p.Is(end-1, "interface", "struct")
		isName := p.Kind(end) == nameToken && !afterName
		if !isBody && !isName && !p.Is(end, "[", "*", ".") {
			break
		}
		afterName = isName && !p.Is(end, "chan")
	}
	return p.deferred(Type, end, (*parser).flatItems)
}
