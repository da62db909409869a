package guard

import (
	"cmp"

	"github.com/driftvet/driftvet/internal/syntax"
)

// assign walks an assignment, and returns the fact of its last value.
func (w *walker) assign(n *syntax.Node) fact {
	// Several targets may share a value, as in "a = b = x" and "a, b = f()", but it is walked once.
	walked := map[*syntax.Node]fact{}
	var last fact
	for link := n; link.Is(syntax.Assign) && (link == n || link.Op == syntax.NoOp); link = link.Right {
		assignments := link.Assignments()
		if len(assignments) == 0 {
			return w.expression(link.Right)
		}
		// All values come before any target, so that "a, b = b, a" swaps.
		for _, assignment := range assignments {
			if _, ok := walked[assignment.Value]; !ok {
				last = w.assignedValue(assignment)
				walked[assignment.Value] = last
			}
		}
		for _, assignment := range assignments {
			f := walked[assignment.Value]
			if assignment.Unpacked {
				holder := assignment.Target.Parent
				if holder.Is(syntax.Assign) && holder != link { // a default, as in "{a = x} = y"
					w.assign(holder)
				}
				whole := f
				f = w.unpacked(assignment)
				f.filtered = whole.filtered
				if len(assignments) == 2 && assignment.Target.IsNamed("ok", "err") { // what a helper returns last
					f.ifTrue = whole.ifTrue
					f.ifFalse = whole.ifFalse
				}
			}
			w.store(assignment, f)
		}
	}
	return last
}

// assignedValue walks the value of an assignment. For a guarded name that is its
// definition, unless the value ends in a call of such a name.
func (w *walker) assignedValue(assignment syntax.Assignment) fact {
	value := assignment.Value
	if assignment.Unpacked {
		return w.expression(value)
	}
	name := targetName(assignment.Target)
	if !w.is(name, roleGuarded) {
		return w.named(name, value)
	}
	outcomes := value.Outcomes()
	if w.is(outcomes[len(outcomes)-1].Callee(), roleGuarded) {
		return w.named(name, value)
	}
	w.define(name, value.End, func() { w.named(name, value) })
	return fact{}
}

// unpacked returns the fact of the b in "{a: b} = source", which is that of source.a.
func (w *walker) unpacked(assignment syntax.Assignment) fact {
	if !assignment.Key.Is(syntax.Identifier) {
		return fact{}
	}
	return w.withMeaning(fact{}, assignment.Key, assignment.Value.Unwrap())
}

// bind makes new variables of the names in a signature or in the head of a loop, and walks their defaults.
func (w *walker) bind(n *syntax.Node) {
	switch n.Form {
	case syntax.Identifier:
		w.set(string(n.Text()), fact{})
	case syntax.Assign:
		w.expression(n.Right)
		w.bind(n.Left)
	case syntax.Typed:
		w.bind(n.Left)
	default:
		for child := range n.Children() {
			w.bind(child)
		}
	}
}

// targetName returns the name or the key that a target ends in, or nil. For items[i] that is items.
func targetName(target *syntax.Node) *syntax.Node {
	return cmp.Or(target.Name(), target.LastIdentifier())
}

// store gives a fact to the target of an assignment.
func (w *walker) store(assignment syntax.Assignment, f fact) {
	name := targetName(assignment.Target)
	if name == nil {
		return
	}
	w.decidesValue(name, f, w.gate)
	if name != assignment.Target {
		for _, subscript := range assignment.Target.Items() {
			w.expression(subscript)
		}
		owner := name.Parent.Left
		if name.Parent.Is(syntax.Member, syntax.Index) && owner != name {
			w.expression(owner)
			w.reportCopy(f, w.lastOwner(owner))
		}
		return
	}
	local := string(name.Text())
	old := w.locals[local]
	switch {
	case assignment.Op == syntax.Or:
		f = old.or(f)
	case assignment.Op == syntax.And:
		f = old.and(f)
	case assignment.Op == syntax.Other:
		f = fact{}
	case w.gate != nil && old.flag != nil: // it is still the flag that says which value it has
		f.flag = old.flag
	}
	w.set(local, f)
}
