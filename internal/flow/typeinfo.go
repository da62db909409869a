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
	return a.stateTypes.Of(t) == nil && a.containsState(t)
}

// containsState reports whether a type is a state, or has one among its fields or elements.
func (a *analysis) containsState(t types.Type) bool {
	seen := map[types.Type]bool{}
	found := a.searchForState(t, seen)
	// Types may refer to each other, so only a search that fails is sure of all those that it met.
	if !found {
		for met := range seen {
			a.hasState[met] = false
		}
	}
	return found
}

func (a *analysis) searchForState(t types.Type, seen map[types.Type]bool) bool {
	if found, ok := a.hasState[t]; ok || seen[t] {
		return found
	}
	seen[t] = true
	found := a.stateTypes.Of(t) != nil
	switch inner := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		found = a.searchForState(inner.Elem(), seen)
	case *types.Struct:
		for field := range inner.Fields() {
			found = found || a.searchForState(field.Type(), seen)
		}
	}
	if found {
		a.hasState[t] = true
	}
	return found
}
