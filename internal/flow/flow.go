// Package flow follows the control flow of typed Go code, to find assignments
// that make a transition which a machine forbids, or make one without its guard:
//
//	if w.mode == User {
//		w.mode = Idle // reported, if the machine has no User → Idle
//	}
//
// It reports only what the conditions on the way prove. Whatever it cannot
// follow makes it forget, so a doubt costs a finding and never causes one.
//
// A location is a variable or a field, and a fact is what is known of one. A
// world holds the facts that are true together on some of the paths to a point.
// A walker carries a set of worlds through a function: a condition splits the
// set, and an assignment or a call changes it. A call is not entered, but
// replaced by the [Summary] of its function.
//
// A guard is the condition that blocks a transition, such as "busy". It is
// cleared on a path where the code has shown it to be false.
package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"

	"github.com/driftvet/driftvet/internal/machine"
)

// A Package is the syntax and types of one package.
type Package struct {
	Files []*ast.File
	Info  *types.Info
	// Imported returns the summary of a function of another package, or nil.
	Imported func(*types.Func) *Summary
}

// A Problem is a place where code departs from a machine.
type Problem struct {
	Pos, End token.Pos
	Message  string
}

// Check returns the problems in a package, and the summaries that its importers need.
func Check(m *machine.Machine, pkg Package) ([]Problem, map[*types.Func]*Summary) {
	a := &analysis{
		Package:      pkg,
		machine:      m,
		stateTypes:   m.Types(),
		bodies:       map[*types.Func]*ast.BlockStmt{},
		summaries:    map[*types.Func]*Summary{},
		variables:    map[*types.Var]location{},
		hasState:     map[types.Type]bool{},
		guardsByName: map[string][]string{},
		guardCopies:  map[types.Object][]string{},
	}
	exported := a.exportedSummaries(a.declareFunctions())
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				a.checkBody(node.Body)
			case *ast.FuncLit:
				a.checkBody(node.Body)
			}
		}
	}
	return a.problems, exported
}

// An analysis compares one package with one machine.
type analysis struct {
	Package
	machine    *machine.Machine
	stateTypes *machine.Types
	bodies     map[*types.Func]*ast.BlockStmt
	problems   []Problem

	// guardCopies holds the guards that each variable was read from; see noteGuardCopies.
	guardCopies map[types.Object][]string

	// These remember the answers of summary, variable, containsState and guardsNamed.
	summaries    map[*types.Func]*Summary
	variables    map[*types.Var]location
	hasState     map[types.Type]bool
	guardsByName map[string][]string
}

// declareFunctions fills in bodies, and returns those functions in the order of the source.
func (a *analysis) declareFunctions() []*types.Func {
	var declared []*types.Func
	for _, file := range a.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil {
				continue
			}
			if fn, ok := a.Info.Defs[decl.Name].(*types.Func); ok {
				a.bodies[fn] = decl.Body
				declared = append(declared, fn)
			}
		}
	}
	return declared
}

// exportedSummaries summarizes every function, and returns the summaries that tell an importer something.
func (a *analysis) exportedSummaries(declared []*types.Func) map[*types.Func]*Summary {
	exported := map[*types.Func]*Summary{}
	for _, fn := range declared {
		summary := a.summary(fn)
		if fn.Exported() && a.worthExporting(fn, summary) {
			exported[fn] = summary
		}
	}
	// A package that merely has the states' words in it is of no interest to its importers.
	if !a.stateTypes.Found() {
		maps.DeleteFunc(exported, func(_ *types.Func, summary *Summary) bool { return summary.Sets == nil })
	}
	return exported
}

// checkBody reports the wrong transitions that a function makes itself, closures aside.
func (a *analysis) checkBody(body *ast.BlockStmt) {
	if body == nil || !anyNode(body, a.storesState) {
		return
	}
	a.walk(body, func(at ast.Node, worlds worldSet, store stateStore) {
		message := a.objection(worlds, store)
		if message != "" {
			a.problems = append(a.problems, Problem{Pos: at.Pos(), End: at.End(), Message: message})
		}
	})
}
