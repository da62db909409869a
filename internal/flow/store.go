package flow

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/machine"
)

// A stateStore puts a state in a location, as `w.mode = User` and `w.setMode(next)` do.
type stateStore struct {
	target    location
	value     operand
	skipsSame bool     // it is not made if the target has that state already
	clears    []string // the guards that its setter tests first
}

// An operand is a state that is constant, or is read from a location.
// Its zero value is a state of which nothing is known.
type operand struct {
	constant fact
	from     location
}

func (o operand) in(w world) fact {
	if o.from != "" {
		return w[o.from]
	}
	return o.constant
}

func (a *analysis) operand(expr ast.Expr) operand {
	stateType := a.stateType(expr)
	if stateType != nil {
		if state, ok := stateType.State(a.Info.Types[expr].Value); ok {
			return a.constantOperand(state)
		}
	}
	return operand{from: a.location(expr)}
}

func (a *analysis) constantOperand(state machine.State) operand {
	return operand{constant: fact{states: oneState(state, len(a.machine.States)), proved: true}}
}

// storesState reports whether a node assigns to a state field, or calls a setter.
func (a *analysis) storesState(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return slices.ContainsFunc(node.Lhs, a.isStateField)
	case *ast.CallExpr:
		return a.calleeSummary(node).Sets != nil
	}
	return false
}

// isStateField reports whether an expression is a state and more than a plain variable, as `w.mode` is.
func (a *analysis) isStateField(expr ast.Expr) bool {
	return !isVariable(expr) && a.stateType(expr) != nil
}

// objection returns what is wrong with a store, or "". It objects only if every
// world proves both the old state and the new, and every pair of those is wrong.
func (a *analysis) objection(worlds worldSet, store stateStore) string {
	wrong := map[machine.Pair]bool{}
	for _, w := range worlds {
		before := w[store.target]
		after := store.value.in(w)
		if !before.proved || !after.proved {
			return ""
		}
		for _, from := range before.states.list() {
			for _, to := range after.states.list() {
				pair := machine.Pair{From: from, To: to}
				wrong[pair] = wrong[pair] || a.isWrong(w, store, pair)
			}
		}
	}
	pairs := slices.SortedFunc(maps.Keys(wrong), func(p, q machine.Pair) int {
		return cmp.Or(cmp.Compare(p.From, q.From), cmp.Compare(p.To, q.To))
	})
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(p machine.Pair) bool { return !wrong[p] }) {
		return ""
	}
	// A pair that changes the state makes a better example than one that keeps it.
	firstChange := slices.IndexFunc(pairs, func(p machine.Pair) bool { return p.From != p.To })
	example := pairs[max(0, firstChange)]
	if a.machine.Verdict(example) == machine.Conditional {
		return a.machine.Describe(example) + ", but this path does not rule that out; test it first"
	}
	return a.machine.Describe(example) + ", but this path makes that transition"
}

// isWrong reports whether a store that makes a pair in a world departs from the machine.
func (a *analysis) isWrong(w world, store stateStore, pair machine.Pair) bool {
	if a.machine.System(pair) || (store.skipsSame && pair.From == pair.To) {
		return false
	}
	verdict := a.machine.Verdict(pair)
	if verdict == machine.Conditional {
		guard := a.machine.Guard(pair)
		return !w.clears(guard) && !slices.Contains(store.clears, guard)
	}
	return verdict == machine.Forbidden
}
