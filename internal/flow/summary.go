package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/driftvet/driftvet/rules/machine"
)

// A Summary is what a caller needs to know of a function. Its zero value says nothing.
type Summary struct {
	Quiet   bool // it changes no state
	Changes bool // it may change one that it is not given
	Gets    *Field
	Sets    *Setter
	// Clears holds the guards that are false after a yes, and after a no; see isVerdict.
	Clears [2][]string
}

// The indexes of [Summary.Clears].
const (
	ifYes = iota
	ifNo
)

// A Field is a part of one of a function's inputs, which count from its receiver.
type Field struct {
	Input int
	Path  string
}

// A Setter stores a state in a field, whatever the field held.
type Setter struct {
	Field Field
	Input int           // which input is the state, or -1
	State machine.State // the state, if it is no input

	SkipsSame bool // it does nothing if the field has that state already
	Only      bool // it changes no state besides
}

// function returns the function or method that a call names, or nil.
func (a *analysis) function(call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(a.Info, call).(*types.Func)
	if fn != nil {
		fn = fn.Origin()
	}
	return fn
}

func (a *analysis) callee(call *ast.CallExpr) *Summary { return a.summary(a.function(call)) }

func (a *analysis) summary(fn *types.Func) *Summary {
	s := a.summaries[fn]
	if s != nil {
		return s
	}
	// A recursive call finds this empty one.
	s = &Summary{}
	a.summaries[fn] = s
	if decl := a.bodies[fn]; decl != nil {
		s = a.summarize(fn, decl.Body)
	} else if fn != nil {
		s = cmp.Or(a.Imported(fn), s)
	}
	a.summaries[fn] = s
	return s
}

func (a *analysis) worthExporting(fn *types.Func, s *Summary) bool {
	return s.Changes || s.Gets != nil || s.Clears[ifYes] != nil || s.Clears[ifNo] != nil ||
		slices.ContainsFunc(inputs(fn), func(v *types.Var) bool { return a.contains(v.Type(), maxDepth) })
}

func inputs(fn *types.Func) []*types.Var {
	all := slices.Collect(fn.Signature().Params().Variables())
	if receiver := fn.Signature().Recv(); receiver != nil {
		return slices.Insert(all, 0, receiver)
	}
	return all
}

func (a *analysis) summarize(fn *types.Func, body *ast.BlockStmt) *Summary {
	s := &Summary{}
	changes, guarded := 0, false
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.Ident:
			guarded = guarded || a.guardsNamed(node.Name) != nil
		case *ast.IncDecStmt:
			changes += a.stores(s, node.X)
		case *ast.AssignStmt:
			changes += a.stores(s, node.Lhs...)
		case *ast.CallExpr:
			callee := a.callee(node)
			guarded = guarded || callee.Clears[ifYes] != nil || callee.Clears[ifNo] != nil
			if s.Changes = s.Changes || callee.Changes; callee.Changes || a.mayChange(node) {
				changes++
			}
		}
	}
	if s.Quiet = changes == 0; s.Quiet {
		s.Gets = a.getter(fn, body)
	} else if s.Sets = a.setter(fn, body.List); s.Sets != nil {
		s.Sets.Only = s.Sets.Only && changes == 1
	}
	if guarded {
		yes, no := a.walk(body, nil)
		s.Clears = [2][]string{ifYes: yes.cleared(), ifNo: no.cleared()}
	}
	return s
}

// stores counts the targets that hold a state outside the function's own variables.
func (a *analysis) stores(s *Summary, targets ...ast.Expr) (count int) {
	for _, target := range targets {
		_, variable := ast.Unparen(target).(*ast.Ident)
		if t := a.Info.TypeOf(target); t != nil && a.contains(t, maxDepth) && (!variable || a.place(target).isGlobal()) {
			s.Changes = true
			count++
		}
	}
	return count
}

// field returns a place as a part of one of a function's inputs, or nil.
func (a *analysis) field(fn *types.Func, p place) *Field {
	for i, input := range inputs(fn) {
		if path, ok := strings.CutPrefix(string(p), string(a.variable(input))); ok && !strings.Contains(path, "[") {
			return &Field{i, path}
		}
	}
	return nil
}

// getter recognises a function whose only return is of a state in a field.
func (a *analysis) getter(fn *types.Func, body *ast.BlockStmt) *Field {
	if len(body.List) == 0 {
		return nil
	}
	last, ok := body.List[len(body.List)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 || a.stateType(last.Results[0]) == nil ||
		slices.ContainsFunc(body.List[:len(body.List)-1], func(s ast.Stmt) bool { return a.leaves(s) || a.rebinds(fn, s) }) {
		return nil
	}
	return a.field(fn, a.place(last.Results[0]))
}

// setter recognises the first store of a function, if nothing can keep it from
// being made. One that checks the transition first is no setter: calling it is safe.
func (a *analysis) setter(fn *types.Func, statements []ast.Stmt) *Setter {
	skipsSame := false
	for _, statement := range statements {
		if t, only, ok := a.transitIn(statement); ok {
			t.skipsSame = t.skipsSame || skipsSame
			return a.setterOf(fn, t, only)
		}
		if test, ok := statement.(*ast.IfStmt); ok && test.Init == nil && test.Else == nil {
			switch comparison, _ := ast.Unparen(test.Cond).(*ast.BinaryExpr); {
			case comparison == nil:
			case a.compares(comparison, token.NEQ):
				s := a.setter(fn, test.Body.List)
				if s != nil {
					s.SkipsSame = true
				}
				return s
			case a.compares(comparison, token.EQL):
				skipsSame = true
				continue
			case comparison.Op == token.EQL && a.Info.Types[comparison.Y].IsNil() && a.field(fn, a.place(comparison.X)) != nil:
				continue
			}
		}
		if a.leaves(statement) || a.rebinds(fn, statement) || inside(statement, a.transits) {
			return nil
		}
	}
	return nil
}

// compares reports whether two states, neither of them constant, are compared with op.
func (a *analysis) compares(c *ast.BinaryExpr, op token.Token) bool {
	return c.Op == op && a.stateType(c.X) != nil && a.place(c.X) != "" && a.place(c.Y) != ""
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
	if field == nil {
		return nil
	}
	// A store in a copy does not reach the caller.
	if _, pointer := inputs(fn)[field.Input].Type().Underlying().(*types.Pointer); !pointer {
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

// leaves reports whether a statement may keep those after it from running.
func (a *analysis) leaves(statement ast.Stmt) bool {
	return inside(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			return true
		case *ast.BranchStmt:
			return node.Tok == token.GOTO
		case *ast.CallExpr:
			return !a.mayReturn(node)
		}
		return false
	})
}

// rebinds reports whether a statement gives one of the function's inputs a new value.
func (a *analysis) rebinds(fn *types.Func, statement ast.Stmt) bool {
	return inside(statement, func(node ast.Node) bool {
		assign, ok := node.(*ast.AssignStmt)
		return ok && slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool {
			field := a.field(fn, a.place(target))
			return field != nil && field.Path == ""
		})
	})
}
