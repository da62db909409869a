package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"
)

// A walker carries what is known through one function.
type walker struct {
	*analysis
	tests   map[ast.Node]ast.Expr // each condition or case, with the tag of its switch if it has one
	escaped map[place]bool        // locals that other code may change

	// onTransit and onReturn are set only once nothing changes any more.
	onTransit func(ast.Node, env, transit)
	onReturn  func(*ast.ReturnStmt, env)
}

// walk shows a function's transits to onTransit, and returns the worlds in
// which it gives true (or a nil error, or nothing) and those in which it does not.
func (a *analysis) walk(body *ast.BlockStmt, onTransit func(ast.Node, env, transit)) (yes, no env) {
	w := &walker{analysis: a, tests: map[ast.Node]ast.Expr{}, escaped: map[place]bool{}}
	w.survey(body)
	blocks := cfg.New(body, a.mayReturn).Blocks
	before := w.settle(blocks)
	w.onTransit = onTransit
	w.onReturn = func(s *ast.ReturnStmt, e env) {
		ifTrue, ifFalse := w.returned(e, s)
		yes, no = yes.plus(ifTrue), no.plus(ifFalse)
	}
	for _, block := range blocks {
		if before[block.Index] != nil {
			w.block(block, before[block.Index])
		}
	}
	return yes, no
}

// settle returns the worlds that reach each block.
func (w *walker) settle(blocks []*cfg.Block) []env {
	before, joined, stale := make([]env, len(blocks)), make([]bool, len(blocks)), make([]bool, len(blocks))
	before[0], stale[0] = env{world{}}, true
	order := reversePostorder(blocks)
	for again := true; again; {
		again = false
		for _, block := range order {
			if !stale[block.Index] {
				continue
			}
			stale[block.Index] = false
			for i, after := range w.block(block, before[block.Index]) {
				next := block.Succs[i].Index
				sum := before[next].plus(after)
				// Once a block has had too many worlds it keeps one, so that this ends.
				joined[next] = joined[next] || len(sum) < len(before[next]) || slices.ContainsFunc(after, func(x world) bool { return !sum.holds(x) })
				if joined[next] {
					sum = sum.joined()
				}
				if slices.ContainsFunc(sum, func(x world) bool { return !before[next].holds(x) }) || len(sum) != len(before[next]) {
					before[next], stale[next], again = sum, true, true
				}
			}
		}
	}
	return before
}

// reversePostorder puts each block after those that lead to it, loops aside.
func reversePostorder(blocks []*cfg.Block) []*cfg.Block {
	var order []*cfg.Block
	seen := make([]bool, len(blocks))
	var visit func(*cfg.Block)
	visit = func(block *cfg.Block) {
		seen[block.Index] = true
		for _, next := range slices.Backward(block.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		order = append(order, block)
	}
	visit(blocks[0])
	slices.Reverse(order)
	return order
}

func (w *walker) survey(body *ast.BlockStmt) {
	var closure *ast.FuncLit
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.IfStmt:
			w.tests[node.Cond] = nil
		case *ast.ForStmt:
			w.tests[node.Cond] = nil
		case *ast.SwitchStmt:
			for _, clause := range node.Body.List {
				for _, label := range clause.(*ast.CaseClause).List {
					w.tests[label] = node.Tag
				}
			}
		case *ast.FuncLit:
			if closure == nil || node.Pos() >= closure.End() {
				closure = node
			}
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				w.escaped[w.place(node.X)] = true
			}
		case *ast.AssignStmt:
			w.noteCopies(node)
			for _, target := range node.Lhs {
				if closure != nil && node.Pos() < closure.End() {
					w.escaped[w.place(target)] = true
				}
			}
		}
	}
}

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

// block returns what holds on the way to each of a block's successors.
func (w *walker) block(block *cfg.Block, e env) []env {
	if loop, ok := block.Stmt.(*ast.RangeStmt); ok && block.Kind == cfg.KindRangeBody {
		e = w.overwrite(w.overwrite(e, loop.Key), loop.Value)
	} else if ok && block.Kind == cfg.KindRangeLoop && w.yields(loop) {
		e = e.forget(place.shared)
	}
	for i, node := range block.Nodes {
		tag, isTest := w.tests[node]
		switch last := i == len(block.Nodes)-1 && len(block.Succs) == 2; {
		case last && isTest && tag != nil:
			yes, no := w.equal(e, tag, node.(ast.Expr))
			return []env{yes, no}
		case last && isTest:
			yes, no := w.split(e, node.(ast.Expr))
			return []env{yes, no}
		}
		e = w.statement(e, node)
	}
	return slices.Repeat([]env{e}, len(block.Succs))
}

func (w *walker) statement(e env, node ast.Node) env {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.ASSIGN || node.Tok == token.DEFINE {
			return w.assign(e, node, node.Lhs, node.Rhs)
		}
		return w.overwrite(w.calls(e, node), node.Lhs[0])
	case *ast.ValueSpec:
		names := make([]ast.Expr, len(node.Names))
		for i, name := range node.Names {
			names[i] = name
		}
		return w.assign(e, node, names, node.Values)
	case *ast.IncDecStmt:
		return w.overwrite(w.calls(e, node), node.X)
	case *ast.DeferStmt:
		return e
	case *ast.GoStmt:
		return w.disturb(e, node.Call)
	case *ast.ReturnStmt:
		if w.onReturn != nil {
			w.onReturn(node, e)
		}
		return nil
	}
	return w.calls(e, node)
}

func (w *walker) returned(e env, s *ast.ReturnStmt) (yes, no env) {
	verdict := w.verdictAmong(s.Results)
	for i, result := range s.Results {
		if i != verdict {
			e = w.calls(e, result)
		}
	}
	if verdict < 0 {
		return e, e
	}
	yes, no = w.split(e, s.Results[verdict])
	// An error that is returned without being nil itself is taken for a failure.
	if of := w.Info.Types[s.Results[verdict]]; isError(of.Type) && !of.IsNil() && len(yes.cleared()) == 0 {
		yes = nil
	}
	return yes, no
}

// verdictAmong returns which of a function's results says yes or no, or -1.
func (a *analysis) verdictAmong(results []ast.Expr) int {
	last := len(results) - 1
	switch {
	case last > 0 && isBool(a.Info.TypeOf(results[0])):
		return 0
	case last >= 0 && isVerdict(a.Info.TypeOf(results[last])):
		return last
	}
	return -1
}

// isVerdict reports whether a value of a type is a yes or a no: a bool or an error.
func isVerdict(t types.Type) bool {
	return isBool(t) || isError(t) || t == types.Typ[types.UntypedNil]
}

func isBool(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }
