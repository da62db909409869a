package machine

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// An evaluator runs the body of a predicate on constants. It knows if, switch,
// return and plain variables; anything else that could matter stops it.
type evaluator struct {
	info   *types.Info
	holder *types.Var // the receiver whose field is among the values
	values map[types.Object]constant.Value
	result bool
}

// An outcome is how a statement ends.
type outcome uint8

const (
	stuck outcome = iota
	proceeded
	returned
	broke
	fellThrough
)

func (e *evaluator) block(statements []ast.Stmt) outcome {
	for _, statement := range statements {
		if how := e.statement(statement); how != proceeded {
			return how
		}
	}
	return proceeded
}

func (e *evaluator) statement(statement ast.Stmt) outcome {
	switch s := statement.(type) {
	case nil, *ast.EmptyStmt:
		return proceeded
	case *ast.BlockStmt:
		return e.block(s.List)
	case *ast.ReturnStmt:
		return e.leave(s)
	case *ast.IfStmt:
		return e.branch(s)
	case *ast.SwitchStmt:
		return e.choose(s)
	case *ast.AssignStmt:
		return e.assign(s)
	case *ast.ExprStmt:
		return locking(s.X)
	case *ast.DeferStmt:
		return locking(s.Call)
	case *ast.BranchStmt:
		if s.Tok == token.FALLTHROUGH {
			return fellThrough
		}
		if s.Tok == token.BREAK && s.Label == nil {
			return broke
		}
	}
	return stuck
}

// locking lets a predicate take and release a mutex.
func locking(expr ast.Expr) outcome {
	if call, ok := expr.(*ast.CallExpr); ok {
		if name := lastName(call.Fun); name != nil && lexicon.Among(name.Name, "Lock Unlock RLock RUnlock") {
			return proceeded
		}
	}
	return stuck
}

func (e *evaluator) leave(s *ast.ReturnStmt) outcome {
	if len(s.Results) == 0 {
		return stuck
	}
	result := ast.Unparen(s.Results[0])
	if truth, ok := e.truth(result); ok {
		e.result = truth
		return returned
	}
	if e.info.Types[result].IsNil() {
		e.result = true
		return returned
	}
	if makesError(result) {
		e.result = false
		return returned
	}
	return stuck
}

// makesError knows the usual ways to write an error that is not nil.
func makesError(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		return expr.Op == token.AND
	case *ast.CallExpr:
		return lexicon.Among(types.ExprString(expr.Fun), "errors.New errors.Errorf fmt.Errorf")
	}
	name := lastName(expr)
	return name != nil && len(name.Name) > len("err") && strings.EqualFold(name.Name[:len("err")], "err")
}

func (e *evaluator) branch(s *ast.IfStmt) outcome {
	if e.statement(s.Init) != proceeded {
		return stuck
	}
	switch truth, ok := e.truth(s.Cond); {
	case !ok:
		return stuck
	case truth:
		return e.block(s.Body.List)
	}
	return e.statement(s.Else)
}

func (e *evaluator) choose(s *ast.SwitchStmt) outcome {
	if e.statement(s.Init) != proceeded {
		return stuck
	}
	chosen, ok := e.clause(s)
	if !ok {
		return stuck
	}
	for _, clause := range s.Body.List[chosen:] {
		switch how := e.block(clause.(*ast.CaseClause).Body); how {
		case fellThrough:
		case broke:
			return proceeded
		default:
			return how
		}
	}
	return proceeded
}

// clause returns the index of the clause that a switch takes, or one past the last.
func (e *evaluator) clause(s *ast.SwitchStmt) (chosen int, ok bool) {
	tag := constant.MakeBool(true)
	if s.Tag != nil {
		tag = e.value(s.Tag)
	}
	chosen = len(s.Body.List)
	for i, clause := range s.Body.List {
		cases := clause.(*ast.CaseClause).List
		if cases == nil {
			chosen = i
		}
		for _, expr := range cases {
			if same := operate(tag, token.EQL, e.value(expr)); same == nil || constant.BoolVal(same) {
				return i, same != nil
			}
		}
	}
	return chosen, true
}

func (e *evaluator) assign(s *ast.AssignStmt) outcome {
	if len(s.Lhs) != len(s.Rhs) || s.Tok != token.DEFINE && s.Tok != token.ASSIGN {
		return stuck
	}
	values := make([]constant.Value, len(s.Rhs))
	for i, expr := range s.Rhs {
		if values[i] = e.value(expr); values[i] == nil {
			return stuck
		}
	}
	for i, target := range s.Lhs {
		name, ok := target.(*ast.Ident)
		if !ok || e.info.ObjectOf(name) == nil {
			return stuck
		}
		e.values[e.info.ObjectOf(name)] = values[i]
	}
	return proceeded
}

func (e *evaluator) truth(expr ast.Expr) (truth, ok bool) {
	value := e.value(expr)
	ok = value != nil && value.Kind() == constant.Bool
	return ok && constant.BoolVal(value), ok
}

// value returns nil for what it cannot work out.
func (e *evaluator) value(expr ast.Expr) constant.Value {
	if value := e.info.Types[expr].Value; known(value) {
		return value
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return e.value(expr.X)
	case *ast.Ident:
		return e.values[e.info.Uses[expr]]
	case *ast.SelectorExpr:
		if base, ok := expr.X.(*ast.Ident); ok && e.holder != nil && e.info.Uses[base] == e.holder {
			return e.value(expr.Sel)
		}
	case *ast.UnaryExpr:
		if truth, ok := e.truth(expr.X); ok && expr.Op == token.NOT {
			return constant.MakeBool(!truth)
		}
	case *ast.BinaryExpr:
		if expr.Op == token.LAND || expr.Op == token.LOR {
			return e.logic(expr)
		}
		return operate(e.value(expr.X), expr.Op, e.value(expr.Y))
	}
	return nil
}

// logic settles && and || by either side, so `!busy && to == ModeUser` is false for other targets.
func (e *evaluator) logic(expr *ast.BinaryExpr) constant.Value {
	decisive := expr.Op == token.LOR
	left, leftOK := e.truth(expr.X)
	right, rightOK := e.truth(expr.Y)
	switch {
	case leftOK && left == decisive, rightOK && right == decisive:
		return constant.MakeBool(decisive)
	case leftOK && rightOK:
		return constant.MakeBool(!decisive)
	}
	return nil
}

func operate(x constant.Value, op token.Token, y constant.Value) constant.Value {
	if x == nil || y == nil || x.Kind() != y.Kind() {
		return nil
	}
	switch op {
	case token.EQL, token.NEQ:
		return constant.MakeBool(constant.Compare(x, op, y))
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		if x.Kind() == constant.Int {
			return constant.MakeBool(constant.Compare(x, op, y))
		}
	case token.ADD, token.AND, token.OR:
		if x.Kind() == constant.Int {
			return constant.BinaryOp(x, op, y)
		}
	}
	return nil
}
