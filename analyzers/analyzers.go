// Package analyzers offers driftvet's rules on Go code to any driver of
// golang.org/x/tools/go/analysis, such as multichecker, nogo or gopls.
//
// Each analyzer finds the config and the baseline of a package as `driftvet
// check` does, and honours the same suppressions. Drivers have no severities,
// so only errors are reported. A message ends in its rule, which is also the
// diagnostic's category. A bad config is an error of the analyzer.
//
// A driver that caches results does not know about .driftvet.yaml or the signs
// that wake a built-in pack, so its cache must be cleared when they change. The
// driftvet binary under `go vet -vettool` and the golangci-lint plugin see to
// that themselves.
package analyzers

import (
	"encoding/json"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/vet"
)

// RetiredTerms reports the terms rules.
var RetiredTerms = &analysis.Analyzer{
	Name: vet.RetiredTerms,
	Doc: `report the words that a team has retired

The suggested fixes are those that cannot change what a program does, and the
rename of an unexported name with all its uses.`,
	Run: func(pass *analysis.Pass) (any, error) { return nil, run(pass, vet.RetiredTerms) },
}

// ClosedValues reports the values rules.
var ClosedValues = &analysis.Analyzer{
	Name: vet.ClosedValues,
	Doc: `report strings outside the closed set that a name may hold

Named constants are followed to their values, across packages.`,
	Run: func(pass *analysis.Pass) (any, error) { return nil, run(pass, vet.ClosedValues) },
}

// Transitions reports the machine rules.
var Transitions = &analysis.Analyzer{
	Name: vet.Transitions,
	Doc: `report code that departs from a declared state machine

It judges tables and predicates, and assignments of a state where the
conditions on the way prove the current one.`,
	Run:       func(pass *analysis.Pass) (any, error) { return nil, run(pass, vet.Transitions) },
	FactTypes: []analysis.Fact{new(summaries)},
}

// All returns the three analyzers.
func All() []*analysis.Analyzer { return []*analysis.Analyzer{RetiredTerms, ClosedValues, Transitions} }

// summaries is the fact that says what a function does to states and guards.
type summaries struct {
	// ByRule is a [vet.Facts] as JSON. Drivers encode facts with gob, which gives
	// a map no fixed order, and they require that a fact is always encoded alike.
	ByRule []byte
}

func (*summaries) AFact() {}

func (*summaries) String() string { return "summary" }

// run is the Run of the analyzer of that name.
func run(pass *analysis.Pass, name string) error {
	pkg, err := packageOf(pass)
	if pkg == nil {
		return err
	}
	typed, err := pkg.Typed([]string{name})
	if err != nil {
		return err
	}
	for fn, facts := range typed.Facts {
		encoded, err := json.Marshal(facts)
		if err != nil {
			return err
		}
		pass.ExportObjectFact(fn, &summaries{ByRule: encoded})
	}
	diagnostics, err := pkg.Diagnose([]string{name}, typed)
	if err != nil {
		return err
	}
	translate := newTranslator(pass, pkg)
	for _, diagnostic := range diagnostics {
		pass.Report(translate.diagnostic(diagnostic))
	}
	return nil
}

// packageOf returns nil for a package whose files the go command has all generated.
func packageOf(pass *analysis.Pass) (*vet.Package, error) {
	compiled := make([]string, len(pass.Files))
	for i, file := range pass.Files {
		compiled[i] = pass.Fset.File(file.FileStart).Name()
	}
	read := pass.ReadFile
	if read == nil {
		read = os.ReadFile
	}
	sources, err := vet.ReadSources("", compiled, read)
	if len(sources) == 0 {
		return nil, err
	}
	pkg := &vet.Package{
		Dir:     filepath.Dir(sources[0].Name),
		Sources: sources,
		Types: func() (*vet.Types, error) {
			return &vet.Types{Fset: pass.Fset, Files: pass.Files, Info: pass.TypesInfo}, nil
		},
		MayImportStates: func(m *machine.Machine) bool {
			return slices.ContainsFunc(pass.Pkg.Imports(), m.Types().AnyIn) || len(pass.AllObjectFacts()) > 0
		},
		Imported: func(fn *types.Func) vet.Facts { return importedFacts(pass, fn) },
	}
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return nil, err
	}
	if err := vet.LocateInModule(selection, pkg); err != nil {
		return nil, err
	}
	return pkg, nil
}

func importedFacts(pass *analysis.Pass, fn *types.Func) vet.Facts {
	var fact summaries
	if !pass.ImportObjectFact(fn, &fact) {
		return nil
	}
	var facts vet.Facts
	_ = json.Unmarshal(fact.ByRule, &facts) // It cannot fail, since run encoded it.
	return facts
}
