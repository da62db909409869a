// Package check is the way in to checking and fixing. [Run] takes paths as a user
// gives them, and does all that `driftvet check` does short of printing. It keeps
// nothing from one call to the next, so a long-lived process may call it at will.
//
// A file gets the same findings however it is reached, because every command and
// every analyzer comes through [Snapshot].
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Options say what [Run] is to do.
type Options struct {
	// Paths are files and folders as the user typed them. With none, the run is
	// over the current folder, or over the whole repository if it is about a change.
	Paths []string
	Rules config.Flags

	// Staged checks git's index, and reports only what HEAD does not have.
	Staged bool
	// Since, if set, reports only what its merge base with HEAD does not have.
	Since string

	// Unsaved is text that takes the place of files, or adds them, as an editor's
	// buffers do. Its paths are absolute and free of links.
	Unsaved map[string][]byte

	// Report, if set, is a file that the run is about to replace. It quotes the findings
	// of an earlier run, so it is not checked.
	Report string

	// Terse says that the findings are only to be listed, so they may lack what [rules.File.Terse] names.
	Terse bool

	NoBaseline bool
	NoCache    bool
	Fixes      Fixes
	Rename     rename.Options

	// Typed is what a driver that knows Go's types adds. It is nil for a plain check.
	Typed *Typed

	// Progress, if not nil, counts files while the run goes on.
	Progress *engine.Progress
	// Unpacking is [engine.Observer.Unpacking].
	Unpacking func(count int)
	// Skipped, if not nil, is told the absolute path of each file that is not
	// read. Several goroutines call it.
	Skipped func(path, reason string)
}

// AboutChange reports whether only what a change brings is reported.
func (o Options) AboutChange() bool { return o.Staged || o.Since != "" }

// SkippedUnder adapts a function like [Options.Skipped] to the paths of the
// snapshot whose top is the given folder. For nil it returns nil.
func SkippedUnder(top string, skipped func(path, reason string)) func(path, reason string) {
	if skipped == nil {
		return nil
	}
	return func(path, reason string) { skipped(filepath.Join(top, path), reason) }
}

// Fixes says which fixes a run plans.
type Fixes uint8

// The choices of fixes.
const (
	NoFixes Fixes = iota
	SafeFixes
	AllFixes
	// Renames runs only the rules that retire terms, and plans all their fixes.
	Renames
	// DecidedRenames stops short of that plan, once each finding has its fix or its hold.
	DecidedRenames
)

// Typed holds what only a driver with types knows.
type Typed struct {
	// Selection is [Options.Rules] as the driver has read it. A config that comes
	// through a pipe cannot be read twice.
	Selection *config.Selection
	Runs      func(*rules.Rule) bool     // picks the rules that run
	Findings  map[string][]rules.Finding // by the absolute top folder of their tree
	Omits     func(rules.Finding) bool   // picks the findings that the driver does not report
}

// An Outcome is what [Run] found, and what it would do about that.
type Outcome struct {
	// Base is the absolute folder that the paths of the results and the plan are relative to.
	Base string
	// Result is about the files as they are.
	*Result
	// Notes are what the user should hear besides the findings, a sentence each.
	Notes []string

	// The rest is set only if fixes were asked for. Nothing has been written.

	// Plan holds the fixes, ready to be printed or applied.
	Plan *fix.Plan
	// AfterFixes is about the files as the plan would leave them. It is of no use
	// if the plan fails, or is one of [Renames].
	AfterFixes *Result
	// PacksToName have rules that ran only because of names that the plan changes.
	PacksToName []string

	unsaved tree.Edits
}

// Run checks files and folders, and plans fixes if the options ask for that. An
// error means that the job could not be done, or that the context ended.
func Run(ctx context.Context, options Options) (outcome *Outcome, err error) {
	w, err := openWorkspace(options)
	if err != nil {
		return nil, err
	}
	// Nothing that was read from git can be trusted if git failed on the way.
	defer func() { err = cmp.Or(w.close(), err) }()

	unsaved := w.unsaved()
	result, err := w.check(ctx, w.selection, unsaved)
	if err != nil {
		return nil, err
	}
	if options.Typed != nil {
		result.Findings = slices.DeleteFunc(result.Findings, options.Typed.Omits)
	}
	outcome = &Outcome{Base: w.base, Result: result, Notes: append(w.notes, result.Gaps...), unsaved: unsaved}
	if options.Fixes == NoFixes || options.Fixes == DecidedRenames {
		return outcome, nil
	}
	return outcome, w.planFixes(ctx, outcome)
}
