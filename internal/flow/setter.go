package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
)

// A Setter stores a state in a field, whatever the field held.
type Setter struct {
	Field Field
	Input int           // which input is the state, or -1
	State machine.State // the state, if it is no input

	SkipsSame bool // it does nothing if the field has that state already
	Only      bool // it always does, and changes no state besides
}

// setter recognises the first store of a function, if no state and no guard can keep
// it from being made. One that checks the transition first is no setter: calling it is safe.
func (a *analysis) setter(fn *types.Func, statements []ast.Stmt) *Setter {
	skipsSame, certain := false, true
	for _, statement := range statements {
		if t, only, ok := a.transitIn(statement); ok {
			t.skipsSame = t.skipsSame || skipsSame
			return a.setterOf(fn, t, only && certain)
		}
		if test, ok := statement.(*ast.IfStmt); ok && test.Init == nil && test.Else == nil {
			switch {
			case a.compares(test.Cond, token.NEQ):
				s := a.setter(fn, test.Body.List)
				if s != nil {
					s.SkipsSame, s.Only = true, s.Only && certain
				}
				return s
			case a.compares(test.Cond, token.EQL):
				skipsSame = true
				continue
			case a.unrelated(fn, test.Cond) && a.givesUp(test.Body):
				certain = false
				continue
			}
		}
		if a.leaves(statement) || a.rebinds(fn, statement) || inside(statement, a.transits) {
			return nil
		}
	}
	return nil
}

// unrelated reports whether a condition, such as `w == nil || w.closed`, only
// asks whether the function's inputs are fit for use.
func (a *analysis) unrelated(fn *types.Func, condition ast.Expr) bool {
	if guards, _ := a.guardsIn(condition); guards != nil {
		return false
	}
	switch c := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return a.unrelated(fn, c.X)
	case *ast.BinaryExpr:
		if c.Op == token.LAND || c.Op == token.LOR {
			return a.unrelated(fn, c.X) && a.unrelated(fn, c.Y)
		}
		return a.Info.Types[c.Y].IsNil() && a.field(fn, a.place(c.X)) != nil
	case *ast.SelectorExpr:
		return a.field(fn, a.place(c)) != nil
	}
	return false
}

// givesUp reports whether a block only leaves the function.
func (a *analysis) givesUp(block *ast.BlockStmt) bool {
	return a.leaves(block) && !inside(block, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.IfStmt, *ast.SwitchStmt:
			return true
		}
		return a.transits(node)
	})
}

// compares reports whether two states, neither of them constant, are compared with op.
func (a *analysis) compares(condition ast.Expr, op token.Token) bool {
	c, ok := ast.Unparen(condition).(*ast.BinaryExpr)
	return ok && c.Op == op && a.stateType(c.X) != nil && a.place(c.X) != "" && a.place(c.Y) != ""
}

// transitIn reads a statement that is an assignment to a field or a call of a setter.
func (a *analysis) transitIn(statement ast.Stmt) (t transit, only, ok bool) {
	var expr ast.Expr
	switch s := statement.(type) {
	case *ast.AssignStmt:
		for i, target := range s.Lhs {
			if s.Tok == token.ASSIGN && len(s.Lhs) == len(s.Rhs) && a.isStateField(target) {
				return transit{field: a.place(target), value: a.operand(s.Rhs[i])}, true, true
			}
		}
		expr = s.Rhs[0]
	case *ast.IfStmt:
		return a.transitIn(s.Init)
	case *ast.ExprStmt:
		expr = s.X
	case *ast.ReturnStmt:
		if len(s.Results) == 1 {
			expr = s.Results[0]
		}
	}
	if call, isCall := expr.(*ast.CallExpr); isCall {
		sets := a.callee(call).Sets
		t, ok = a.transitOf(call, sets)
		return t, ok && sets.Only, ok
	}
	return transit{}, false, false
}

func (a *analysis) setterOf(fn *types.Func, t transit, only bool) *Setter {
	field := a.field(fn, t.field)
	if field == nil || !throughPointer(inputs(fn)[field.Input], field.Path) {
		return nil
	}
	s := &Setter{Field: *field, Input: -1, SkipsSame: t.skipsSame, Only: only}
	if value := a.field(fn, t.value.from); value != nil && value.Path == "" {
		s.Input = value.Input
	} else if t.value.constant.proved {
		s.State = t.value.constant.states.list()[0]
	} else {
		return nil
	}
	return s
}

// throughPointer reports whether a store in a part of an input reaches the caller, and not a copy.
func throughPointer(input *types.Var, path string) bool {
	t := input.Type()
	for _, name := range strings.Split(path, ".")[1:] {
		s, ok := t.Underlying().(*types.Struct)
		if !ok {
			break
		}
		for field := range s.Fields() {
			if field.Name() == name {
				t = field.Type()
			}
		}
	}
	_, pointer := t.Underlying().(*types.Pointer)
	return pointer
}
