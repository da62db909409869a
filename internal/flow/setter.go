package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
)

// A Setter is a function that stores a state in a field, whatever the field held.
// A call of one is checked as that assignment would be.
type Setter struct {
	Field Field
	Input int           // which input is the new state, or -1
	State machine.State // the new state, if it is no input

	SkipsSame bool // it does nothing if the field has that state already
	Exact     bool // it makes the store on every call, and changes no other state
}

// setter recognises the first store of a function, if no state and no guard can keep
// it from being made. One that checks the transition first is no setter: calling it is safe.
func (a *analysis) setter(fn *types.Func, statements []ast.Stmt) *Setter {
	skipsSame := false
	alwaysReached := true
	for _, statement := range statements {
		if store, exact, ok := a.storeIn(statement); ok {
			store.skipsSame = store.skipsSame || skipsSame
			return a.setterOf(fn, store, exact && alwaysReached)
		}
		if test, ok := statement.(*ast.IfStmt); ok && test.Init == nil && test.Else == nil {
			switch {
			case a.comparesStates(test.Cond, token.NEQ): // if w.mode != to { w.mode = to }
				setter := a.setter(fn, test.Body.List)
				if setter != nil {
					setter.SkipsSame = true
					setter.Exact = setter.Exact && alwaysReached
				}
				return setter
			case a.comparesStates(test.Cond, token.EQL): // if w.mode == to { return }
				skipsSame = true
				continue
			case a.onlyValidates(fn, test.Cond) && a.onlyLeaves(test.Body): // if w == nil { return }
				alwaysReached = false
				continue
			}
		}
		if a.mayLeave(statement) || a.rebinds(fn, statement) || anyNode(statement, a.storesState) {
			return nil
		}
	}
	return nil
}

// onlyValidates reports whether a condition, such as `w == nil || w.closed`, only
// asks whether the function's inputs are fit for use.
func (a *analysis) onlyValidates(fn *types.Func, condition ast.Expr) bool {
	guards, _ := a.guardsIn(condition)
	if guards != nil {
		return false
	}
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return a.onlyValidates(fn, condition.X)
	case *ast.BinaryExpr:
		if condition.Op == token.LAND || condition.Op == token.LOR {
			return a.onlyValidates(fn, condition.X) && a.onlyValidates(fn, condition.Y)
		}
		return a.isNil(condition.Y) && a.inputField(fn, a.location(condition.X)) != nil
	case *ast.SelectorExpr:
		return a.inputField(fn, a.location(condition)) != nil
	}
	return false
}

// onlyLeaves reports whether a block leaves the function, with no further test and no store.
func (a *analysis) onlyLeaves(block *ast.BlockStmt) bool {
	return a.mayLeave(block) && !anyNode(block, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.IfStmt, *ast.SwitchStmt:
			return true
		}
		return a.storesState(node)
	})
}

// comparesStates reports whether two states, neither of them constant, are compared with op.
func (a *analysis) comparesStates(condition ast.Expr, op token.Token) bool {
	comparison, ok := ast.Unparen(condition).(*ast.BinaryExpr)
	if !ok || comparison.Op != op || a.stateType(comparison.X) == nil {
		return false
	}
	return a.location(comparison.X) != "" && a.location(comparison.Y) != ""
}

// storeIn reads a statement that is an assignment to a state field or a call of
// a setter. The result exact means what it does in a [Setter].
func (a *analysis) storeIn(statement ast.Stmt) (store stateStore, exact, ok bool) {
	var expr ast.Expr
	switch statement := statement.(type) {
	case *ast.AssignStmt:
		paired := statement.Tok == token.ASSIGN && len(statement.Lhs) == len(statement.Rhs)
		for i, target := range statement.Lhs {
			if paired && a.isStateField(target) {
				return stateStore{target: a.location(target), value: a.operand(statement.Rhs[i])}, true, true
			}
		}
		expr = statement.Rhs[0]
	case *ast.IfStmt:
		return a.storeIn(statement.Init)
	case *ast.ExprStmt:
		expr = statement.X
	case *ast.ReturnStmt:
		if len(statement.Results) == 1 {
			expr = statement.Results[0]
		}
	}
	call, ok := expr.(*ast.CallExpr)
	if !ok {
		return stateStore{}, false, false
	}
	setter := a.calleeSummary(call).Sets
	store, ok = a.storeByCall(call, setter)
	return store, ok && setter.Exact, ok
}

// setterOf puts a store in terms of the function's inputs, or returns nil if it cannot.
func (a *analysis) setterOf(fn *types.Func, store stateStore, exact bool) *Setter {
	field := a.inputField(fn, store.target)
	if field == nil || !throughPointer(inputs(fn)[field.Input], field.Path) {
		return nil
	}
	setter := &Setter{Field: *field, Input: -1, SkipsSame: store.skipsSame, Exact: exact}
	source := a.inputField(fn, store.value.from)
	switch {
	case source != nil && source.Path == "":
		setter.Input = source.Input
	case store.value.constant.proved:
		setter.State = store.value.constant.states.list()[0]
	default:
		return nil
	}
	return setter
}

// throughPointer reports whether a store in a part of an input reaches the caller, and not a copy.
func throughPointer(input *types.Var, path string) bool {
	holder := input.Type()
	for _, name := range strings.Split(path, ".")[1:] {
		fields, ok := holder.Underlying().(*types.Struct)
		if !ok {
			break
		}
		for field := range fields.Fields() {
			if field.Name() == name {
				holder = field.Type()
			}
		}
	}
	_, isPointer := holder.Underlying().(*types.Pointer)
	return isPointer
}
