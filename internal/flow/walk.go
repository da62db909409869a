package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A walker carries what is known through one function.
type walker struct {
	*analysis
	// conditions holds each expression that chooses between two blocks. The
	// value is the tag of the switch for a case that has one, and otherwise nil.
	conditions map[ast.Node]ast.Expr
	// escaped holds the locations whose address is taken, or that a closure assigns to.
	escaped map[location]bool

	// These are nil while the worlds of the blocks are still growing, so that
	// they see each statement once, with all of its worlds.
	onStore  storeFunc
	onReturn func(*ast.ReturnStmt, worldSet)
}

// A storeFunc is shown a store in a field, with the worlds just before it.
type storeFunc func(at ast.Node, worlds worldSet, store stateStore)

// walk shows a function's stores to onStore, which may be nil. It returns the worlds
// in which the function answers yes, and those in which it answers no. A function
// that gives no answer does both.
func (a *analysis) walk(body *ast.BlockStmt, onStore storeFunc) (yes, no worldSet) {
	w := &walker{analysis: a, conditions: map[ast.Node]ast.Expr{}, escaped: map[location]bool{}}
	w.prepare(body)
	blocks := cfg.New(body, a.mayReturn).Blocks
	before := w.worldsBefore(blocks)
	w.onStore = onStore
	w.onReturn = func(statement *ast.ReturnStmt, worlds worldSet) {
		yesHere, noHere := w.splitOnReturn(worlds, statement)
		yes = yes.plus(yesHere)
		no = no.plus(noHere)
	}
	for _, block := range blocks {
		if before[block.Index] != nil {
			w.afterBlock(before[block.Index], block)
		}
	}
	return yes, no
}

// prepare notes a function's conditions, its escaped variables and its copies of guards.
func (w *walker) prepare(body *ast.BlockStmt) {
	closureEnd := token.NoPos // of the last outermost closure so far
	for node := range ast.Preorder(body) {
		switch node := node.(type) {
		case *ast.IfStmt:
			w.conditions[node.Cond] = nil
		case *ast.ForStmt:
			w.conditions[node.Cond] = nil
		case *ast.SwitchStmt:
			for _, clause := range node.Body.List {
				for _, label := range clause.(*ast.CaseClause).List {
					w.conditions[label] = node.Tag
				}
			}
		case *ast.FuncLit:
			closureEnd = max(closureEnd, node.End())
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				w.escaped[w.location(node.X)] = true
			}
		case *ast.AssignStmt:
			w.noteGuardCopies(node)
			if node.Pos() < closureEnd {
				for _, target := range node.Lhs {
					w.escaped[w.location(target)] = true
				}
			}
		}
	}
}

// isEscapedLocal reports whether a location is a local variable that other code may
// change. Calls forget only shared locations, so nothing may be noted of such a one.
func (w *walker) isEscapedLocal(loc location) bool { return w.escaped[loc] && !loc.isShared() }

// worldsBefore returns the worlds that reach each block. It passes them on from
// block to block until none gets a new one, which takes several rounds for a loop.
func (w *walker) worldsBefore(blocks []*cfg.Block) []worldSet {
	before := make([]worldSet, len(blocks))
	pending := make([]bool, len(blocks))    // its worlds have changed since it was last walked
	overflowed := make([]bool, len(blocks)) // it has had more than maxWorlds
	before[0] = worldSet{world{}}
	pending[0] = true
	order := reversePostorder(blocks)
	for slices.Contains(pending, true) {
		for _, block := range order {
			if !pending[block.Index] {
				continue
			}
			pending[block.Index] = false
			for i, arriving := range w.afterBlock(before[block.Index], block) {
				next := block.Succs[i].Index
				sum := before[next].plus(arriving)
				if len(sum) < len(before[next]) || !sum.hasAll(arriving) {
					overflowed[next] = true
				}
				// Such a block keeps one world from then on, or a loop could fill it again and again.
				if overflowed[next] {
					sum = sum.joined()
				}
				if !sum.equal(before[next]) {
					before[next] = sum
					pending[next] = true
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

// afterBlock returns the worlds that go on to each of a block's successors.
func (w *walker) afterBlock(worlds worldSet, block *cfg.Block) []worldSet {
	if loop, ok := block.Stmt.(*ast.RangeStmt); ok {
		switch {
		case block.Kind == cfg.KindRangeBody:
			worlds = w.overwrite(worlds, loop.Key)
			worlds = w.overwrite(worlds, loop.Value)
		case block.Kind == cfg.KindRangeLoop && w.yields(loop):
			worlds = worlds.forget(location.isShared)
		}
	}
	for i, node := range block.Nodes {
		tag, isCondition := w.conditions[node]
		if isCondition && i == len(block.Nodes)-1 && len(block.Succs) == 2 {
			var yes, no worldSet
			if tag != nil {
				yes, no = w.splitOnEqual(worlds, tag, node.(ast.Expr))
			} else {
				yes, no = w.split(worlds, node.(ast.Expr))
			}
			return []worldSet{yes, no}
		}
		worlds = w.afterStatement(worlds, node)
	}
	return slices.Repeat([]worldSet{worlds}, len(block.Succs))
}

func (w *walker) afterStatement(worlds worldSet, node ast.Node) worldSet {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if node.Tok == token.ASSIGN || node.Tok == token.DEFINE {
			return w.afterAssign(worlds, node, node.Lhs, node.Rhs)
		}
		return w.overwrite(w.afterCalls(worlds, node), node.Lhs[0])
	case *ast.ValueSpec:
		names := make([]ast.Expr, len(node.Names))
		for i, name := range node.Names {
			names[i] = name
		}
		return w.afterAssign(worlds, node, names, node.Values)
	case *ast.IncDecStmt:
		return w.overwrite(w.afterCalls(worlds, node), node.X)
	case *ast.DeferStmt:
		return worlds
	case *ast.GoStmt:
		return w.forgetReachable(worlds, node.Call)
	case *ast.ReturnStmt:
		if w.onReturn != nil {
			w.onReturn(node, worlds)
		}
		return nil
	}
	return w.afterCalls(worlds, node)
}

// splitOnReturn splits on the answer that a return statement gives.
func (w *walker) splitOnReturn(worlds worldSet, statement *ast.ReturnStmt) (yes, no worldSet) {
	answerIndex := w.answerAmong(statement.Results)
	for i, result := range statement.Results {
		if i != answerIndex {
			worlds = w.afterCalls(worlds, result)
		}
	}
	if answerIndex < 0 {
		return worlds, worlds
	}
	result := statement.Results[answerIndex]
	yes, no = w.split(worlds, result)
	// Any error but nil itself is taken for a failure, as in `return errBusy`, unless
	// it would clear a guard by being nil, as in `return w.checkNotBusy()`.
	if isError(w.Info.Types[result].Type) && !w.isNil(result) && len(yes.clearedGuards()) == 0 {
		yes = nil
	}
	return yes, no
}
