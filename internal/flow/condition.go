package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/phrase"
)

// split returns the worlds in which a condition is true, or an error is nil, and those in which it is not.
func (w *walker) split(e env, condition ast.Expr) (yes, no env) {
	condition = ast.Unparen(condition)
	if of := w.Info.Types[condition]; of.IsNil() || of.Value != nil && of.Value.Kind() == constant.Bool {
		if of.IsNil() || constant.BoolVal(of.Value) {
			return e, nil
		}
		return nil, e
	}
	switch c := condition.(type) {
	case *ast.UnaryExpr:
		if c.Op == token.NOT {
			no, yes = w.split(e, c.X)
			return yes, no
		}
	case *ast.BinaryExpr:
		return w.binary(e, c)
	}
	return w.leaf(e, condition)
}

func (w *walker) binary(e env, c *ast.BinaryExpr) (yes, no env) {
	switch c.Op {
	case token.LAND:
		first, early := w.split(e, c.X)
		yes, no = w.split(first, c.Y)
		return yes, early.plus(no)
	case token.LOR:
		early, first := w.split(e, c.X)
		yes, no = w.split(first, c.Y)
		return early.plus(yes), no
	case token.EQL:
		return w.equal(e, c.X, c.Y)
	case token.NEQ:
		no, yes = w.equal(e, c.X, c.Y)
		return yes, no
	}
	e = w.calls(e, c)
	guards, _ := w.guardsIn(c)
	if c.Op == token.GTR && w.isZero(c.Y) {
		return e.settle(guards, false), e.settle(guards, true)
	}
	// The guard is tested in some way that is not understood, which is no ground for a finding.
	e = e.settle(guards, true)
	return e, e
}

// equal splits on x == y.
func (w *walker) equal(e env, x, y ast.Expr) (yes, no env) {
	if of := w.Info.Types[x]; of.Value != nil || of.IsNil() {
		x, y = y, x
	}
	if of := w.Info.Types[y]; isVerdict(w.Info.TypeOf(x)) && (of.Value != nil || of.IsNil()) {
		if yes, no = w.split(e, x); !of.IsNil() && w.isZero(y) {
			return no, yes
		}
		return yes, no
	}
	e = w.calls(w.calls(e, x), y)
	if t := w.stateType(x); t != nil {
		if state, ok := t.State(w.Info.Types[y].Value); ok {
			return w.narrow(e, w.place(x), t, state, true), w.narrow(e, w.place(x), t, state, false)
		}
	}
	guards, negated := w.guardsIn(x)
	if w.isZero(y) {
		return e.settle(guards, !negated), e.settle(guards, negated)
	}
	more, _ := w.guardsIn(y)
	e = e.settle(slices.Concat(guards, more), true)
	return e, e
}

// narrow keeps the worlds in which a place may hold a state, or may not, and notes that it does or does not.
func (w *walker) narrow(e env, p place, t *machine.Type, state machine.State, holds bool) env {
	count := len(w.machine.States)
	if p == "" || w.escaped[p] && !p.shared() {
		return e
	}
	return e.each(func(x world) world {
		for _, at := range []place{p, x[p].copyOf} {
			if at == "" {
				continue
			}
			f := x[at]
			if f.states == "" {
				if f.states = stateSet(strings.Repeat("1", count+1)); t.Exhaustive() {
					f.states = f.states.without(machine.State(count))
				}
			}
			if holds && !f.states.has(state) {
				return nil
			}
			if f.states = f.states.without(state); holds {
				f.states = only(state, count)
			}
			left := f.states.list()
			if len(left) == 0 {
				return nil
			}
			f.proved = f.proved || len(left) == 1 && int(left[0]) < count
			x = x.with(at, f)
		}
		return x
	})
}

// leaf splits on a variable, a field or a call.
func (w *walker) leaf(e env, condition ast.Expr) (yes, no env) {
	e = w.calls(e, condition)
	yes, no = e, e
	if p := w.place(condition); p != "" {
		when := func(truth bool) env {
			return slices.DeleteFunc(slices.Clone(e), func(x world) bool { return x[p].known && x[p].truth != truth })
		}
		yes, no = when(true), when(false)
	}
	if call, ok := condition.(*ast.CallExpr); ok {
		if clears := w.callee(call).Clears; clears[ifYes] != nil || clears[ifNo] != nil {
			return yes.settle(clears[ifYes], true), no.settle(clears[ifNo], true)
		}
	}
	// An error that is named for the guard is nil when the guard does not hold.
	guards, negated := w.guardsIn(condition)
	negated = negated || isError(w.Info.TypeOf(condition))
	return yes.settle(guards, negated), no.settle(guards, !negated)
}

func (a *analysis) isZero(expr ast.Expr) bool {
	of := a.Info.Types[expr]
	return of.IsNil() || of.Value != nil && slices.Contains([]string{"false", "0", `""`}, of.Value.ExactString())
}

// guardsIn returns the guards that an expression names, and whether the name
// says their opposite, as notProcessingWorkOrder does.
func (a *analysis) guardsIn(expr ast.Node) (guards []string, negated bool) {
	inside(expr, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			if guards = a.guardsNamed(name.Name); guards != nil {
				negated = denials(name.Name) > denials(guards[0])
			} else {
				guards = a.copies[a.Info.Uses[name]]
			}
		}
		return guards != nil
	})
	return guards, negated
}

// noteCopies lets n stand for the guard after `n := len(processingWorkOrders)`.
// A bool or an error needs no such help, since worlds keep its outcome.
func (a *analysis) noteCopies(assign *ast.AssignStmt) {
	for i, target := range assign.Lhs {
		if name, ok := target.(*ast.Ident); ok && a.Info.Defs[name] != nil && !isVerdict(a.Info.TypeOf(name)) {
			a.copies[a.Info.Defs[name]], _ = a.guardsIn(assign.Rhs[min(i, len(assign.Rhs)-1)])
		}
	}
}

func (a *analysis) guardsNamed(name string) []string {
	guards, ok := a.guards[name]
	if !ok {
		guards = a.machine.GuardsIn(name)
		a.guards[name] = guards
	}
	return guards
}

func denials(name string) (count int) {
	for _, word := range phrase.Split(name) {
		if slices.Contains([]string{"not", "no", "done", "finished"}, strings.ToLower(word)) {
			count++
		}
	}
	return count
}
