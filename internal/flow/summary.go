package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// A Summary is what a caller needs to know of a function. Its zero value says nothing.
type Summary struct {
	Known   bool // its body has been read
	Changes bool // it may change a state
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
	s := &Summary{Known: true}
	changes, guarded := 0, false
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.Ident:
			guarded = guarded || a.guardsNamed(node.Name) != nil
		case *ast.IncDecStmt:
			changes += a.stores(node.X)
		case *ast.AssignStmt:
			changes += a.stores(node.Lhs...)
		case *ast.CallExpr:
			callee := a.callee(node)
			guarded = guarded || callee.Clears[ifYes] != nil || callee.Clears[ifNo] != nil
			if a.mayChange(node) {
				changes++
			}
		default:
			if a.yields(node) {
				changes++
			}
		}
	}
	if s.Changes = changes > 0; !s.Changes {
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
func (a *analysis) stores(targets ...ast.Expr) (count int) {
	for _, target := range targets {
		_, variable := ast.Unparen(target).(*ast.Ident)
		if t := a.Info.TypeOf(target); t != nil && a.contains(t, maxDepth) && (!variable || a.place(target).isGlobal()) {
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
