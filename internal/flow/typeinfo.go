package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/driftvet/driftvet/internal/machine"
)

// anyNode reports whether test holds for a node of a tree, outside its function literals.
func anyNode(root ast.Node, test func(ast.Node) bool) bool {
	found := false
	ast.Inspect(root, func(node ast.Node) bool {
		found = found || (node != nil && test(node))
		_, isClosure := node.(*ast.FuncLit)
		return !found && !isClosure
	})
	return found
}

func isVariable(expr ast.Expr) bool {
	_, ok := ast.Unparen(expr).(*ast.Ident)
	return ok
}

func (a *analysis) isNil(expr ast.Expr) bool { return a.Info.Types[expr].IsNil() }

// isFixed reports whether an expression is a constant or nil.
func (a *analysis) isFixed(expr ast.Expr) bool {
	return a.isNil(expr) || a.Info.Types[expr].Value != nil
}

func (a *analysis) isBoolConstant(expr ast.Expr) bool {
	value := a.Info.Types[expr].Value
	return value != nil && value.Kind() == constant.Bool
}

// isZero reports whether an expression is nil, false, 0 or "".
func (a *analysis) isZero(expr ast.Expr) bool {
	value := a.Info.Types[expr].Value
	if value == nil {
		return a.isNil(expr)
	}
	return slices.Contains([]string{"false", "0", `""`}, value.ExactString())
}

// isAnswer reports whether a value of a type is a yes or a no. Yes is true for
// a bool, and nil for an error.
func isAnswer(t types.Type) bool {
	return isBool(t) || isError(t) || t == types.Typ[types.UntypedNil]
}

// answerAmong returns which of a function's results is its answer, or -1.
// It is the bool of `ok, reason`, and otherwise the last result.
func (a *analysis) answerAmong(results []ast.Expr) int {
	last := len(results) - 1
	switch {
	case last > 0 && isBool(a.Info.TypeOf(results[0])):
		return 0
	case last >= 0 && isAnswer(a.Info.TypeOf(results[last])):
		return last
	}
	return -1
}

func isBool(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

// stateType returns nil unless an expression is one of the machine's states.
func (a *analysis) stateType(expr ast.Expr) *machine.Type {
	return a.stateTypes.Of(a.Info.TypeOf(expr))
}

// reachesState reports whether code that is given a value of a type can change
// a state with it. A function may do anything, and a bare state is only a copy.
func (a *analysis) reachesState(t types.Type) bool {
	if t == nil {
		return false
	}
	if _, ok := t.Underlying().(*types.Signature); ok {
		return true
	}
	return a.stateTypes.Of(t) == nil && a.containsState(t, maxDepth)
}

// containsState reports whether a type is a state, or has one among its fields or elements.
func (a *analysis) containsState(t types.Type, depth int) bool {
	if found, ok := a.hasState[t]; ok || depth == 0 {
		return found
	}
	// A type that refers to itself finds this entry, which ends the search.
	a.hasState[t] = false
	found := a.stateTypes.Of(t) != nil
	switch t := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		found = a.containsState(t.Elem(), depth-1)
	case *types.Struct:
		for field := range t.Fields() {
			found = found || a.containsState(field.Type(), depth-1)
		}
	}
	a.hasState[t] = found
	return found
}
