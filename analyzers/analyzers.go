// Package analyzers offers driftvet's rules on Go code to any driver of
// golang.org/x/tools/go/analysis, such as multichecker, nogo or gopls.
//
// Each analyzer finds the config and the baseline of a package as `driftvet
// check` does, and honours the same suppressions. Drivers have no severities,
// so only errors are reported. A message ends in its rule, which is also the
// diagnostic's category. A bad config is an error of the analyzer.
//
// A driver that caches results does not know about .driftvet.yaml, so its
// cache must be cleared when that changes. The driftvet binary under
// `go vet -vettool` and the golangci-lint plugin see to that themselves.
package analyzers

import (
	"encoding/json"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/vet"
	"github.com/driftvet/driftvet/rules"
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
type summaries struct{ ByRule []byte }

func (*summaries) AFact() {}

func (*summaries) String() string { return "summary" }

func run(pass *analysis.Pass, name string) error {
	p, err := packageOf(pass)
	if p == nil {
		return err
	}
	typed, err := p.Typed([]string{name})
	if err != nil {
		return err
	}
	for fn, facts := range typed.Facts {
		// A map has no fixed order in gob, and facts must always be encoded alike.
		encoded, err := json.Marshal(facts)
		if err != nil {
			return err
		}
		pass.ExportObjectFact(fn, &summaries{encoded})
	}
	diagnostics, err := p.Diagnose([]string{name}, typed)
	at := positions{pass.Fset, map[string]*token.File{}}
	for _, file := range pass.Files {
		in := pass.Fset.File(file.FileStart)
		at.files[in.Name()] = in
	}
	for _, d := range diagnostics {
		pass.Report(at.diagnostic(p, d))
	}
	return err
}

// packageOf returns nil for a package with no file that a person wrote.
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
	p := &vet.Package{
		Dir:     filepath.Dir(sources[0].Name),
		Sources: sources,
		Types: func() (*vet.Types, error) {
			return &vet.Types{Fset: pass.Fset, Files: pass.Files, Info: pass.TypesInfo}, nil
		},
		Sees: func(m *machine.Machine) bool {
			return slices.ContainsFunc(pass.Pkg.Imports(), m.Types().AnyIn) || len(pass.AllObjectFacts()) > 0
		},
		Imported: func(fn *types.Func) (facts vet.Facts) {
			if fact := new(summaries); pass.ImportObjectFact(fn, fact) {
				_ = json.Unmarshal(fact.ByRule, &facts) // run wrote it
			}
			return facts
		},
	}
	selection, err := config.Select(config.Flags{})
	if err == nil {
		err = vet.Locate(selection, p)
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// positions turns places in sources into those of a driver's file set.
type positions struct {
	fset  *token.FileSet
	files map[string]*token.File
}

func (at positions) of(source *vet.Source, p rules.Position) token.Pos {
	file := at.files[source.Name]
	if file == nil { // the driver has only what cgo made of it
		file = at.fset.AddFile(source.Name, -1, len(source.Raw))
		file.SetLinesForContent(source.Raw)
		at.files[source.Name] = file
	}
	return file.Pos(source.Offset(p))
}

func (at positions) diagnostic(p *vet.Package, d vet.Diagnostic) analysis.Diagnostic {
	out := analysis.Diagnostic{Pos: at.of(d.Source, d.Start), End: at.of(d.Source, d.End), Category: d.Rule, Message: d.Line()}
	if d.Fix != nil && d.Source.Name == d.Source.Compiled {
		fix := analysis.SuggestedFix{Message: d.FixTitle()}
		for _, edit := range d.Fix.Edits {
			in := p.SourceAt(edit.Path)
			fix.TextEdits = append(fix.TextEdits, analysis.TextEdit{Pos: at.of(in, edit.Start), End: at.of(in, edit.End), NewText: []byte(edit.New)})
		}
		out.SuggestedFixes = []analysis.SuggestedFix{fix}
	}
	return out
}
