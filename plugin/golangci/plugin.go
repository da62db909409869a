// Package golangci registers driftvet's analyzers as the golangci-lint module
// plugin "driftvet". `golangci-lint custom` imports it; see docs/go-vet.md.
package golangci

import (
	"errors"
	"go/token"
	"reflect"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/driftvet/driftvet/analyzers"
	"github.com/driftvet/driftvet/internal/vet"
)

const name = "driftvet"

func init() {
	register.Plugin(name, func(settings any) (register.LinterPlugin, error) {
		if _, err := register.DecodeSettings[struct{}](settings); err != nil {
			return nil, errors.New("it has no settings here; its rules are in .driftvet.yaml")
		}
		return plugin{}, nil
	})
}

type plugin struct{}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers returns the analyzers under names that change with driftvet's config.
// golangci-lint caches issues and facts by name, and would otherwise keep stale ones.
// Those names are not for users to see, so one more analyzer reports for them all.
func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	digest, err := vet.Digest(".")
	if err != nil {
		return nil, err
	}
	reporter := &analysis.Analyzer{
		Name: name,
		Doc:  "report departures from the rules in .driftvet.yaml",
		Run:  reportCollected,
	}
	for _, analyzer := range analyzers.All() {
		reporter.Requires = append(reporter.Requires, collecting(analyzer, analyzer.Name+"_"+digest))
	}
	return append([]*analysis.Analyzer{reporter}, reporter.Requires...), nil
}

// collecting returns a copy of an analyzer whose diagnostics are its result.
func collecting(original *analysis.Analyzer, newName string) *analysis.Analyzer {
	collector := *original
	collector.Name = newName
	collector.ResultType = reflect.TypeFor[[]analysis.Diagnostic]()
	collector.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		quiet := *pass
		quiet.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		_, err := original.Run(&quiet)
		return diagnostics, err
	}
	return &collector
}

func reportCollected(pass *analysis.Pass) (any, error) {
	for _, collector := range pass.Analyzer.Requires {
		for _, d := range pass.ResultOf[collector].([]analysis.Diagnostic) {
			// golangci-lint drops the edits in other files, which would leave half a rename.
			d.SuggestedFixes = slices.DeleteFunc(d.SuggestedFixes, func(fix analysis.SuggestedFix) bool {
				return editsOtherFile(fix, pass.Fset.File(d.Pos), pass.Fset)
			})
			pass.Report(d)
		}
	}
	return nil, nil
}

func editsOtherFile(fix analysis.SuggestedFix, file *token.File, fset *token.FileSet) bool {
	return slices.ContainsFunc(fix.TextEdits, func(edit analysis.TextEdit) bool {
		return fset.File(edit.Pos) != file
	})
}
