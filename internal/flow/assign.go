package flow

import (
	"go/ast"
	"go/token"
	"slices"
)

// afterAssign returns the worlds after an assignment or a declaration of variables.
func (w *walker) afterAssign(worlds worldSet, at ast.Node, targets, values []ast.Expr) worldSet {
	if len(targets) != len(values) {
		return w.assignResults(worlds, at, targets, values)
	}
	for i, target := range targets {
		worlds = w.afterCalls(worlds, target)
		// The targets are followed one by one, though Go reads all values first.
		// So in a swap, an earlier target has changed what a later one reads.
		swapped := slices.ContainsFunc(targets[:i], func(earlier ast.Expr) bool {
			return w.reads(values[i], earlier) || w.reads(target, earlier)
		})
		switch {
		case swapped:
			worlds = w.afterCalls(worlds, values[i])
			worlds = w.overwrite(worlds, target)
		case w.stateType(target) != nil:
			worlds = w.assignState(worlds, at, target, values[i])
		default:
			worlds = w.assignOther(worlds, at, target, values[i])
		}
	}
	return worlds
}

// reads reports whether an expression mentions the location of target.
func (a *analysis) reads(expr, target ast.Expr) bool {
	written := a.location(target)
	return written != "" && anyNode(expr, func(node ast.Node) bool {
		part, ok := node.(ast.Expr)
		return ok && a.location(part) == written
	})
}

// assignResults follows `ok, reason := f()`, and a declaration with no value.
func (w *walker) assignResults(worlds worldSet, at ast.Node, targets, values []ast.Expr) worldSet {
	answerIndex := -1
	if len(values) == 1 {
		answerIndex = w.answerAmong(targets)
	}
	if answerIndex >= 0 {
		worlds = w.assignOther(worlds, at, targets[answerIndex], values[0])
	} else {
		worlds = w.afterCalls(worlds, at)
	}
	for i, target := range targets {
		if i != answerIndex {
			worlds = w.overwrite(worlds, target)
		}
	}
	return worlds
}

func (w *walker) assignState(worlds worldSet, at ast.Node, target, value ast.Expr) worldSet {
	worlds = w.afterCalls(worlds, value)
	store := stateStore{target: w.location(target), value: w.operand(value)}
	if store.target == "" || store.value == (operand{}) {
		return w.overwrite(worlds, target)
	}
	return w.afterStore(worlds, at, store, w.changedBy(target))
}

// afterStore shows a store to onStore and then makes it. What is known of the
// locations that it may also change is forgotten.
func (w *walker) afterStore(
	worlds worldSet, at ast.Node, store stateStore, mayChange func(location) bool,
) worldSet {
	if store.target.isField() && w.onStore != nil {
		w.onStore(at, worlds, store)
	}
	return worlds.each(func(before world) world {
		stored := store.value.in(before)
		if store.target.isShared() {
			// Only conditions prove a field's state, or every test that sets one up would be reported.
			stored.proved = stored.proved && before[store.target].proved
			stored.copyOf = ""
		} else if store.value.from != store.target && store.value.from != "" {
			stored.copyOf = store.value.from
		}
		if stored.copyOf == store.target || w.isEscapedLocal(store.target) {
			stored = fact{}
		}
		return before.forget(mayChange).with(store.target, stored)
	})
}

// assignOther follows an assignment of what is no state. It may set a guard, as
// `w.busy = false` does, or keep the answer to a test, as `idle := w.mode == Idle` does.
func (w *walker) assignOther(worlds worldSet, at ast.Node, target, value ast.Expr) worldSet {
	loc := w.location(target)
	var guards []string
	negated := false
	if assign, ok := at.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		guards, negated = w.guardsIn(target)
	}
	if !isAnswer(w.Info.TypeOf(target)) {
		worlds = w.afterCalls(worlds, value)
		worlds = w.overwrite(worlds, target)
		return worlds.withGuards(guards, w.isZero(value) != negated)
	}
	yes, no := w.split(worlds, value)
	// An answer that tells no worlds apart would only double their number.
	informative := w.Info.Types[value].Value != nil || !yes.equal(no)
	remember := informative && loc != "" && !loc.isShared() && !w.escaped[loc]
	assigned := func(worlds worldSet, given answer) worldSet {
		worlds = w.overwrite(worlds, target)
		worlds = worlds.withGuards(guards, (given == answerYes) == negated)
		if !remember {
			return worlds
		}
		return worlds.each(func(before world) world { return before.with(loc, fact{answer: given}) })
	}
	return assigned(yes, answerYes).plus(assigned(no, answerNo))
}

// overwrite forgets what an assignment to target may change. The target may be nil.
func (w *walker) overwrite(worlds worldSet, target ast.Expr) worldSet {
	if target == nil {
		return worlds
	}
	return worlds.forget(w.changedBy(target))
}

// changedBy returns a test for the locations that an assignment to target may change.
//
// Two pointers may lead to one struct. So `a.mode = x` may change b.mode too,
// and `*a = x` may change any shared state.
func (w *walker) changedBy(target ast.Expr) func(location) bool {
	written := w.location(target)
	targetType := w.Info.TypeOf(target)
	mayAlias := !isVariable(target) && targetType != nil && w.containsState(targetType)
	stateField := ""
	if w.stateType(target) != nil {
		stateField = written.lastField()
	}
	return func(loc location) bool {
		if mayAlias && loc.isShared() && (stateField == "" || loc.lastField() == stateField) {
			return true
		}
		return written != "" && loc.dependsOn(written)
	}
}
