package guard

import "github.com/driftvet/driftvet/internal/syntax"

// maxDepth bounds recursion; in what is nested deeper, only guarded names are looked for.
const maxDepth = 200

// expression walks an expression, reports what is wrong within it, and returns its fact.
func (w *walker) expression(s span) fact { return w.named(-1, s) }

// named is expression for a value that is given to a name, which then names a function literal.
func (w *walker) named(name int, s span) fact {
	for s.start < s.end && (w.Kind(s.start) == syntax.Newline || w.Is(s.start, "await", "yield", "go", "defer", "...", "**") && s.end > s.start+1) {
		s.start++
	}
	for s.start < s.end && w.Kind(s.end-1) == syntax.Newline {
		s.end--
	}
	if s.start >= s.end {
		return fact{}
	}
	if w.depth >= maxDepth {
		for i := s.start; i < s.end; i++ {
			w.use(i)
		}
		return fact{}
	}
	w.depth++
	defer func() { w.depth-- }()

	if w.isPath(s) { // most are, and need no search for operators
		return w.operand(s)
	}
	if operator := w.assignment(s); operator < s.end {
		return w.assign(s, operator)
	}
	if w.Is(s.start, "useCallback") && w.Is(s.start+1, "(") { // React's wrapper, which gives the function back
		callback := w.inside(s.start + 1)
		s = span{callback.start, w.find(callback, ",")}
	}
	if body := w.lambdaBody(s); body < s.end {
		return w.lambda(name, span{body, s.end})
	}
	if closure := w.closures[s.start]; closure != nil && closure.End == s.end && name >= 0 {
		w.define(name, func() { w.block(closure.Body) })
		return fact{}
	}
	return w.conditional(s)
}

// isPath reports whether a span is a name or a literal, with only members, calls and subscripts after it.
func (w *walker) isPath(s span) bool {
	if w.Kind(s.start) == syntax.Operator || w.Is(s.start, "not", "lambda", "useCallback") || w.closures[s.start] != nil {
		return false
	}
	for i := s.start + 1; i < s.end; i = w.Skip(i) {
		if !w.Is(i, ".", "(", "[") && (w.Kind(i) != syntax.Name || !w.Is(i-1, ".")) {
			return false
		}
	}
	return true
}

// list walks expressions between commas, and returns what any of them may be.
func (w *walker) list(s span) fact {
	var f fact
	for _, part := range w.split(s, ",") {
		f = f.with(w.expression(part))
	}
	return f
}

// lambdaBody returns where the body starts if the span is an arrow function or a lambda, or else its end.
func (w *walker) lambdaBody(s span) int {
	if w.Language == syntax.Python && w.Is(s.start, "lambda") {
		return min(w.find(s, ":")+1, s.end)
	}
	if arrow := w.find(s, "=>", "?", "&&", "||", "??"); arrow < s.end && w.Is(arrow, "=>") {
		return arrow + 1
	}
	return s.end
}

// lambda returns the fact of an unnamed function's result, for the call that it is passed to.
func (w *walker) lambda(name int, body span) (f fact) {
	w.define(name, func() {
		if closure := w.closures[body.start]; closure != nil && closure.Head == body.start {
			w.block(closure.Body)
		} else if result := w.expression(body); name >= 0 {
			w.decides(result)
		} else {
			f.flag = result.flag
		}
	})
	return f
}

// given walks an expression that is reached only on an outcome with that proof.
func (w *walker) given(p proof, s span) fact {
	before := w.proven
	w.proven = before || p == proven
	f := w.expression(s)
	w.proven = before
	return f
}

func (w *walker) conditional(s span) fact {
	var test, yes, no span
	switch w.Language {
	case syntax.Python:
		if loop := w.find(s, "for"); loop < s.end {
			return w.comprehension(s, loop)
		}
		word := w.find(s, "if")
		other := w.find(span{word, s.end}, "else")
		test, yes, no = span{word + 1, other}, span{s.start, word}, span{other + 1, s.end}
	case syntax.JavaScript:
		mark := w.find(s, "?")
		colon := mark
		for open := 1; open > 0 && colon < s.end; {
			if colon = w.find(span{colon + 1, s.end}, "?", ":"); w.Is(colon, "?") {
				open++
			} else {
				open--
			}
		}
		test, yes, no = span{s.start, mark}, span{mark + 1, colon}, span{colon + 1, s.end}
	}
	if no.start >= no.end {
		return w.disjunction(s)
	}
	f := w.expression(test)
	return f.choose(w.given(f.ifTrue, yes), w.given(f.ifFalse, no))
}

// comprehension walks "item for x in xs if condition", whose conditions guard the item.
func (w *walker) comprehension(s span, loop int) fact {
	var filter fact
	for _, part := range w.split(span{loop + 1, s.end}, "for", "if") {
		if w.Is(part.start-1, "if") {
			filter = filter.and(w.given(filter.ifTrue, part))
		} else {
			w.expression(span{w.find(part, "in") + 1, part.end})
		}
	}
	return fact{chooser: filter.and(w.given(filter.ifTrue, span{s.start, loop})).decider()}
}

func (w *walker) disjunction(s span) fact {
	return w.fold(w.split(s, "or", "||", "??"), w.conjunction, fact.or, func(f fact) proof { return f.ifFalse })
}

func (w *walker) conjunction(s span) fact {
	return w.fold(w.split(s, "and", "&&"), w.comparison, fact.and, func(f fact) proof { return f.ifTrue })
}

// fold walks operands that short-circuit: each is reached on one outcome of those before it.
func (w *walker) fold(operands []span, walk func(span) fact, join func(a, b fact) fact, reached func(fact) proof) (f fact) {
	before := w.proven
	for i, operand := range operands {
		if g := walk(operand); i == 0 {
			f = g
		} else {
			f = join(f, g)
		}
		w.proven = before || reached(f) == proven
	}
	w.proven = before
	return f
}

func (w *walker) comparison(s span) fact {
	negated := false
	for ; w.Is(s.start, "not") && s.start < s.end && w.Language == syntax.Python; s.start++ {
		negated = !negated
	}
	operator := w.find(s, "==", "!=", "===", "!==", "is", "in", "not")
	var f fact
	if operator == s.end || operator == s.start || w.Kind(operator) == syntax.Name && w.Language != syntax.Python {
		f = w.unary(s)
	} else {
		right := span{operator + 1, s.end}
		if w.Is(right.start, "not", "in") {
			right.start++
		}
		negated = negated != (w.Is(operator, "!=", "!==", "not") || w.Is(right.start-1, "not"))
		f = w.unary(span{s.start, operator})
		if w.Is(right.start-1, "in") {
			f = w.among(f, right)
		} else {
			f = f.equals(w.unary(right))
		}
	}
	if negated {
		return f.not()
	}
	return f
}

// among is the fact of "f in list".
func (w *walker) among(f fact, list span) fact {
	if !w.Is(list.start, "(", "[", "{") || w.Skip(list.start) != list.end {
		return fact{flag: f.with(w.unary(list)).flag}
	}
	found := fact{ifTrue: impossible}
	for _, element := range w.split(w.inside(list.start), ",") {
		found = found.or(f.equals(w.expression(element)))
	}
	return found
}

func (w *walker) unary(s span) fact {
	negated := false
	for ; w.Is(s.start, "!", "*", "&", "await") && s.start < s.end; s.start++ {
		negated = negated != w.Is(s.start, "!")
	}
	if negated {
		return w.operand(s).not()
	}
	return w.operand(s)
}
