package syntax

// maxHeader bounds each look ahead for the end of a header, in tokens, which keeps the parser linear.
const maxHeader = 200

// A parser turns a range of tokens into nodes. It never fails: it passes over
// a token that fits nowhere, and puts what it cannot relate into a Sequence.
//
// It does not enter brackets. Their content is parsed by another parser when
// [Node.Items] asks for it, so a hit in a large table costs only the path to it.
type parser struct {
	*window
	statement   *Statement
	at, end     int // tokens
	depth       int // of recursion
	inSignature bool
}

func (st *Statement) parser(from, to int) *parser {
	return &parser{window: st.window, statement: st, at: from, end: to}
}

func (p *parser) done() bool { return p.at >= p.end }

func (p *parser) kind() tokenKind { return p.kindAhead(0) }

func (p *parser) kindAhead(distance int) tokenKind {
	if p.at+distance >= p.end {
		return noToken
	}
	return p.Kind(p.at + distance)
}

// sees reports whether the next token is one of the texts.
func (p *parser) sees(texts ...string) bool { return p.seesAhead(0, texts...) }

func (p *parser) seesAhead(distance int, texts ...string) bool {
	return p.at+distance < p.end && p.Is(p.at+distance, texts...)
}

// accept moves past the next token if it is one of the texts.
func (p *parser) accept(texts ...string) bool {
	if !p.sees(texts...) {
		return false
	}
	p.at++
	return true
}

// opens reports whether the next token is the given bracket, with its closer in range.
func (p *parser) opens(bracket string) bool {
	return p.sees(bracket) && p.at < p.Pair(p.at) && p.Pair(p.at) < p.end
}

// find returns the next of the texts that is outside brackets, or the end of the range.
func (p *parser) find(texts ...string) int { return p.findBetween(p.at, p.end, texts...) }

func (w *window) findBetween(from, to int, texts ...string) int {
	for i := from; i < to; i = w.Skip(i) {
		if w.Is(i, texts...) && !w.Is(i-1, ".") {
			return i
		}
	}
	return to
}

// touches reports whether no space stands between a token and the next.
func (w *window) touches(i int) bool { return w.Token(i).End == w.Token(i+1).Start }

// upTo runs a part of the parser on the tokens before a given one, and then goes on from that one.
func (p *parser) upTo(end int, parse func() *Node) *Node {
	outerEnd := p.end
	p.end = min(end, p.end)
	n := parse()
	p.at = max(p.at, p.end)
	p.end = outerEnd
	return n
}

// node returns a node for the tokens from first up to the parser's, with the given parts.
func (p *parser) node(first int, parts Node) *Node {
	n := p.nodes.take(&spareNodes)
	*n = parts
	n.Statement = p.statement
	n.inSignature = p.inSignature
	n.End = int(p.Token(p.at - 1).End)
	n.Start = n.End
	if first < p.at {
		n.Start = int(p.Token(first).Start)
	}
	for _, child := range [...]*Node{n.Left, n.Test, n.Right} {
		if child != nil {
			child.Parent = n
			n.height = max(n.height, min(child.height, maxDepth)+1)
		}
	}
	n.setItems(n.items)
	return n
}

func (p *parser) missing() *Node { return p.node(p.at, Node{}) }

// deferred moves up to a token, and returns a node whose items are parsed from what it passed.
func (p *parser) deferred(form Form, end int, readItems func(*parser, *Node) []*Node) *Node {
	first := p.at
	p.at = max(first, min(end, p.end))
	return p.node(first, Node{Form: form, readItems: readItems, from: int32(first), to: int32(p.at)})
}

// joined returns one node for those that were parsed since the first token.
func (p *parser) joined(first int, nodes []*Node) *Node {
	switch len(nodes) {
	case 0:
		return p.missing()
	case 1:
		return nodes[0]
	}
	return p.node(first, Node{Form: Sequence, items: nodes})
}

