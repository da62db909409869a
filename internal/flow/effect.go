package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
)

func (w *walker) assign(e env, at ast.Node, targets, values []ast.Expr) env {
	if len(targets) == 1 && len(values) == 1 && w.stateType(targets[0]) == nil {
		return w.assignOther(e, at, targets[0], values[0])
	}
	e = w.calls(e, at)
	for i, target := range targets {
		field, value := w.place(target), operand{}
		if len(values) == len(targets) && w.stateType(target) != nil {
			value = w.operand(values[i])
			// In a swap, an earlier target has changed what a later value reads.
			if len(targets) > 1 && value.from != "" && slices.ContainsFunc(targets[:i], func(t ast.Expr) bool { return w.place(t) == value.from }) {
				value = operand{}
			}
		}
		if field == "" || value == (operand{}) {
			e = w.overwrite(e, target)
			continue
		}
		e = w.store(e, at, transit{field: field, value: value}, w.changes(target))
	}
	return e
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
		return w.overwrite(w.calls(e, at), target).settle(guards, w.isZero(value) != negated)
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

// calls makes the calls in a node, innermost first.
func (w *walker) calls(e env, node ast.Node) env {
	var open []ast.Node
	ast.Inspect(node, func(node ast.Node) bool {
		if _, closure := node.(*ast.FuncLit); closure {
			return false
		}
		if node != nil {
			open = append(open, node)
			return true
		}
		if call, ok := open[len(open)-1].(*ast.CallExpr); ok {
			e = w.call(e, call)
		}
		open = open[:len(open)-1]
		return true
	})
	return e
}

func (w *walker) call(e env, call *ast.CallExpr) env {
	summary := w.callee(call)
	if t, ok := w.transitOf(call, summary.Sets); ok {
		t.clears = summary.Clears[ifYes]
		e = w.store(e, call, t, place.shared)
		if !summary.Sets.Only {
			e = e.forget(place.shared)
		}
	} else {
		e = w.disturb(e, call)
	}
	// As in isProcessing.Store(false).
	if len(call.Args) == 1 && w.Info.Types[call.Args[0]].Value != nil && w.Info.Types[call.Args[0]].Value.Kind() == constant.Bool {
		guards, negated := w.guardsIn(call.Fun)
		e = e.settle(guards, w.isZero(call.Args[0]) != negated)
	}
	always := slices.DeleteFunc(slices.Clone(summary.Clears[ifYes]), func(g string) bool { return !slices.Contains(summary.Clears[ifNo], g) })
	return e.settle(always, true)
}

func (a *analysis) transitOf(call *ast.CallExpr, sets *Setter) (transit, bool) {
	if sets == nil || a.input(call, sets.Field.Input) == nil {
		return transit{}, false
	}
	t := transit{field: a.place(a.input(call, sets.Field.Input)).part(sets.Field.Path), skipsSame: sets.SkipsSame}
	if sets.Input < 0 {
		t.value = a.just(sets.State)
	} else if value := a.input(call, sets.Input); value != nil {
		t.value = a.operand(value)
	}
	return t, t.field != ""
}

// disturb forgets the states that a call may change.
func (w *walker) disturb(e env, call *ast.CallExpr) env {
	switch {
	case w.mayChange(call):
		given := w.pointers(call)
		return e.forget(func(p place) bool { return p.shared() || slices.Contains(given, p) })
	case w.callee(call).Changes:
		return e.forget(place.isGlobal)
	}
	return e
}

// pointers returns the places that a call is given, which it may change if they are pointers to a state.
func (w *walker) pointers(call *ast.CallExpr) (places []place) {
	for i := 0; w.input(call, i) != nil; i++ {
		input := w.input(call, i)
		if p := w.place(input); p != "" && w.stateType(input) == nil {
			places = append(places, p)
		}
	}
	return places
}

// mayChange reports whether a call may change a state that it is given the means to reach.
func (a *analysis) mayChange(call *ast.CallExpr) bool {
	if fun := a.Info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return false
	}
	fn := a.function(call)
	if fn == nil {
		return true // a function value may have captured anything
	}
	if a.callee(call).Quiet {
		return false
	}
	if fn.Signature().Recv() != nil && a.reaches(fn.Signature().Recv().Type()) {
		return true
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return a.reaches(a.Info.TypeOf(arg)) })
}
