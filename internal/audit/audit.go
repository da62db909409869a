// Package audit tests a Da Vinci project as it is on disk, whatever git, the
// baseline and the config's excludes say, and gives it one verdict.
package audit

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/davincicheck"
	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// Options say what to audit.
type Options struct {
	Project string // its folder on disk
	Change  string // the name of one change, or "" for all
	// Completion also asks for all that "design complete" needs.
	Completion bool
	Config     string // the file of --config, if any

	// Skipped is as in [check.Options].
	Skipped func(path, reason string)
}

// An Outcome is the findings of an audit, with paths from Base, and its verdict.
type Outcome struct {
	Base string
	*check.Result
	Verdict gate.Status
}

// Run audits a project.
func Run(ctx context.Context, options Options) (*Outcome, error) {
	selection, err := config.Select(config.Flags{Config: options.Config, Packs: []string{"da-vinci"}})
	if err != nil {
		return nil, err
	}
	place, err := config.LocateOne(options.Project)
	if err != nil {
		return nil, err
	}
	top := place.Top
	folder := place.Paths[0]
	disk := tree.NewDisk(top)
	roots := config.NewRoots(top, disk, selection)
	audit := &davincicheck.Audit{Completion: options.Completion, Change: options.Change}
	if err := enlistRules(audit, roots.Of(folder)); err != nil {
		return nil, err
	}

	guide := path.Join(folder, davincipath.Guide)
	result, err := check.Snapshot(ctx, check.Request{NoBaseline: true, Request: engine.Request{
		Tree:     disk,
		Roots:    roots,
		Scope:    engine.Scope{Paths: []string{path.Join(folder, davincipath.Folder), guide}, NoExcludes: true},
		Observer: engine.Observer{Skipped: check.SkippedUnder(top, options.Skipped)},
	}})
	if err != nil {
		return nil, err
	}
	if disk.Kind(guide) == tree.Missing {
		result.Files-- // it was named only so that its absence is reported
	}
	return &Outcome{Base: top, Result: result, Verdict: verdict(result.Findings, audit)}, nil
}

// enlistRules puts the rules of a root under the audit. It refuses a config under
// which the audit could only pass.
func enlistRules(audit *davincicheck.Audit, root *config.Root) error {
	settings, err := root.Config()
	if err != nil {
		return err
	}
	enlisted := false
	for _, rule := range settings.Rules {
		if audit.Apply(rule) {
			enlisted = true
		}
	}
	if !enlisted {
		return fmt.Errorf("%s turns every da-vinci rule off, so there is nothing to audit", config.FileName)
	}
	if !audit.Completion {
		return nil
	}
	for _, id := range []string{"da-vinci/incomplete", "da-vinci/document-unreadable"} {
		rule := settings.Rule(id)
		if rule == nil {
			return fmt.Errorf("%s turns %s off, so completion cannot be audited", config.FileName, id)
		}
		rule.Severity = rules.Error // As a warning it would let the audit exit 0.
	}
	return nil
}

func verdict(findings []rules.Finding, audit *davincicheck.Audit) gate.Status {
	switch {
	case slices.ContainsFunc(findings, func(finding rules.Finding) bool { return finding.Severity == rules.Error }):
		return gate.Block
	case len(findings) > 0 || audit.GateNotPassed:
		return gate.Warn
	}
	return gate.Pass
}