// repeat calls parse until the range ends, and passes over each token that it makes nothing of.
func (p *parser) repeat(parse func() *Node) []*Node {
	var nodes []*Node
	for !p.done() {
		before := p.at
		n := parse()
		if n.Form != Missing {
			nodes = append(nodes, n)
		}
		if p.at == before {
			p.at++
		}
	}
	return nodes
}

// sequence parses the whole range as the text of one statement.
func (p *parser) sequence() *Node {
	first := p.at
	return p.joined(first, p.repeat(p.commaList))
}

func (p *parser) sequenceItems(*Node) []*Node { return p.repeat(p.commaList) }

// flatItems gives only the names and strings of what is nested too deeply.
func (p *parser) flatItems(*Node) []*Node { return p.repeat(p.leaf) }

// commaList parses items with commas between them and no brackets around them.
func (p *parser) commaList() *Node {
	if p.Language == Go && p.accept("var", "const") {
		return p.goDeclaration()
	}
	first := p.at
	if !p.forms().listsTargets {
		return p.commaSeparated(func() *Node { return p.item(nil) })
	}
	targets := p.commaSeparated(func() *Node { return p.labelled(nil) })
	return p.assignmentTo(first, targets, p.commaList)
}

func (p *parser) commaSeparated(parse func() *Node) *Node {
	first := p.at
	item := parse()
	if item.Form == Missing || !p.sees(",") {
		return item
	}
	items := []*Node{item}
	for p.accept(",") {
		item = parse()
		if item.Form != Missing {
			items = append(items, item)
		}
	}
	return p.node(first, Node{Form: List, items: items})
}

// assignmentTo parses the operator and the value that may follow a target.
func (p *parser) assignmentTo(first int, target *Node, parseValue func() *Node) *Node {
	o := p.operator(false)
	if o == nil || o.form != Assign || target.Form == Missing || p.depth >= maxDepth {
		return target
	}
	p.at++
	p.depth++
	value := parseValue()
	p.depth--
	return p.node(first, Node{Form: Assign, Op: o.op, Left: target, Right: value})
}

// value parses an expression, which may be an assignment.
func (p *parser) value() *Node {
	first := p.at
	return p.assignmentTo(first, p.expression(conditionalLevel), p.value)
}

// expression parses operands, and the operators between them that bind at least as tightly as a level.
func (p *parser) expression(least level) *Node {
	if p.depth >= maxDepth {
		return p.missing()
	}
	p.depth++
	first := p.at
	left := p.unary()
	for left.Form != Missing && left.height < maxDepth {
		o := p.operator(false)
		if o == nil || o.level < least || (p.sees("?") && p.seesAhead(1, ":") && o.form == Conditional) {
			break
		}
		left = p.infix(first, left, o)
	}
	p.depth--
	return left
}

func (p *parser) infix(first int, left *Node, o *operator) *Node {
	testFollows := p.sees("if")
	p.at += len(o.tokens)
	switch {
	case o.form == Cast:
		return p.node(first, Node{Form: Cast, Left: left, Right: p.unary()})
	case o.form != Conditional:
		return p.node(first, Node{Form: o.form, Op: o.op, Left: left, Right: p.expression(o.level + 1)})
	case testFollows:
		test := p.expression(orLevel)
		return p.node(first, Node{Form: Conditional, Left: left, Test: test, Right: p.otherwise("else")})
	}
	chosen := p.value()
	return p.node(first, Node{Form: Conditional, Test: left, Left: chosen, Right: p.otherwise(":")})
}

// otherwise parses the last branch of a conditional, which follows a mark.
func (p *parser) otherwise(mark string) *Node {
	if p.kind() == newlineToken && p.seesAhead(1, mark) {
		p.at++
	}
	if !p.accept(mark) {
		return p.missing()
	}
	return p.value()
}

func (p *parser) unary() *Node {
	first := p.at
	o := p.operator(true)
	if o == nil {
		return p.path()
	}
	p.at += len(o.tokens)
	return p.node(first, Node{Form: Unary, Op: o.op, Right: p.expression(o.level)})
}

