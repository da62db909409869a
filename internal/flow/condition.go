package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/driftvet/driftvet/internal/machine"
)

// split returns the worlds in which a condition is true, or an error is nil, and those in which it is not.
func (w *walker) split(worlds worldSet, condition ast.Expr) (yes, no worldSet) {
	condition = ast.Unparen(condition)
	if w.isNil(condition) {
		return worlds, nil
	}
	if w.isBoolConstant(condition) {
		if w.isZero(condition) {
			return nil, worlds
		}
		return worlds, nil
	}
	switch condition := condition.(type) {
	case *ast.UnaryExpr:
		if condition.Op == token.NOT {
			no, yes = w.split(worlds, condition.X)
			return yes, no
		}
	case *ast.BinaryExpr:
		return w.splitOnBinary(worlds, condition)
	}
	return w.splitOnValue(worlds, condition)
}

func (w *walker) splitOnBinary(worlds worldSet, condition *ast.BinaryExpr) (yes, no worldSet) {
	switch condition.Op {
	case token.LAND:
		leftYes, leftNo := w.split(worlds, condition.X)
		rightYes, rightNo := w.split(leftYes, condition.Y)
		return rightYes, leftNo.plus(rightNo)
	case token.LOR:
		leftYes, leftNo := w.split(worlds, condition.X)
		rightYes, rightNo := w.split(leftNo, condition.Y)
		return leftYes.plus(rightYes), rightNo
	case token.EQL:
		return w.splitOnEqual(worlds, condition.X, condition.Y)
	case token.NEQ:
		no, yes = w.splitOnEqual(worlds, condition.X, condition.Y)
		return yes, no
	}
	worlds = w.afterCalls(worlds, condition)
	guards, _ := w.guardsIn(condition)
	// As in `len(busyWorkers) > 0`.
	if condition.Op == token.GTR && w.isZero(condition.Y) {
		return worlds.withGuards(guards, false), worlds.withGuards(guards, true)
	}
	// The guard is tested in some way that is not understood, which is no ground for a finding.
	worlds = worlds.withGuards(guards, true)
	return worlds, worlds
}

// splitOnEqual splits on left == right.
func (w *walker) splitOnEqual(worlds worldSet, left, right ast.Expr) (yes, no worldSet) {
	if w.isFixed(left) {
		left, right = right, left
	}
	// As in `err == nil` and `busy == false`.
	if isAnswer(w.Info.TypeOf(left)) && w.isFixed(right) {
		yes, no = w.split(worlds, left)
		if w.isZero(right) && !w.isNil(right) {
			return no, yes
		}
		return yes, no
	}
	worlds = w.afterCalls(worlds, left)
	worlds = w.afterCalls(worlds, right)
	// As in `w.mode == User`.
	stateType := w.stateType(left)
	if stateType != nil {
		if state, ok := stateType.State(w.Info.Types[right].Value); ok {
			return w.splitOnState(worlds, w.location(left), stateType, state)
		}
	}
	// As in `len(busyWorkers) == 0`.
	guards, negated := w.guardsIn(left)
	if w.isZero(right) {
		return worlds.withGuards(guards, !negated), worlds.withGuards(guards, negated)
	}
	// A guard in any other comparison gets the benefit of the doubt.
	rightGuards, _ := w.guardsIn(right)
	worlds = worlds.withGuards(slices.Concat(guards, rightGuards), true)
	return worlds, worlds
}

// splitOnState splits on whether a location has a state.
func (w *walker) splitOnState(
	worlds worldSet, loc location, stateType *machine.Type, state machine.State,
) (yes, no worldSet) {
	if loc == "" || w.isEscapedLocal(loc) {
		return worlds, worlds
	}
	count := len(w.machine.States)
	every := everyState(count, !stateType.Exhaustive())
	same := oneState(state, count)
	different := every.without(state)
	yes = worlds.each(func(before world) world { return before.narrow(loc, same) })
	no = worlds.each(func(before world) world { return before.narrow(loc, different) })
	return yes, no
}

// splitOnValue splits on a variable, a field or a call.
func (w *walker) splitOnValue(worlds worldSet, condition ast.Expr) (yes, no worldSet) {
	worlds = w.afterCalls(worlds, condition)
	loc := w.location(condition)
	yes = worlds.where(loc, answerYes)
	no = worlds.where(loc, answerNo)
	if call, ok := condition.(*ast.CallExpr); ok {
		summary := w.calleeSummary(call)
		if summary.clearsAny() {
			return yes.withGuards(summary.ClearsIfYes, true), no.withGuards(summary.ClearsIfNo, true)
		}
	}
	// An error that is named for the guard is nil when the guard does not hold.
	guards, negated := w.guardsIn(condition)
	negated = negated || isError(w.Info.TypeOf(condition))
	return yes.withGuards(guards, negated), no.withGuards(guards, !negated)
}
