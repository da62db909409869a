// Package flow follows the control flow of typed Go code, to find assignments
// that make a transition which a machine forbids, or make one without its guard.
//
// It reports only what the conditions on the way prove. Whatever it cannot
// follow makes it forget, so a doubt costs a finding and never causes one.
package flow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/machine"
)

// A Package is the syntax and types of one package.
type Package struct {
	Files []*ast.File
	Info  *types.Info
	// Imported returns the summary of a function of another package, or nil.
	Imported func(*types.Func) *Summary
}

// Check returns the problems in a package, and the summaries that its importers need.
func Check(m *machine.Machine, pkg Package) ([]machine.Problem, map[*types.Func]*Summary) {
	a := &analysis{
		Package: pkg, machine: m, types: m.Types(),
		bodies: map[*types.Func]*ast.FuncDecl{}, summaries: map[*types.Func]*Summary{},
		ids: map[*types.Var]string{}, reach: map[types.Type]bool{}, guards: map[string][]string{},
		copies: map[types.Object][]string{},
	}
	var declared []*types.Func
	for _, file := range pkg.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if fn, ok := pkg.Info.Defs[decl.Name].(*types.Func); ok {
					a.bodies[fn], declared = decl, append(declared, fn)
				}
			}
		}
	}
	exported := map[*types.Func]*Summary{}
	for _, fn := range declared {
		if s := a.summary(fn); fn.Exported() && a.worthExporting(fn, s) {
			exported[fn] = s
		}
	}
	// A package that merely has the states' words in it is of no interest to its importers.
	if !a.types.Found() {
		maps.DeleteFunc(exported, func(_ *types.Func, s *Summary) bool { return s.Sets == nil })
	}
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				a.judge(node.Body)
			case *ast.FuncLit:
				a.judge(node.Body)
			}
		}
	}
	return a.problems, exported
}

// An analysis is one package held against one machine.
type analysis struct {
	Package
	machine   *machine.Machine
	types     *machine.Types
	bodies    map[*types.Func]*ast.FuncDecl
	summaries map[*types.Func]*Summary
	ids       map[*types.Var]string
	reach     map[types.Type]bool
	guards    map[string][]string       // by identifier
	copies    map[types.Object][]string // the guards that variables were read from
	problems  []machine.Problem
}

// judge reports the transitions that a function makes itself, closures aside.
func (a *analysis) judge(body *ast.BlockStmt) {
	if body != nil && inside(body, a.transits) {
		a.walk(body, func(at ast.Node, e env, t transit) {
			if message := a.fault(e, t); message != "" {
				a.problems = append(a.problems, machine.Problem{Pos: at.Pos(), End: at.End(), Message: message})
			}
		})
	}
}

// transits reports whether a node assigns a state to more than a variable, or calls a setter.
func (a *analysis) transits(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return slices.ContainsFunc(node.Lhs, a.isStateField)
	case *ast.CallExpr:
		return a.callee(node).Sets != nil
	}
	return false
}

func (a *analysis) isStateField(target ast.Expr) bool {
	_, variable := ast.Unparen(target).(*ast.Ident)
	return !variable && a.stateType(target) != nil
}

// inside reports whether test holds for a node of a tree, outside its function literals.
func inside(root ast.Node, test func(ast.Node) bool) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		_, closure := node.(*ast.FuncLit)
		found = found || node != nil && test(node)
		return !found && !closure
	})
	return found
}

// A transit is the storing of a state in a field.
type transit struct {
	field     place
	value     operand
	skipsSame bool     // it is not made if the field has that state already
	clears    []string // the guards that its setter sees to
}

// fault returns what is wrong with a transit, if the worlds prove its ends and
// every pair that it may make is wrong.
func (a *analysis) fault(e env, t transit) string {
	wrong := map[machine.Pair]bool{}
	for _, w := range e {
		from, to := w[t.field], t.value.in(w)
		if !from.proved || !to.proved {
			return ""
		}
		for _, source := range from.states.list() {
			for _, target := range to.states.list() {
				pair := machine.Pair{From: source, To: target}
				wrong[pair] = wrong[pair] || a.wrong(w, t, pair)
			}
		}
	}
	pairs := slices.SortedFunc(maps.Keys(wrong), func(p, q machine.Pair) int { return cmp.Or(int(p.From-q.From), int(p.To-q.To)) })
	if len(pairs) == 0 || slices.ContainsFunc(pairs, func(p machine.Pair) bool { return !wrong[p] }) {
		return ""
	}
	pair := pairs[max(0, slices.IndexFunc(pairs, func(p machine.Pair) bool { return p.From != p.To }))]
	if a.machine.Verdict(pair) == machine.Conditional {
		return fmt.Sprintf("%s, but this path does not rule that out; test it first", a.machine.Describe(pair))
	}
	return fmt.Sprintf("%s, but this path makes that transition", a.machine.Describe(pair))
}

func (a *analysis) wrong(w world, t transit, pair machine.Pair) bool {
	switch verdict := a.machine.Verdict(pair); {
	case a.machine.System(pair), t.skipsSame && pair.From == pair.To:
		return false
	case verdict == machine.Conditional:
		guard := a.machine.Guard(pair)
		return !w.clears(guard) && !slices.Contains(t.clears, guard)
	default:
		return verdict == machine.Forbidden
	}
}
