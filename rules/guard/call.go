package guard

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file says what a call shows of the test: by making it, by insisting on it, or by filtering with it.

// callee walks what stands before the brackets of a call or a subscript. A guarded
// name needs no other proof where it is given something that a filter let through.
func (w *walker) callee(n *syntax.Node) fact {
	if w.is(n.Callee(), roleGuarded) && slices.ContainsFunc(n.Items(), w.isFilteredLocal) {
		return w.given(proven, n.Left)
	}
	return w.expression(n.Left)
}

// isFilteredLocal reports whether an argument is a filtered local, or a member of one.
func (w *walker) isFilteredLocal(argument *syntax.Node) bool {
	if argument.Is(syntax.Entry) {
		argument = argument.Right
	}
	argument = argument.Unwrap()
	for argument.Is(syntax.Member, syntax.Index) {
		argument = argument.Left
	}
	return argument.Is(syntax.Identifier) && w.locals[string(argument.Text())].filtered
}

// testingCall returns the fact of a call that makes the test, or may.
func (w *walker) testingCall(n *syntax.Node, left fact, arguments []fact) (f fact, ok bool) {
	callee := n.Callee()
	if callee == nil {
		return fact{}, false
	}
	if w.is(callee, roleTest) || (len(arguments) > 0 && arguments[0].ifTrue == proven && insists(n)) {
		return theTest, true
	}
	if callee.IsNamed("includes", "has", "Contains") && len(arguments) > 0 && n.Left.Is(syntax.Member) {
		collection := n.Left.Left
		if len(arguments) == 2 { // slices.Contains(list, a)
			collection = n.Items()[0]
		}
		sought := arguments[len(arguments)-1]
		if sought.subject != 0 && collection.Is(syntax.Identifier) {
			return w.isAmong(sought, collection).comparedAt(n), true
		}
	}
	// As in user.has_role("admin"), where the other values would have to be the test's too.
	isValue := func(argument fact) bool { return argument.value&left.subject != 0 }
	isOther := func(argument fact) bool { return argument.fixed && !isValue(argument) }
	hasOnlyValues := slices.ContainsFunc(arguments, isValue) && !slices.ContainsFunc(arguments, isOther)
	if hasOnlyValues && !lexicon.Among(n.Verb(), "set update add assign grant change with mark remove revoke") {
		return theTest, true
	}
	result := w.helperNamed(callee).result
	if result.ifTrue == proven || result.ifFalse == proven {
		return fact{ifTrue: result.ifTrue, ifFalse: result.ifFalse, filtered: result.filtered}, true
	}
	if isNewError(n) {
		return fact{ifFalse: impossible}, true
	}
	return fact{}, false
}

// isNewError reports whether a call is Go's way to make an error, which is never nil.
func isNewError(call *syntax.Node) bool {
	return call.Left.Is(syntax.Member) && call.Left.Left.IsNamed("errors", "fmt", "status") &&
		call.Callee().IsNamed("New", "Error", "Errorf")
}

// isPredicate reports whether a function literal is passed to a call that picks by it.
func isPredicate(literal *syntax.Node) bool {
	return lexicon.Among(literal.Parent.Verb(), "filter find where some every")
}

func isFiltered(f fact) bool { return f.filtered }

// filters reports whether a call or a literal gives only things for which the test holds.
func (w *walker) filters(n *syntax.Node, items []fact) bool {
	holdsFiltered := slices.ContainsFunc(items, isFiltered)
	verb := n.Verb()
	switch {
	case !n.Is(syntax.Call):
		return holdsFiltered
	case verb == "append" && !n.Left.Is(syntax.Member): // Go's, which returns the list
		return w.proven
	case lexicon.Among(verb, "filter find where get first select query fetch list"):
		isTest := func(item fact) bool { return item.ifTrue == proven }
		// As in Where("status = ?", "paid").
		isQuery := len(items) == 2 && items[0].fixed && w.meaning(n.Items()[0]).subject&items[1].value != 0
		namesTest := len(items) > 0 && w.isTestingFunction(n.Items()[0].Name())
		if holdsFiltered || isQuery || namesTest || slices.ContainsFunc(items, isTest) {
			return true
		}
	case lexicon.Among(verb, "sorted reversed enumerate tuple set next iter scalars execute exec"):
		return holdsFiltered
	}
	return w.helperNamed(n.Callee()).result.filtered
}

// isTestingFunction reports whether a name, which may be nil, is that of a function that makes the test.
func (w *walker) isTestingFunction(name *syntax.Node) bool {
	return name.Is(syntax.Identifier) && w.helperNamed(name).result.ifTrue == proven
}

// afterCall takes in what is known once a statement that is a call has come back.
func (w *walker) afterCall(call *syntax.Node, f fact) {
	callee := call.Callee()
	if callee == nil {
		return
	}
	if call.Left.Is(syntax.Member) && call.Left.Left.Is(syntax.Identifier) && callee.IsNamed("append", "push", "add") {
		list := string(call.Left.Left.Text())
		grown := w.locals[list]
		grown.filtered = w.proven
		grown.chooser = w.gate
		w.set(list, grown)
	}
	if f.filtered { // as in db.Where(...).Find(&orders)
		for _, argument := range call.Items() {
			if argument.Is(syntax.Unary) && argument.Right.Is(syntax.Identifier) {
				w.set(string(argument.Right.Text()), fact{filtered: true})
			}
		}
	}
	helper := w.helperNamed(callee)
	if helper.neverReturns {
		w.exit = returns
	}
	w.proven = w.proven || helper.insists || (f.ifTrue == proven && insists(call))
}

// insists reports whether a call fails unless what it asks is true, as assert(x) and require_role("admin") do.
func insists(call *syntax.Node) bool {
	return lexicon.Among(call.Verb(), "assert require ensure invariant must verify check enforce")
}
