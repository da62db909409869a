package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/report"
)

// fixFlags are the flags that ask for fixes.
type fixFlags struct{ fix, unsafe, diff bool }

func (f *fixFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.fix, "fix", false, "apply the fixes that cannot change what a program does")
	flags.BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, also rename identifiers and move files")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply, and write nothing")
}

func (f *fixFlags) fixes() check.Fixes {
	switch {
	case !f.fix && !f.diff:
		return check.NoFixes
	case f.unsafe:
		return check.AllFixes
	}
	return check.SafeFixes
}

// printFixes prints the plan as a patch, and returns errFindings if it changes anything.
func (r *checkRun) printFixes(outcome *check.Outcome) error {
	if err := r.printPatch(outcome.Plan); err != nil {
		return err
	}
	mended := len(outcome.Plan.Findings())
	found := len(outcome.Findings)
	if found > 0 && !r.output.quiet {
		// Later rounds may mend findings that only the earlier ones bring about.
		r.notef("this would mend %d of %d findings", min(mended, found), found)
	}
	if mended > 0 {
		return errFindings
	}
	return nil
}

// printPatch escapes the files' control characters for a terminal, and keeps them for git.
func (c *Command) printPatch(plan *fix.Plan) error {
	if !isTerminal(c.Stdout) {
		return plan.Diff(c.Stdout)
	}
	var patch strings.Builder
	planErr := plan.Diff(&patch)
	_, printErr := io.WriteString(c.Stdout, report.Plain(strings.ReplaceAll(patch.String(), "\r\n", "\n")))
	return cmp.Or(planErr, printErr)
}

// applyFixes carries out the plan, and reports the findings that remain.
func (r *checkRun) applyFixes(ctx context.Context, outcome *check.Outcome) error {
	fixed, err := r.apply(ctx, outcome)
	if err != nil {
		return err
	}
	remaining := reportOf(outcome.Base, outcome.AfterFixes)
	remaining.Fixed = fixed
	return r.report(&r.output, remaining)
}

// apply carries out the plan, and returns how many findings it mends.
func (c *Command) apply(ctx context.Context, outcome *check.Outcome) (fixed int, err error) {
	fixed, err = outcome.Plan.Apply(ctx)
	if fixed > 0 {
		for _, pack := range outcome.PacksToName {
			c.notef("the renamed names were what made some rules of %s apply; "+
				"from now on name that pack, under `packs:` in %s or with --pack", pack, config.FileName)
		}
	}
	if err != nil && fixed > 0 {
		return fixed, fmt.Errorf("%w\nthe other fixes were made, and mended %s", err, report.Plural(fixed, "finding"))
	}
	return fixed, err
}
