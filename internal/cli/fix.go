package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// fixing holds the flags that ask for fixes.
type fixing struct{ fix, unsafe, diff bool }

func (f *fixing) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "apply the fixes that cannot change what a program does")
	cmd.Flags().BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, also rename identifiers and move files")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply, and write nothing")
}

func (r *checkRun) diff(selection *config.Selection, result *check.Result) error {
	d, err := r.draft(selection, result)
	if err != nil {
		return err
	}
	if err := r.printPatch(d.plan); err != nil {
		return err
	}
	mended := len(d.plan.Findings())
	if all := len(result.Findings); !r.output.quiet && all > 0 {
		r.notef("this would mend %d of %d findings", min(mended, all), all)
	}
	if mended > 0 {
		return errFindings
	}
	return nil
}

// printPatch escapes the files' control characters for a terminal, and keeps them for git.
func (r *checkRun) printPatch(plan *fix.Plan) error {
	if !isTerminal(r.Stdout) {
		return plan.Diff(r.Stdout)
	}
	var patch strings.Builder
	err := plan.Diff(&patch)
	_, printErr := io.WriteString(r.Stdout, report.Plain(strings.ReplaceAll(patch.String(), "\r\n", "\n")))
	return cmp.Or(err, printErr)
}

// fix applies the fixes, and returns what remains and where it now stands.
func (r *checkRun) fix(selection *config.Selection, result *check.Result) (remains *check.Result, fixed int, err error) {
	d, err := r.draft(selection, result)
	if err != nil {
		return nil, 0, err
	}
	fixed, err = d.plan.Apply()
	packs := unnamedPacks(d.plan.Findings(), result.Rules)
	for _, pack := range packs {
		r.notef("the renamed names were what made some rules of %s apply; from now on name that pack, under `packs:` in %s or with --pack", pack, config.FileName)
	}
	switch {
	case err != nil && fixed > 0:
		return nil, 0, fmt.Errorf("%w\nthe other fixes were made, and mended %s", err, report.Plural(fixed, "finding"))
	case err == nil && d.plan.Moves():
		d.remains, err = r.check(naming(selection, packs))
	}
	return d.remains, fixed, err
}

// A draft is every fix of a run, worked out in memory.
type draft struct {
	plan    *fix.Plan
	remains *check.Result // but for moves; of no use if the plan has met a failure
}

// maxRounds bounds a draft, since two rules may undo each other for ever.
const maxRounds = 10

// draft checks the fixed texts and fixes those in turn, until a further run
// would change nothing: one fix may overlap another, or give cause for one.
func (r *checkRun) draft(selection *config.Selection, result *check.Result) (d draft, err error) {
	r.rechecking = true
	defer func() { r.unwritten = nil }()
	d = draft{fix.Prepare(r.base, result.Findings, r.fixing.unsafe), result}
	added := d.plan.Findings()
	for round := 0; len(added) > 0; round++ {
		if f := added[0]; round == maxRounds {
			return d, fmt.Errorf("nothing was fixed, as the rules undo each other: after %d rounds, %s still has a fix at %s:%d", round, f.Rule, f.Path, f.Start.Line)
		}
		var failed error
		if r.unwritten, failed = d.plan.Contents(); failed != nil {
			break // the plan reports it when it is carried out
		}
		if d.remains, err = r.check(naming(selection, unnamedPacks(d.plan.Findings(), result.Rules))); err != nil {
			return d, err
		}
		d.plan, added = d.plan.Then(d.remains.Findings)
	}
	return d, nil
}

// drafted returns a place's files as the draft in hand, if any, would leave them.
func (r *checkRun) drafted(place *tree.Place, source tree.Source) tree.Source {
	folder, _ := tree.Relative(r.base, place.Top)
	return tree.Overlay(source, tree.Prefix(folder), r.unwritten)
}

func naming(selection *config.Selection, packs []string) *config.Selection {
	if packs == nil {
		return selection
	}
	return selection.Naming(packs)
}

// unnamedPacks returns the packs that renamed an identifier and have a rule
// under auto-when, which the rename could otherwise switch off.
func unnamedPacks(mended []*rules.Finding, ran []*rules.Rule) []string {
	var packs []string
	for _, rule := range ran {
		if pack := rule.Pack(); rule.AutoWhen != nil && !slices.Contains(packs, pack) &&
			slices.ContainsFunc(mended, func(f *rules.Finding) bool { return f.Rename != nil && config.Names(pack+"/*", f.Rule) }) {
			packs = append(packs, pack)
		}
	}
	return packs
}
