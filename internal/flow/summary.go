package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Summary is what a caller needs to know of a function. Its zero value says nothing.
type Summary struct {
	FromBody     bool    // the function's body was read, so the rest can be relied on
	ChangesState bool    // it may change a state
	Gets         *Field  // the state that it returns, if it is a getter
	Sets         *Setter // the store that it makes, if it is a setter

	// ClearsIfYes holds the guards that are false once it has returned true or a
	// nil error, and ClearsIfNo those that are false after the other answer.
	ClearsIfYes, ClearsIfNo []string
}

// A Field is a part of one of a function's inputs.
type Field struct {
	Input int    // the receiver, if there is one, is number 0
	Path  string // such as ".session.mode"; empty for the input itself
}

func (s *Summary) clearsAny() bool { return s.ClearsIfYes != nil || s.ClearsIfNo != nil }

// alwaysClears returns the guards that are false after a call, whatever its answer.
func (s *Summary) alwaysClears() []string {
	mayHold := func(guard string) bool { return !slices.Contains(s.ClearsIfNo, guard) }
	return slices.DeleteFunc(slices.Clone(s.ClearsIfYes), mayHold)
}

func (a *analysis) calleeSummary(call *ast.CallExpr) *Summary { return a.summary(a.callee(call)) }

// summary never returns nil, though fn may be.
func (a *analysis) summary(fn *types.Func) *Summary {
	if summary, ok := a.summaries[fn]; ok {
		return summary
	}
	// A recursive call finds this empty one.
	summary := &Summary{}
	a.summaries[fn] = summary
	if body, ok := a.bodies[fn]; ok {
		summary = a.summarize(fn, body)
	} else if fn != nil {
		summary = cmp.Or(a.Imported(fn), summary)
	}
	a.summaries[fn] = summary
	return summary
}

// worthExporting reports whether an importer would guess wrongly without a summary.
// That includes one that does nothing, if the function is handed a state that it could change.
func (a *analysis) worthExporting(fn *types.Func, summary *Summary) bool {
	if summary.ChangesState || summary.Gets != nil || summary.clearsAny() {
		return true
	}
	return slices.ContainsFunc(inputs(fn), func(input *types.Var) bool {
		return a.containsState(input.Type())
	})
}

// inputs returns a function's receiver, if it has one, and then its parameters.
func inputs(fn *types.Func) []*types.Var {
	parameters := slices.Collect(fn.Signature().Params().Variables())
	receiver := fn.Signature().Recv()
	if receiver == nil {
		return parameters
	}
	return slices.Insert(parameters, 0, receiver)
}

func (a *analysis) summarize(fn *types.Func, body *ast.BlockStmt) *Summary {
	changes := 0
	mentionsGuard := false
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.Ident:
			mentionsGuard = mentionsGuard || a.guardsNamed(node.Name) != nil
		case *ast.IncDecStmt:
			changes += a.countSharedStates(node.X)
		case *ast.AssignStmt:
			changes += a.countSharedStates(node.Lhs...)
		case *ast.CallExpr:
			mentionsGuard = a.calleeSummary(node).clearsAny() || mentionsGuard
			if a.mayChangeState(node) {
				changes++
			}
		default:
			if a.yields(node) {
				changes++
			}
		}
	}
	summary := &Summary{FromBody: true, ChangesState: changes > 0}
	if summary.ChangesState {
		summary.Sets = a.setter(fn, body.List)
	} else {
		summary.Gets = a.getter(fn, body.List)
	}
	if summary.Sets != nil && changes > 1 {
		summary.Sets.Exact = false
	}
	if mentionsGuard {
		yes, no := a.walk(body, nil)
		summary.ClearsIfYes = yes.clearedGuards()
		summary.ClearsIfNo = no.clearedGuards()
	}
	return summary
}

// countSharedStates counts the targets that hold a state outside the function's own variables.
func (a *analysis) countSharedStates(targets ...ast.Expr) int {
	count := 0
	for _, target := range targets {
		targetType := a.Info.TypeOf(target)
		if targetType == nil || !a.containsState(targetType) {
			continue
		}
		if !isVariable(target) || a.location(target).isGlobal() {
			count++
		}
	}
	return count
}

// inputField returns a location as a part of one of a function's inputs, or nil.
func (a *analysis) inputField(fn *types.Func, loc location) *Field {
	for i, input := range inputs(fn) {
		path, ok := strings.CutPrefix(string(loc), string(a.variable(input)))
		if ok && !strings.Contains(path, "[") {
			return &Field{Input: i, Path: path}
		}
	}
	return nil
}

// getter recognises a function whose only return is of a state in a field.
func (a *analysis) getter(fn *types.Func, statements []ast.Stmt) *Field {
	if len(statements) == 0 {
		return nil
	}
	last, ok := statements[len(statements)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 || a.stateType(last.Results[0]) == nil {
		return nil
	}
	for _, statement := range statements[:len(statements)-1] {
		if a.mayLeave(statement) || a.rebinds(fn, statement) {
			return nil
		}
	}
	return a.inputField(fn, a.location(last.Results[0]))
}

// mayLeave reports whether a statement may keep those after it from running.
func (a *analysis) mayLeave(statement ast.Stmt) bool {
	return anyNode(statement, func(node ast.Node) bool {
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
	return anyNode(statement, func(node ast.Node) bool {
		assign, ok := node.(*ast.AssignStmt)
		return ok && slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool {
			field := a.inputField(fn, a.location(target))
			return field != nil && field.Path == ""
		})
	})
}
