package flow

import (
	"go/ast"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

// guardsIn returns the guards of the first name in an expression that has any,
// and whether that name says their opposite, as notProcessingWorkOrder does.
func (a *analysis) guardsIn(expr ast.Node) (guards []string, negated bool) {
	anyNode(expr, func(node ast.Node) bool {
		name, ok := node.(*ast.Ident)
		if !ok {
			return false
		}
		guards = a.guardsNamed(name.Name)
		if guards != nil {
			negated = countNegations(name.Name) > countNegations(guards[0])
		} else {
			guards = a.guardCopies[a.Info.Uses[name]]
		}
		return guards != nil
	})
	return guards, negated
}

// noteGuardCopies lets n stand for the guard after `n := len(processingWorkOrders)`.
// A bool or an error needs no such help, since worlds keep its answer.
func (a *analysis) noteGuardCopies(assign *ast.AssignStmt) {
	for i, target := range assign.Lhs {
		name, ok := target.(*ast.Ident)
		if !ok || a.Info.Defs[name] == nil || isAnswer(a.Info.TypeOf(name)) {
			continue
		}
		// In `a, b := f()` both come from the one value.
		value := assign.Rhs[min(i, len(assign.Rhs)-1)]
		a.guardCopies[a.Info.Defs[name]], _ = a.guardsIn(value)
	}
}

func (a *analysis) guardsNamed(name string) []string {
	guards, ok := a.guardsByName[name]
	if !ok {
		guards = a.machine.GuardsIn(name)
		a.guardsByName[name] = guards
	}
	return guards
}

func countNegations(name string) int {
	count := 0
	for _, word := range phrase.Split(name) {
		if lexicon.Among(strings.ToLower(word), "not no done finished") {
			count++
		}
	}
	return count
}
