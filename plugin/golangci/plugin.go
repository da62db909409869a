// Package golangci registers driftvet's analyzers as the golangci-lint module
// plugin "driftvet". It is a module of its own, so that driftvet itself depends
// on nothing of golangci-lint.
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

// BuildAnalyzers returns the analyzers under names that change with the config,
// since golangci-lint caches issues and facts by name and knows no other config
// than its own. One more, under the plugin's name, reports for them all.
func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	digest, err := vet.Digest(".")
	if err != nil {
		return nil, err
	}
	reporter := &analysis.Analyzer{Name: name, Doc: "report departures from the rules in .driftvet.yaml", Run: report}
	for _, a := range analyzers.All() {
		reporter.Requires = append(reporter.Requires, collecting(a, a.Name+"_"+digest))
	}
	return append([]*analysis.Analyzer{reporter}, reporter.Requires...), nil
}

// collecting returns a copy of an analyzer whose diagnostics are its result.
func collecting(a *analysis.Analyzer, name string) *analysis.Analyzer {
	c := *a
	c.Name, c.ResultType = name, reflect.TypeFor[[]analysis.Diagnostic]()
	c.Run = func(pass *analysis.Pass) (any, error) {
		var diagnostics []analysis.Diagnostic
		quiet := *pass
		quiet.Report = func(d analysis.Diagnostic) { diagnostics = append(diagnostics, d) }
		_, err := a.Run(&quiet)
		return diagnostics, err
	}
	return &c
}

func report(pass *analysis.Pass) (any, error) {
	for _, a := range pass.Analyzer.Requires {
		for _, d := range pass.ResultOf[a].([]analysis.Diagnostic) {
			// golangci-lint drops the edits in other files, which would leave half a rename.
			d.SuggestedFixes = slices.DeleteFunc(d.SuggestedFixes, func(fix analysis.SuggestedFix) bool {
				return leaves(fix, pass.Fset.File(d.Pos), pass.Fset)
			})
			pass.Report(d)
		}
	}
	return nil, nil
}

func leaves(fix analysis.SuggestedFix, file *token.File, fset *token.FileSet) bool {
	return slices.ContainsFunc(fix.TextEdits, func(edit analysis.TextEdit) bool { return fset.File(edit.Pos) != file })
}
