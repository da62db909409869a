// Package vet takes Go packages through the engine, together with what only
// their types show. It is all that `go vet`, `driftvet vet` and the public
// analyzers share, and works out types only for a package that needs them.
package vet

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/flow"
	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/values"
)

// The names of the analyzers.
const (
	RetiredTerms = "retiredterms"
	ClosedValues = "closedvalues"
	Transitions  = "transitions"
)

// Analyzers returns the names of all three.
func Analyzers() []string { return []string{RetiredTerms, ClosedValues, Transitions} }

// AnalyzerOf returns the analyzer that reports a rule, or "" if only check does.
func AnalyzerOf(rule *rules.Rule) string {
	switch {
	case rule.Kind == "terms", rule.Checker.IsZero(): // one of the three must report bad directives
		return RetiredTerms
	case rule.Kind == "values":
		return ClosedValues
	case rule.Kind == "machine":
		return Transitions
	}
	return ""
}

// HasAnalyzer reports whether one of the analyzers reports a rule.
func HasAnalyzer(rule *rules.Rule) bool { return AnalyzerOf(rule) != "" }

// A Package is one Go package, as some driver has it.
type Package struct {
	Dir     string // on disk
	Sources []*Source
	// Types is called only if they are needed, and perhaps more than once.
	Types func() (*Types, error)
	// MayImportStates reports whether a direct import may declare a machine's states, or any import has facts.
	MayImportStates func(*machine.Machine) bool
	// Imported returns what was learnt of a function in its own package.
	Imported func(*types.Func) Facts

	site      *site
	lacksSign bool // Diagnose dropped a finding of a pack that has no sign under the root
}

// Types is a package after type checking.
type Types struct {
	Fset  *token.FileSet
	Files []*ast.File
	Info  *types.Info
}

// Facts are the summaries of one function, by machine.
type Facts map[string]*flow.Summary

// Typed is what only a package's types show.
type Typed struct {
	Findings []rules.Finding // with paths from the top of their tree, and not yet suppressed
	Facts    map[*types.Func]Facts
}

// Typed runs the checks that need types, for the named analyzers.
func (p *Package) Typed(analyzers []string) (*Typed, error) {
	typed := &Typed{Facts: map[*types.Func]Facts{}}
	c, err := p.site.roots.Of(p.site.folder).Config()
	if err != nil {
		return typed, nil // The engine reports it, unless the folder is excluded.
	}
	for _, rule := range c.Rules {
		if !slices.Contains(analyzers, AnalyzerOf(rule)) || !p.needsTypes(rule) {
			continue
		}
		t, err := p.Types()
		if err != nil {
			return nil, err
		}
		var found []rules.Finding
		switch checker := rule.Checker.File.(type) {
		case *values.Checker:
			found = p.closedValues(t, checker)
		case *machine.Machine:
			found = p.transitions(t, rule.ID, checker, typed.Facts)
		}
		for _, f := range found {
			f.Rule = rule.ID
			typed.Findings = append(typed.Findings, f)
		}
	}
	return typed, nil
}

func (p *Package) needsTypes(rule *rules.Rule) bool {
	texts := make([][]byte, len(p.Sources))
	for i, source := range p.Sources {
		texts[i] = source.file.Text
	}
	switch checker := rule.Checker.File.(type) {
	case *values.Checker:
		return slices.ContainsFunc(texts, phrase.Of(checker.Cues()...).Holds)
	case *machine.Machine:
		return checker.NamedIn(texts...) || p.MayImportStates(checker)
	}
	return false
}

// transitions checks the package against a machine, and adds to the facts of its functions.
func (p *Package) transitions(
	t *Types, rule string, m *machine.Machine, facts map[*types.Func]Facts,
) (findings []rules.Finding) {
	// Under another config the same id may stand for other states.
	key := rule + ": " + strings.Join(m.States, ", ")
	imported := func(fn *types.Func) *flow.Summary { return p.Imported(fn)[key] }
	problems, summaries := flow.Check(m, flow.Package{Files: t.Files, Info: t.Info, Imported: imported})
	for fn, summary := range summaries {
		if facts[fn] == nil {
			facts[fn] = Facts{}
		}
		facts[fn][key] = summary
	}
	for _, problem := range problems {
		if f, ok := p.finding(t.Fset, problem.Pos, problem.End, problem.Message); ok {
			findings = append(findings, f)
		}
	}
	sources := map[*ast.File]machine.GoSource{}
	for _, tree := range t.Files {
		if source, ok := p.sourceOf(t.Fset.File(tree.FileStart)); ok {
			sources[tree] = source
		}
	}
	// The engine finds those tables again whose states are the package's own, and drops the twins.
	pkg := machine.GoPackage{Files: t.Files, Info: t.Info, Sources: sources}
	return append(findings, m.CheckGo(pkg)...)
}

// A Diagnostic is an error that go vet reports.
type Diagnostic struct {
	rules.Finding // its Fix is nil unless it is safe or renames an unexported name
	Analyzer      string
	Source        *Source
}

// Diagnose returns the errors that check would report in the package's files, and those among typed.
func (p *Package) Diagnose(analyzers []string, typed *Typed) ([]Diagnostic, error) {
	request := check.Request{Request: engine.Request{Tree: p.snapshot(), Roots: p.site.roots, Extra: typed.Findings}}
	request.Only = func(rule *rules.Rule) bool { return slices.Contains(analyzers, AnalyzerOf(rule)) }
	for _, source := range p.Sources {
		request.Paths = append(request.Paths, source.file.Path)
	}
	result, err := check.Snapshot(context.Background(), request)
	if err != nil {
		return nil, err
	}
	p.lacksSign = len(result.Dormant) > 0
	forCheckAlone := func(f rules.Finding) bool { return f.Severity != rules.Error || AboutAName(f) }
	findings := slices.DeleteFunc(result.Findings, forCheckAlone)
	if err := p.narrowFixes(request, findings); err != nil {
		return nil, err
	}
	analyzerOf := map[string]string{}
	for _, rule := range result.Rules {
		analyzerOf[rule.ID] = AnalyzerOf(rule)
	}
	var diagnostics []Diagnostic
	for _, f := range findings {
		source := p.SourceAt(f.Path)
		analyzer := analyzerOf[f.Rule]
		if source != nil && slices.Contains(analyzers, analyzer) {
			diagnostics = append(diagnostics, Diagnostic{Finding: f, Analyzer: analyzer, Source: source})
		}
	}
	return diagnostics, nil
}

// AboutAName reports whether a finding is about the name of a file or folder, which is for check alone.
func AboutAName(f rules.Finding) bool { return f.Place != "" }

// SourceAt returns the source that a finding or an edit has as its path, or nil.
func (p *Package) SourceAt(file string) *Source {
	byPath := func(source *Source, file string) int { return strings.Compare(source.file.Path, file) }
	i, found := slices.BinarySearchFunc(p.Sources, file, byPath)
	if !found {
		return nil
	}
	return p.Sources[i]
}

// governed reports whether a config or a baseline has a say in the package.
func (p *Package) governed() bool {
	for root := p.site.roots.Of(p.site.folder); root != nil; root = root.Outer {
		for _, name := range []string{config.FileName, config.BaselineName} {
			if p.site.roots.Snapshot.Kind(path.Join(root.Folder, name)) != tree.Missing {
				return true
			}
		}
	}
	return false
}
