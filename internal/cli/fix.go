package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/rules"
)

// fixing holds the flags that ask for fixes.
type fixing struct{ fix, unsafe, diff bool }

func (f *fixing) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "apply the fixes that cannot change what a program does")
	cmd.Flags().BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, also rename identifiers and move files")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply, and write nothing")
}

func (r *checkRun) diff(result *check.Result) error {
	plan := fix.Prepare(r.base, result.Findings, r.fixing.unsafe)
	if err := r.printPatch(plan); err != nil {
		return err
	}
	mended := len(plan.Findings())
	if !r.output.quiet && len(result.Findings) > 0 {
		r.notef("this would mend %d of %d findings", mended, len(result.Findings))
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

// fix applies the fixes, and checks again for what remains and where it now stands.
func (r *checkRun) fix(selection *config.Selection, result *check.Result) (remains *check.Result, fixed int, err error) {
	plan := fix.Prepare(r.base, result.Findings, r.fixing.unsafe)
	if fixed, err = plan.Apply(); err != nil || fixed == 0 {
		return result, 0, err
	}
	if packs := unnamedPacks(plan.Findings(), result.Rules); packs != nil {
		selection = selection.Naming(packs)
		for _, pack := range packs {
			r.notef("the renamed names were what made some rules of %s apply; from now on name that pack, under `packs:` in %s or with --pack", pack, config.FileName)
		}
	}
	remains, err = r.check(selection)
	return remains, fixed, err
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
