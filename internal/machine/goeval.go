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
// return and plain variables; anything else that could matter makes it give up.
type evaluator struct {
	info *types.Info
	// holder is the receiver, if the current state is a field of it, as in `w.mode`.
	holder *types.Var
	// values holds the variables, and that field.
	values map[types.Object]constant.Value
	// allows is the predicate's answer, once it has returned: true, or a nil error.
	allows bool
}

// An outcome is how a statement ends.
type outcome uint8

const (
	gaveUp    outcome = iota // the evaluator cannot tell
	proceeded                // the next statement runs
	returned
	broke
	fellThrough
)

func (e *evaluator) block(statements []ast.Stmt) outcome {
	for _, statement := range statements {
		ending := e.statement(statement)
		if ending != proceeded {
			return ending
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
		return e.returnStatement(s)
	case *ast.IfStmt:
		return e.ifStatement(s)
	case *ast.SwitchStmt:
		return e.switchStatement(s)
	case *ast.AssignStmt:
		return e.assign(s)
	case *ast.ExprStmt:
		return skipLocking(s.X)
	case *ast.DeferStmt:
		return skipLocking(s.Call)
	case *ast.BranchStmt:
		if s.Tok == token.FALLTHROUGH {
			return fellThrough
		}
		if s.Tok == token.BREAK && s.Label == nil {
			return broke
		}
	}
	return gaveUp
}

// skipLocking lets a predicate take and release a mutex.
func skipLocking(expr ast.Expr) outcome {
	if call, ok := expr.(*ast.CallExpr); ok {
		name := lastName(call.Fun)
		if name != nil && lexicon.Among(name.Name, "Lock Unlock RLock RUnlock") {
			return proceeded
		}
	}
	return gaveUp
}

func (e *evaluator) returnStatement(s *ast.ReturnStmt) outcome {
	if len(s.Results) == 0 {
		return gaveUp
	}
	result := ast.Unparen(s.Results[0])
	if truth, ok := e.truth(result); ok {
		e.allows = truth
		return returned
	}
	if e.info.Types[result].IsNil() {
		e.allows = true
		return returned
	}
	if makesError(result) {
		e.allows = false
		return returned
	}
	return gaveUp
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
	// A variable such as errBusy or ErrBusy is one, but a plain err may be nil.
	name := lastName(expr)
	return name != nil && len(name.Name) > len("err") && strings.EqualFold(name.Name[:len("err")], "err")
}

func (e *evaluator) ifStatement(s *ast.IfStmt) outcome {
	if e.statement(s.Init) != proceeded {
		return gaveUp
	}
	truth, ok := e.truth(s.Cond)
	switch {
	case !ok:
		return gaveUp
	case truth:
		return e.block(s.Body.List)
	}
	return e.statement(s.Else)
}

func (e *evaluator) switchStatement(s *ast.SwitchStmt) outcome {
	if e.statement(s.Init) != proceeded {
		return gaveUp
	}
	chosen, ok := e.chosenClause(s)
	if !ok {
		return gaveUp
	}
	for _, clause := range s.Body.List[chosen:] {
		ending := e.block(clause.(*ast.CaseClause).Body)
		if ending == broke {
			return proceeded
		}
		if ending != fellThrough {
			return ending
		}
	}
	return proceeded
}

// chosenClause returns the index of the clause that a switch takes, or one past the last if it takes none.
func (e *evaluator) chosenClause(s *ast.SwitchStmt) (chosen int, ok bool) {
	tag := constant.MakeBool(true)
	if s.Tag != nil {
		tag = e.value(s.Tag)
	}
	chosen = len(s.Body.List)
	for i, clause := range s.Body.List {
		cases := clause.(*ast.CaseClause).List
		if cases == nil {
			chosen = i // The default is taken unless a later case matches.
		}
		for _, expr := range cases {
			matches := binaryOp(tag, token.EQL, e.value(expr))
			if matches == nil {
				return 0, false
			}
			if constant.BoolVal(matches) {
				return i, true
			}
		}
	}
	return chosen, true
}

func (e *evaluator) assign(s *ast.AssignStmt) outcome {
	if len(s.Lhs) != len(s.Rhs) || (s.Tok != token.DEFINE && s.Tok != token.ASSIGN) {
		return gaveUp
	}
	values := make([]constant.Value, len(s.Rhs))
	for i, expr := range s.Rhs {
		values[i] = e.value(expr)
		if values[i] == nil {
			return gaveUp
		}
	}
	for i, target := range s.Lhs {
		name, ok := target.(*ast.Ident)
		if !ok || e.info.ObjectOf(name) == nil {
			return gaveUp
		}
		e.values[e.info.ObjectOf(name)] = values[i]
	}
	return proceeded
}

func (e *evaluator) truth(expr ast.Expr) (truth, ok bool) {
	value := e.value(expr)
	if value == nil || value.Kind() != constant.Bool {
		return false, false
	}
	return constant.BoolVal(value), true
}

// value returns nil for what it cannot work out.
func (e *evaluator) value(expr ast.Expr) constant.Value {
	value := e.info.Types[expr].Value
	if isConstant(value) {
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
			return e.andOr(expr)
		}
		return binaryOp(e.value(expr.X), expr.Op, e.value(expr.Y))
	}
	return nil
}

// andOr lets either side decide && and ||. So `!busy && to == ModeUser` is false
// for every other target, though nothing is known of busy.
func (e *evaluator) andOr(expr *ast.BinaryExpr) constant.Value {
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

// isConstant reports whether the type checker has worked out a value.
func isConstant(value constant.Value) bool { return value != nil && value.Kind() != constant.Unknown }

// binaryOp returns nil if an operand is nil, or the operator is not one that predicates use on states.
func binaryOp(x constant.Value, op token.Token, y constant.Value) constant.Value {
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
