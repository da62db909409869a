package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// afterCalls returns the worlds after the calls in a tree, which run innermost first.
func (w *walker) afterCalls(worlds worldSet, root ast.Node) worldSet {
	var stack []ast.Node
	ast.Inspect(root, func(entered ast.Node) bool {
		if _, ok := entered.(*ast.FuncLit); ok {
			return false
		}
		if entered != nil {
			stack = append(stack, entered)
			return true
		}
		finished := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if call, ok := finished.(*ast.CallExpr); ok {
			worlds = w.afterCall(worlds, call)
		} else if w.yields(finished) {
			worlds = worlds.forget(location.isShared)
		}
		return true
	})
	return worlds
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

func (w *walker) afterCall(worlds worldSet, call *ast.CallExpr) worldSet {
	summary := w.calleeSummary(call)
	if store, ok := w.storeByCall(call, summary.Sets); ok {
		store.clears = summary.ClearsIfYes
		worlds = w.afterStore(worlds, call, store, location.isShared)
		if !summary.Sets.Exact {
			worlds = worlds.forget(location.isShared)
		}
	} else {
		worlds = w.forgetReachable(worlds, call)
	}
	// A call such as `isProcessing.Store(false)` assigns to a guard.
	if len(call.Args) == 1 && w.isBoolConstant(call.Args[0]) {
		guards, negated := w.guardsIn(call.Fun)
		worlds = worlds.withGuards(guards, w.isZero(call.Args[0]) != negated)
	}
	return worlds.withGuards(summary.alwaysClears(), true)
}

// storeByCall returns the store that a call of a setter makes, in the caller's own locations.
func (a *analysis) storeByCall(call *ast.CallExpr, setter *Setter) (stateStore, bool) {
	if setter == nil {
		return stateStore{}, false
	}
	holder := a.input(call, setter.Field.Input)
	if holder == nil {
		return stateStore{}, false
	}
	store := stateStore{target: a.location(holder).part(setter.Field.Path), skipsSame: setter.SkipsSame}
	if setter.Input < 0 {
		store.value = a.constantOperand(setter.State)
		return store, store.target != ""
	}
	value := a.input(call, setter.Input)
	if value != nil {
		store.value = a.operand(value)
	}
	return store, store.target != ""
}

// input returns a call's input by its number, or nil. A receiver comes before the
// arguments. That of x.M() is given as x.M, whose location includes any embedded fields.
func (a *analysis) input(call *ast.CallExpr, number int) ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		selection := a.Info.Selections[method]
		if selection != nil && selection.Kind() == types.MethodVal {
			if number == 0 {
				return method
			}
			number--
		}
	}
	if number < len(call.Args) {
		return call.Args[number]
	}
	return nil
}

// forgetReachable forgets the states that a call may change: the shared ones,
// and those of the variables that it is handed other than as a copy of a state.
func (w *walker) forgetReachable(worlds worldSet, call *ast.CallExpr) worldSet {
	if !w.mayChangeState(call) {
		return worlds
	}
	var handed []location
	for i := 0; w.input(call, i) != nil; i++ {
		input := w.input(call, i)
		if w.stateType(input) == nil {
			handed = append(handed, w.location(input))
		}
	}
	return worlds.forget(func(loc location) bool { return loc.isShared() || slices.Contains(handed, loc) })
}

// mayChangeState reports whether a call may change a state. Of a function with no
// summary that is assumed if it is given the means to reach one.
func (a *analysis) mayChangeState(call *ast.CallExpr) bool {
	called := a.Info.Types[call.Fun]
	if called.IsType() || called.IsBuiltin() {
		return false
	}
	fn := a.callee(call)
	if fn == nil {
		return true // A function value may have captured anything.
	}
	summary := a.summary(fn)
	if summary.FromBody {
		return summary.ChangesState
	}
	receiver := fn.Signature().Recv()
	if receiver != nil {
		// Any type may stand behind an interface, and any goroutine may run during a wait.
		dynamic := types.IsInterface(receiver.Type()) && !onlyReports(fn)
		if dynamic || fn.Name() == "Wait" || a.reachesState(receiver.Type()) {
			return true
		}
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return a.reachesState(a.Info.TypeOf(arg)) })
}

// onlyReports reports whether a method is that of a logger, or only describes its receiver.
func onlyReports(method *types.Func) bool {
	words := phrase.Split(method.Name())
	if len(words) == 0 {
		return false
	}
	verb := strings.TrimSuffix(words[0], "f")
	return lexicon.Among(verb, "Debug Info Warn Warning Error Err Log Print Println String")
}

// callee returns the function or method that a call names, or nil.
func (a *analysis) callee(call *ast.CallExpr) *types.Func {
	fn, ok := typeutil.Callee(a.Info, call).(*types.Func)
	if !ok {
		return nil
	}
	return fn.Origin()
}

// mayReturn is false for the calls that end a path, such as panic, t.Fatal and os.Exit.
func (a *analysis) mayReturn(call *ast.CallExpr) bool {
	callee := typeutil.Callee(a.Info, call)
	if callee == nil {
		return true
	}
	switch callee.Name() {
	case "panic", "Panic", "Panicf", "Panicln", "Fatal", "Fatalf", "Fatalln", "FailNow", "SkipNow", "Goexit":
		return false
	case "Exit":
		return callee.Pkg().Path() != "os"
	}
	return true
}
