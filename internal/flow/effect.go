package flow

import (
	"go/ast"
	"go/token"
	"slices"
)

func (w *walker) assign(e env, at ast.Node, targets, values []ast.Expr) env {
	if len(targets) != len(values) {
		return w.assignResults(e, at, targets, values)
	}
	for i, target := range targets {
		e = w.calls(e, target)
		// In a swap, an earlier target has changed what a later one reads.
		swapped := slices.ContainsFunc(targets[:i], func(t ast.Expr) bool { return w.reads(values[i], t) || w.reads(target, t) })
		switch {
		case swapped:
			e = w.overwrite(w.calls(e, values[i]), target)
		case w.stateType(target) != nil:
			e = w.assignState(e, at, target, values[i])
		default:
			e = w.assignOther(e, at, target, values[i])
		}
	}
	return e
}

func (a *analysis) reads(expr, target ast.Expr) bool {
	written := a.place(target)
	return written != "" && inside(expr, func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		return ok && a.place(expr) == written
	})
}

// assignResults follows `ok, reason := f()`, and a declaration with no value.
func (w *walker) assignResults(e env, at ast.Node, targets, values []ast.Expr) env {
	verdict := -1
	if len(values) == 1 {
		verdict = w.verdictAmong(targets)
	}
	if verdict >= 0 {
		e = w.assignOther(e, at, targets[verdict], values[0])
	} else {
		e = w.calls(e, at)
	}
	for i, target := range targets {
		if i != verdict {
			e = w.overwrite(e, target)
		}
	}
	return e
}

func (w *walker) assignState(e env, at ast.Node, target, value ast.Expr) env {
	e = w.calls(e, value)
	t := transit{field: w.place(target), value: w.operand(value)}
	if t.field == "" || t.value == (operand{}) {
		return w.overwrite(e, target)
	}
	return w.store(e, at, t, w.changes(target))
}

// store judges a transit and makes it. Gone tells the places that it may also change.
func (w *walker) store(e env, at ast.Node, t transit, gone func(place) bool) env {
	if t.field.isField() && w.onTransit != nil {
		w.onTransit(at, e, t)
	}
	return e.each(func(before world) world {
		after := t.value.in(before)
		if t.field.shared() {
			// Only conditions prove a field's state, or every test that sets one up would be judged.
			after.proved, after.copyOf = after.proved && before[t.field].proved, ""
		} else if t.value.from != t.field && t.value.from != "" {
			after.copyOf = t.value.from
		}
		if after.copyOf == t.field || w.escaped[t.field] && !t.field.shared() {
			after = fact{}
		}
		return before.forget(gone).with(t.field, after)
	})
}

// assignOther follows what is no state: a guard, or a variable that keeps the outcome of a test.
func (w *walker) assignOther(e env, at ast.Node, target, value ast.Expr) env {
	kept := w.place(target)
	var guards []string
	negated := false
	if assign, ok := at.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		guards, negated = w.guardsIn(target)
	}
	if !isVerdict(w.Info.TypeOf(target)) {
		return w.overwrite(w.calls(e, value), target).settle(guards, w.isZero(value) != negated)
	}
	yes, no := w.split(e, value)
	informative := w.Info.Types[value].Value != nil || slices.ContainsFunc(yes, func(x world) bool { return !no.holds(x) }) || len(yes) != len(no)
	outcome := func(e env, truth bool) env {
		e = w.overwrite(e, target).settle(guards, truth == negated)
		if kept == "" || kept.shared() || w.escaped[kept] || !informative {
			return e
		}
		return e.each(func(x world) world { return x.with(kept, fact{known: true, truth: truth}) })
	}
	return outcome(yes, true).plus(outcome(no, false))
}

// overwrite forgets what an assignment to target may change.
func (w *walker) overwrite(e env, target ast.Expr) env {
	if target == nil {
		return e
	}
	return e.forget(w.changes(target))
}

func (w *walker) changes(target ast.Expr) func(place) bool {
	changed := w.place(target)
	// Two pointers may lead to one field, so a store through one changes all.
	_, variable := ast.Unparen(target).(*ast.Ident)
	t := w.Info.TypeOf(target)
	wide := !variable && t != nil && w.contains(t, maxDepth)
	field := changed.lastField()
	if w.stateType(target) == nil {
		field = ""
	}
	return func(p place) bool {
		return wide && p.shared() && (field == "" || p.lastField() == field) || changed != "" && p.dependsOn(changed)
	}
}
