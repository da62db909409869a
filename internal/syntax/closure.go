package syntax

import "sort"

// This file finds function literals. One with braces is found with the statements, as its body is made of them.

// findClosures finds the function literals among a statement's own tokens.
func (w *window) findClosures(st *Statement, depth int) {
	previousEnd := st.first
	for i := st.first; i < st.head; i++ {
		start, brace := w.closureAt(i)
		if brace < 0 || w.Pair(brace) < brace || w.Pair(brace) >= st.head {
			continue
		}
		closure := &Statement{
			first:      max(start, previousEnd),
			head:       brace,
			end:        w.Pair(brace) + 1,
			Parent:     st,
			IsFunction: true,
			isLiteral:  true,
			name:       w.closureName(start, i),
			window:     w,
		}
		w.byBraces(closure, brace+1, closure.end-1, depth+1)
		st.closures = append(st.closures, closure)
		previousEnd = closure.end
		i = closure.end - 1
	}
}

// closureName returns the name that a function literal is assigned to or has before its parameters, or -1.
func (w *window) closureName(start, announcer int) int {
	if w.Is(start-1, "async") {
		start--
	}
	switch {
	case w.Is(start-1, "=", ":=", ":") && w.Kind(start-2) == nameToken:
		return start - 2
	case w.Is(announcer, "("):
		return w.nameBefore(announcer)
	}
	return -1
}

// closureAt returns the start and the opening brace of a function literal that
// a token announces, or a brace of -1.
func (w *window) closureAt(i int) (start, brace int) {
	switch {
	case w.Kind(i) != operatorToken:
	case w.Is(i, "=>", "->") && w.Is(i+1, "{"):
		return i - 1, i + 1
	case !w.Is(i, "(") || w.Pair(i) < i:
	case w.Language == Go && w.Is(i-1, "func") && !w.Is(i-2, "]"):
		return i - 1, w.bodyAfter(w.Skip(i))
	case w.forms().bareHeaders, w.isMatchKeyword(i - 1), w.Is(i-1, "if") && w.Language == Kotlin:
	case w.Is(w.Skip(i), "=>", "->", "{") || w.hasResultType(i):
		start = i
		if w.Kind(i-1) == nameToken && !w.Is(i-1, "return") {
			start--
		}
		if w.Is(start-1, "function") {
			start--
		}
		return start, w.bodyAfter(w.Skip(i))
	}
	return i, -1
}

// hasResultType reports whether the colon after a pair of parentheses may start a type, as in "(a): T => {".
func (w *window) hasResultType(paren int) bool {
	return w.Language == JavaScript && w.Is(w.Skip(paren), ":") && !w.Is(paren-2, "?", ".", "case")
}

// bodyAfter passes over a result type, and returns the brace that follows, or -1.
func (w *window) bodyAfter(i int) int {
	for range maxSignature {
		switch {
		case w.Is(i, "{") && !w.Is(i-1, "interface", "struct", ":", "<"):
			return i
		case w.Is(i, "=>", "->") && !w.Is(i+1, "{"),
			w.Is(i, ",", ")", "]", "}", "="), w.separates(i), w.Kind(i) == noToken:
			return -1
		}
		i = w.Skip(i)
	}
	return -1
}

// functionLiteral parses the one that starts at the parser's token, or returns nil.
func (p *parser) functionLiteral() *Node {
	first := p.at
	closure := p.closureHere()
	if closure != nil {
		signature := p.signature(closure.head)
		p.at = closure.end
		return p.node(first, Node{Form: Function, Left: signature, Body: closure})
	}
	mark := p.resultMark()
	if mark < 0 {
		return nil
	}
	signature := p.signature(mark)
	p.at++
	closure = p.closureHere()
	if closure != nil && closure.head == p.at {
		p.at = closure.end
		return p.node(first, Node{Form: Function, Left: signature, Body: closure})
	}
	return p.node(first, Node{Form: Function, Left: signature, Right: p.value()})
}

// nextClosure returns the first function literal whose brace is still ahead and in range, if any.
func (p *parser) nextClosure() *Statement {
	closures := p.statement.closures
	i := sort.Search(len(closures), func(i int) bool { return closures[i].head >= p.at })
	if i == len(closures) || closures[i].end > p.end {
		return nil
	}
	return closures[i]
}

// closureHere returns the function literal with braces whose header or brace is at the parser's token, if any.
func (p *parser) closureHere() *Statement {
	closure := p.nextClosure()
	if closure == nil {
		return nil
	}
	isAsync := closure.first == p.at+1 && p.sees("async")
	if closure.first != p.at && closure.head != p.at && !isAsync {
		return nil
	}
	return closure
}

// resultMark returns the arrow of "(a): T => result", or the colon of a lambda, if one starts here, or else -1.
func (p *parser) resultMark() int {
	if p.seesLambda() {
		limit := min(p.end, p.at+maxHeader)
		colon := p.findBetween(p.at, limit, ":")
		if colon < limit {
			return colon
		}
	}
	arrow := p.forms().arrow
	if arrow == "" {
		return -1
	}
	parameters := p.at
	if p.sees("async") && !p.seesAhead(1, arrow) {
		parameters++
	}
	if p.Kind(parameters) != nameToken && !p.Is(parameters, "(") {
		return -1
	}
	mark := p.Skip(parameters)
	if p.Is(parameters, "(") && p.Is(mark, ":") && p.forms().annotates {
		mark = p.typeEnd(mark+1, min(p.end, mark+maxHeader), arrow, "?")
	}
	if mark >= p.end || !p.Is(mark, arrow) {
		return -1
	}
	return mark
}

func (p *parser) seesLambda() bool { return p.Language == Python && p.sees("lambda") }

func (p *parser) signature(end int) *Node {
	signature := p.deferred(Sequence, end, func(p *parser, _ *Node) []*Node {
		p.accept("lambda")
		return p.repeat(func() *Node { return p.item(nil) })
	})
	signature.inSignature = true
	return signature
}
