package syntax

// bracketItems parses what stands between the brackets of a node.
func (p *parser) bracketItems(holder *Node) []*Node {
	var items, parts []*Node
	first := p.at
	finishItem := func() {
		if len(parts) > 0 {
			items = append(items, p.joined(first, parts))
		}
		parts = nil
	}
	for !p.done() {
		if p.separates(p.at) || p.sees(",") {
			finishItem()
			p.at++
			first = p.at
			continue
		}
		before := p.at
		part := p.item(holder)
		switch {
		case p.at == before:
			p.at++
		case part.Form == Missing:
		case len(parts) == 0 && (p.done() || p.sees(",")): // most items have one part, and need no list of them
			items = append(items, part)
		default:
			parts = append(parts, part)
		}
	}
	finishItem()
	return items
}

// item parses one argument, element, entry or declaration.
// Its holder is the node with the brackets around it, or nil.
func (p *parser) item(holder *Node) *Node {
	first := p.at
	n := p.labelled(holder)
	n = p.assignmentTo(first, n, p.value)
	if p.Language == Python && n.Form != Missing && p.sees("for", "async") {
		return p.comprehension(first, n)
	}
	return n
}

// labelled parses an expression, and then the type or the value that it may be the label of.
func (p *parser) labelled(holder *Node) *Node {
	declares := p.skipModifiers()
	first := p.at
	var label *Node
	if p.kind() == nameToken && p.seesAhead(1, ":", "=") && p.Language != SQL && !p.seesLambda() {
		label = p.word() // a key may be a keyword, as in {new: 1}
	} else {
		label = p.expression(conditionalLevel)
	}
	if label.Form == Missing {
		return label
	}
	if p.sees("?") && p.seesAhead(1, ":") {
		p.at++
		declares = true
	}
	switch {
	case !declares && p.seesEntryMark(label, holder):
		p.at++
		if p.Language == Ruby && p.Is(p.at-1, "=>") && label.Is(Identifier) {
			label = p.node(first, Node{Form: Group, Left: label}) // a variable, as any other expression is there
		}
		return p.node(first, Node{Form: Entry, Left: label, Right: p.value()})
	case p.sees(":") && p.forms().annotates && !holder.Is(Index):
		p.at++
		declared := p.deferred(Type, p.typeEnd(p.at, p.nextBody()), (*parser).sequenceItems)
		return p.node(first, Node{Form: Typed, Left: label, Right: declared})
	}
	return label
}

// seesEntryMark reports whether the next token stands between a key and its value.
func (p *parser) seesEntryMark(key, holder *Node) bool {
	named := p.forms().namedArgument
	switch {
	case p.Language == Ruby:
		return p.sees("=>") || (p.sees(":") && p.touches(p.at-1))
	case p.Language == PHP && p.sees("=>"):
		return key.Is(Literal)
	case named != "" && p.sees(named) && key.Is(Identifier) && holder.Is(Call):
		return !p.inSignature
	case p.Language == TOML:
		return p.sees("=")
	case !p.sees(":") || holder.Is(Index):
		return false
	case key.Is(Literal):
		return true
	}
	// In these languages a name before a colon is a label, or the width of a field.
	hasBareKeys := !only(Java, C, CSharp, Kotlin, SQL).has(p.Language)
	return hasBareKeys && holder.Is(Mapping, Composite)
}

// skipModifiers moves past words such as "const", and reports whether there were any.
func (p *parser) skipModifiers() bool {
	first := p.at
	for p.seesModifier() {
		p.at++
	}
	return p.at > first
}

func (p *parser) seesModifier() bool {
	if !only(JavaScript, Kotlin, Rust, CSharp).has(p.Language) || p.kind() != nameToken {
		return false
	}
	if p.sees("const", "let", "var", "val") && p.seesAhead(1, "{", "[", "(") {
		return !p.touches(p.at) || p.sees("const", "let")
	}
	return p.kindAhead(1) == nameToken && !p.seesAhead(1, "in", "as", "is", "to") &&
		p.sees("const", "let", "var", "val", "mut", "export", "static", "readonly", "private", "protected", "public")
}

// nextBody returns the brace of the next function literal, or the end of the
// range. A type stops there, so that one that is misread hides no code.
func (p *parser) nextBody() int {
	closure := p.nextClosure()
	if closure == nil {
		return p.end
	}
	return closure.head
}

// typeEnd returns the token after the type that starts at one: the end of its item, an "=" or one of the stops.
func (w *window) typeEnd(start, limit int, stops ...string) int {
	open := 0 // angle brackets
	for i := start; i < limit; i = w.Skip(i) {
		switch {
		case w.Is(i, "<"):
			open++
		case w.Is(i, ">"):
			open--
		case w.separates(i), w.Is(i, "="), open <= 0 && (w.Is(i, ",") || w.Is(i, stops...)):
			return i
		}
	}
	return limit
}

// comprehension parses the "for x in xs if condition" that follows an element.
func (p *parser) comprehension(first int, element *Node) *Node {
	var clauses []*Node
	for {
		p.accept("async")
		start := p.at
		switch {
		case p.accept("if"):
			clauses = append(clauses, p.expression(orLevel))
		case p.accept("for"):
			targets := p.commaSeparated(func() *Node { return p.expression(bitLevel) })
			p.accept("in")
			collection := p.expression(orLevel)
			clauses = append(clauses, p.node(start, Node{Form: Iteration, Left: targets, Right: collection}))
		default:
			return p.node(first, Node{Form: Comprehension, Left: element, items: clauses})
		}
	}
}

// goDeclaration parses what follows "var" or "const".
func (p *parser) goDeclaration() *Node {
	if !p.opens("(") {
		return p.goSpecification()
	}
	group := p.bracketed(p.at, Sequence, nil)
	group.readItems = func(p *parser, _ *Node) []*Node { return p.repeat(p.goSpecification) }
	return group
}

// goSpecification parses "a, b Type = x, y".
func (p *parser) goSpecification() *Node {
	first := p.at
	names := p.commaSeparated(p.word)
	if names.Form == Missing {
		return names
	}
	end := p.typeEnd(p.at, p.end)
	if end > p.at {
		names = p.node(first, Node{Form: Typed, Left: names, Right: p.deferred(Type, end, (*parser).flatItems)})
	}
	return p.assignmentTo(first, names, p.commaList)
}
