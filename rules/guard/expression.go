package guard

import (
	"cmp"

	"github.com/driftvet/driftvet/internal/syntax"
)

// expression walks an expression, reports what is wrong within it, and returns its fact.
func (w *walker) expression(n *syntax.Node) fact { return w.named(nil, n) }

// named is expression for a value that is given to a name, which then names a function literal.
func (w *walker) named(name, n *syntax.Node) fact {
	if comparison, ok := n.Comparison(); ok {
		return w.comparison(comparison).comparedAt(n)
	}
	switch n.Form {
	case syntax.Literal, syntax.Template, syntax.Boolean, syntax.Null:
		return w.constant(n)
	case syntax.Identifier:
		return w.variable(n)
	case syntax.Member:
		return w.member(n)
	case syntax.Call, syntax.Index, syntax.Composite, syntax.List, syntax.Mapping:
		if n.Callee().IsNamed("useCallback") && len(n.Items()) > 0 { // React's wrapper gives the function back
			return w.named(name, n.Items()[0])
		}
		return w.bracketed(n)
	case syntax.Group, syntax.Cast:
		return w.named(name, n.Left)
	case syntax.Entry:
		return w.entry(n)
	case syntax.Assign:
		return w.assign(n)
	case syntax.Typed: // naming a thing in a declaration is no use of it
		return fact{}
	case syntax.Unary:
		return w.unary(name, n)
	case syntax.Binary:
		return w.binary(n)
	case syntax.Conditional:
		test := w.expression(n.Test)
		return test.choose(w.given(test.ifTrue, n.Left), w.given(test.ifFalse, n.Right))
	case syntax.Comprehension:
		return w.comprehension(n)
	case syntax.Iteration:
		collection := w.expression(n.Right)
		w.bind(n.Left)
		if collection.filtered {
			return fact{ifTrue: proven}
		}
		return fact{}
	case syntax.Function:
		return w.functionLiteral(name, n)
	}
	return w.opaque(n)
}

// opaque walks arithmetic, markup or anything else of whose value nothing is known.
func (w *walker) opaque(n *syntax.Node) fact {
	var f fact
	for child := range n.Children() {
		f.chooser = cmp.Or(f.chooser, w.deciderInCondition(w.expression(child)))
	}
	return f
}

// deciderInCondition returns the flag of a part whose effect on the whole is
// unknown. That counts as deciding only where the whole is a condition.
func (w *walker) deciderInCondition(part fact) *syntax.Node {
	if w.inCondition {
		return part.decider()
	}
	return nil
}

// given walks an expression that is reached only on an outcome with that proof.
func (w *walker) given(p proof, n *syntax.Node) fact {
	before := w.proven
	w.proven = before || p == proven
	f := w.expression(n)
	w.proven = before
	return f
}

func (w *walker) unary(name, n *syntax.Node) fact {
	switch n.Op {
	case syntax.Not:
		return w.expression(n.Right).not()
	case syntax.Pass, syntax.Spread:
		return w.named(name, n.Right)
	}
	return w.opaque(n)
}

func (w *walker) binary(n *syntax.Node) fact {
	switch n.Op {
	case syntax.And:
		left := w.expression(n.Left)
		return left.and(w.given(left.ifTrue, n.Right))
	case syntax.Or:
		left := w.expression(n.Left)
		return left.or(w.given(left.ifFalse, n.Right))
	case syntax.In:
		return w.isAmong(w.expression(n.Left), n.Right).comparedAt(n)
	case syntax.NotIn:
		return w.isAmong(w.expression(n.Left), n.Right).not().comparedAt(n)
	}
	return w.opaque(n)
}

// isAmong returns the fact of a subject's being in a collection that is not written out here.
func (w *walker) isAmong(subject fact, collection *syntax.Node) fact {
	held := w.expression(collection)
	if subject.subject&held.value != 0 || subject.value&held.subject != 0 { // as in '"admin" in user.roles'
		return theTest
	}
	if subject.subject == 0 {
		return fact{flag: cmp.Or(subject.flag, held.flag)}
	}
	const mostElements = 100 // which keeps many tests against one long list linear
	list := w.definitions.constant(collection)
	if elements, ok := list.Elements(); ok && len(elements) <= mostElements {
		return w.helperFor(list.Start, list.End).equalsAny(subject, elements)
	}
	// It may be the list of what passes or of what does not, and nothing tells which.
	return fact{ifTrue: proven, ifFalse: proven}
}

func (w *walker) comparison(comparison syntax.Comparison) fact {
	f := w.equalsAny(w.expression(comparison.Subject), comparison.Candidates)
	if comparison.Negated {
		return f.not()
	}
	return f
}

// equalsAny walks the candidates, and returns the fact of a subject's being equal to one of them.
func (w *walker) equalsAny(subject fact, candidates []*syntax.Node) fact {
	if len(candidates) == 0 {
		return fact{ifTrue: impossible}
	}
	f := subject.equals(w.expression(candidates[0]))
	for _, candidate := range candidates[1:] {
		f = f.or(subject.equals(w.expression(candidate)))
	}
	return f
}

// comprehension walks "item for x in xs if condition", whose conditions guard the item.
func (w *walker) comprehension(n *syntax.Node) fact {
	var filter fact
	for _, clause := range n.Items() {
		filter = filter.and(w.given(filter.ifTrue, clause))
	}
	item := filter.and(w.given(filter.ifTrue, n.Left))
	return fact{chooser: item.decider(), filtered: filter.ifTrue == proven, ifTrue: item.ifTrue}
}

// functionLiteral returns the fact of an unnamed function's result, for the call that it is passed to.
func (w *walker) functionLiteral(name, n *syntax.Node) fact {
	if n.Body != nil {
		w.define(cmp.Or(name, n.Body.FunctionName()), n.End, func() {
			w.bind(n.Left)
			w.block(n.Body.Body)
		})
		if isPredicate(n) {
			return fact{ifTrue: w.summaryOf(n.Body).result.ifTrue}
		}
		return fact{}
	}
	var f fact
	w.define(name, n.End, func() {
		w.bind(n.Left)
		result := w.expression(n.Right)
		if name != nil {
			w.decides(result)
			w.returnsValue(result)
		} else {
			f.flag = result.flag
			if isPredicate(n) {
				f.ifTrue = result.ifTrue
			}
		}
	})
	return f
}

// entry walks a key with its value, or a named argument, and returns the fact of the value.
func (w *walker) entry(n *syntax.Node) fact {
	if n.Left.Is(syntax.Identifier, syntax.Literal) {
		// In a table of handlers, the one under the test's value is reached only for that.
		before := w.proven
		w.proven = before || (n.Left.Is(syntax.Literal) && w.constant(n.Left).value != 0)
		f := w.named(n.Left, n.Right)
		w.proven = before
		w.decidesValue(n.Left, f, nil)
		// In a query, `status="paid"` is a comparison.
		f.filtered = (f.filtered && n.Right.Is(syntax.Mapping)) || w.meaning(n.Left).subject&f.value != 0
		return f
	}
	w.expression(n.Left)
	return w.expression(n.Right)
}
