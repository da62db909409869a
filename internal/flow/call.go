package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/phrase"
)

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
		node, open = open[len(open)-1], open[:len(open)-1]
		if call, ok := node.(*ast.CallExpr); ok {
			e = w.call(e, call)
		} else if w.yields(node) {
			e = e.forget(place.shared)
		}
		return true
	})
	return e
}

// yields reports whether a node lets unseen code run: it waits on a channel, or loops over a function.
func (a *analysis) yields(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.UnaryExpr:
		return node.Op == token.ARROW
	case *ast.RangeStmt:
		switch a.Info.TypeOf(node.X).Underlying().(type) {
		case *types.Chan, *types.Signature:
			return true
		}
	}
	return false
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
	if !w.mayChange(call) {
		return e
	}
	var pointers []place
	for i := 0; w.input(call, i) != nil; i++ {
		if input := w.input(call, i); w.stateType(input) == nil {
			pointers = append(pointers, w.place(input))
		}
	}
	return e.forget(func(p place) bool { return p.shared() || slices.Contains(pointers, p) })
}

// mayChange reports whether a call may change a state. Of a function with no
// summary that is assumed if it is given the means to reach one.
func (a *analysis) mayChange(call *ast.CallExpr) bool {
	if fun := a.Info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return false
	}
	fn := a.function(call)
	if fn == nil {
		return true // a function value may have captured anything
	}
	if s := a.summary(fn); s.Known {
		return s.Changes
	}
	if receiver := fn.Signature().Recv(); receiver != nil {
		// Any type may stand behind an interface, and any goroutine may run during a wait.
		if types.IsInterface(receiver.Type()) && !onlyTells(fn) || fn.Name() == "Wait" || a.reaches(receiver.Type()) {
			return true
		}
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return a.reaches(a.Info.TypeOf(arg)) })
}

// onlyTells reports whether a method is that of a logger, or only describes its receiver.
func onlyTells(method *types.Func) bool {
	words := phrase.Split(method.Name())
	if len(words) == 0 {
		return false
	}
	switch strings.TrimSuffix(words[0], "f") {
	case "Debug", "Info", "Warn", "Warning", "Error", "Err", "Log", "Print", "Println", "String":
		return true
	}
	return false
}