// path parses an operand with the members, calls and subscripts that follow it.
func (p *parser) path() *Node {
	first := p.at
	n := p.operand()
	for n.Form != Missing && n.height < maxDepth && !p.done() {
		before := p.at
		n = p.suffix(first, n)
		if p.at == before {
			break
		}
	}
	return n
}

// suffix parses one step of a path. If none follows, it does not move.
func (p *parser) suffix(first int, left *Node) *Node {
	isText := left.Is(Literal, Template)
	switch {
	case p.kind() != operatorToken && p.continuesText(left):
		return p.node(first, Node{Form: Binary, Op: Other, Left: left, Right: p.operand()})
	case p.kind() != operatorToken:
	case p.seesSelector():
		p.at++
		p.accept("#")
		if p.kind() == nameToken || (p.kind() == stringToken && only(TOML, SQL).has(p.Language)) {
			return p.node(first, Node{Form: Member, Left: left, Right: p.word()})
		}
	case p.Language.IsData():
	case p.opens("(") && !isText:
		return p.bracketed(first, Call, left)
	case p.opens("[") && (p.Language != Ruby || p.touches(p.at-1)): // there "puts [a]" has an argument
		return p.bracketed(first, Index, left)
	case p.seesComposite(left):
		return p.bracketed(first, Composite, left)
	case p.seesTypeArguments():
		return p.enclosed(first, Index, left, p.afterTypeArguments(p.at, p.end))
	case p.seesPostfixMark():
		p.at++
	}
	return left
}

// seesComposite reports whether the next token opens a literal of the type before it.
func (p *parser) seesComposite(left *Node) bool {
	return p.opens("{") && p.forms().composites && left.Is(Identifier, Member, Index, Type, Call) &&
		p.closureHere() == nil
}

func (p *parser) seesSelector() bool {
	return p.sees(".", "?.") || (p.sees("::") && p.Language != SQL) || (p.sees("->") && only(C, PHP).has(p.Language))
}

// seesPostfixMark reports whether the next token leaves the operand before it as it is, as TypeScript's "x!" does.
func (p *parser) seesPostfixMark() bool {
	if !p.touches(p.at - 1) {
		return false
	}
	return p.sees("++", "--", "!") || (p.sees("?") && only(Rust, Ruby, Swift, Dart).has(p.Language))
}

// continuesText reports whether the next token joins what came before with no
// operator: "a" "b", C's "a" MACRO, or JavaScript's tag`text`.
func (p *parser) continuesText(left *Node) bool {
	switch p.Language {
	case Python, Ruby:
		return p.kind() == stringToken && p.Kind(p.at-1) == stringToken && !left.Is(Identifier)
	case C:
		return p.Kind(p.at-1) == stringToken && (p.kind() == stringToken || p.kind() == nameToken)
	case JavaScript:
		return p.kind() == stringToken && p.touches(p.at-1)
	}
	return false
}

// seesTypeArguments reports whether the next token opens the types after a name, and is no comparison.
func (p *parser) seesTypeArguments() bool {
	return p.touches(p.at-1) && p.afterTypeArguments(p.at, p.end) > p.at
}

// afterTypeArguments returns the index after the "<K, V>" that starts at a token, or else that of the token.
func (w *window) afterTypeArguments(start, limit int) int {
	if !w.Is(start, "<") || !w.forms().typeArguments {
		return start
	}
	open := 0
	for i := start; i < min(limit, start+maxSignature); i = w.Skip(i) {
		switch {
		case w.Is(i, "<"):
			open++
		case w.Is(i, ">"):
			open--
			if open == 0 {
				return i + 1
			}
		case w.Kind(i) == newlineToken && !w.Is(i+1, ">"),
			w.Kind(i) == operatorToken && !w.Is(i, ",", ".", "::", "?", "[", "{", "(", "*", "&", "|", "'"):
			return start
		}
	}
	return start
}
