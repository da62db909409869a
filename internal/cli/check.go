package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
)

const sinceUsage = "report only the findings added since HEAD branched from `REV`"

// A checkRun is one `driftvet check`, or the part of `driftvet vet` that is like it.
type checkRun struct {
	*Command
	options check.Options
	fixing  fixFlags
	output  output
}

func (c *Command) checkCommand() *cobra.Command {
	run := &checkRun{Command: c}
	return run.command()
}

// command returns `driftvet check`, with its flags bound to the run.
func (r *checkRun) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check files and folders; the default command",
		Long: "Check files and folders, by default the current folder.\n\n" +
			"The exit status is 0 if nothing reaches --fail-on, 1 if something does,\n" +
			"and 2 if the job could not be done.",
		Example: "  driftvet check\n" +
			"  driftvet check --retire 'customer id=account id' src\n" +
			"  driftvet check --diff --unsafe-fixes",
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error { return r.check(cmd.Context(), paths) },
	}
	options := &r.options
	flags := cmd.Flags()
	addSelectionFlags(cmd, &options.Rules)
	addRetireFlags(cmd, &options.Rules)
	r.fixing.addFlags(cmd)
	flags.BoolVar(&options.Staged, "staged", false, "report only the findings that the staged changes add")
	flags.Func("since", sinceUsage, r.setSince)
	addNoBaselineFlag(cmd, &options.NoBaseline)
	addNoCacheFlag(cmd, &options.NoCache)
	r.output.addFlags(cmd)
	flags.SortFlags = false
	return cmd
}

func (r *checkRun) setSince(revision string) error {
	if revision == "" { // as an unset variable gives
		return errors.New("name a revision, such as origin/main")
	}
	r.options.Since = revision
	return nil
}

// validate refuses flags that do not go together.
func (r *checkRun) validate() error {
	switch {
	case r.options.Staged && r.options.Since != "":
		return errors.New("give --staged or --since, not both")
	case r.options.Staged && r.fixing.fixes() != check.NoFixes:
		return errors.New("--staged reads the index, and fixes are for the files on disk; " +
			"use --since HEAD with --fix or --diff")
	case r.fixing.diff && r.output.file != "":
		return errors.New("--diff prints a patch in place of the report, so --output would stay unwritten; " +
			"redirect the patch with >")
	}
	return nil
}

// check runs the check on some paths, and prints its outcome or carries out its fixes.
func (r *checkRun) check(ctx context.Context, paths []string) error {
	heap := prepareHeap()
	if err := r.validate(); err != nil {
		return err
	}
	r.followPreCommit()
	if r.fixing.fix && !r.fixing.diff {
		unlock, err := r.lock(paths...)
		if err != nil {
			return err
		}
		defer unlock()
	}
	options := r.options
	options.Report = r.output.file
	options.Paths = paths
	options.Fixes = r.fixing.fixes()
	options.Terse = r.isTerse(&r.output)
	options.Unpacking = heap.makeRoom
	options.Skipped = r.noteSkipped(&r.output)

	outcome, err := r.runCheck(ctx, options, r.output.quiet || r.output.verbose)
	if err != nil {
		return err
	}
	r.warnOfGaps(outcome.Base, outcome.Result)
	if !r.output.quiet {
		r.remark(outcome.Result, len(paths) > 0)
	}
	switch {
	case r.fixing.diff:
		return r.printFixes(outcome)
	case r.fixing.fix:
		return r.applyFixes(ctx, outcome)
	}
	err = r.report(&r.output, reportOf(outcome.Base, outcome.Result))
	if errors.Is(err, errFindings) && r.guardsCommit() && !r.output.quiet {
		r.explainRefusal(outcome.Result)
	}
	return err
}

// runCheck shows the progress of a check, unless it is to be quiet, and then passes on its notes.
func (c *Command) runCheck(ctx context.Context, options check.Options, quiet bool) (*check.Outcome, error) {
	options.Progress = &engine.Progress{}
	stop := c.progress(quiet, filesDone(options.Progress))
	outcome, err := check.Run(ctx, options)
	stop()
	if err != nil {
		return nil, err
	}
	for _, note := range outcome.Notes {
		c.notef("%s", note)
	}
	return outcome, nil
}

// noteSkipped returns the function that names skipped files under --verbose, or else nil.
func (c *Command) noteSkipped(o *output) func(path, reason string) {
	if !o.verbose {
		return nil
	}
	cwd, _ := tree.Resolve(".") // Without one, the run fails before it skips anything.
	var printing sync.Mutex
	return func(path, reason string) {
		printing.Lock()
		defer printing.Unlock()
		shown, _ := tree.Relative(cwd, path)
		c.notef("skipped %s: %s", shown, reason)
	}
}

func reportOf(base string, result *check.Result) *report.Report {
	r := &report.Report{
		Base:       base,
		Findings:   result.Findings,
		Rules:      result.Rules,
		Files:      result.Files,
		Suppressed: result.Suppressed,
		Baselined:  result.Baselined,
		Version:    currentVersion(),
	}
	for _, file := range result.Unread {
		r.Unread = append(r.Unread, report.Unread(file))
	}
	for _, idle := range result.Idle {
		r.Idle = append(r.Idle, report.Idle(idle))
	}
	return r
}
