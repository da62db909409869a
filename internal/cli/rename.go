package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/starter"
	"github.com/driftvet/driftvet/internal/tree"
)

// A renameRun is one `driftvet rename`.
type renameRun struct {
	*Command
	options           check.Options
	only, keep        []string
	write, diff, save bool
	format            string
}

func (c *Command) renameCommand() *cobra.Command {
	run := &renameRun{Command: c}
	cmd := &cobra.Command{
		Use:   "rename [OLD=NEW...] [PATH...]",
		Short: "Rename something in code, prose and file names",
		Long: "Print a plan for renaming each term in every spelling, with the files that move and the\n" +
			"names that are held back. With no term, it takes those of the active rules.\n\n" +
			"The exit status is 0 if nothing is left, 1 if there is something to do or a name is held,\n" +
			"and 2 if the job could not be done.",
		Example: "  driftvet rename 'customer id=account id'\n" +
			"  driftvet rename 'customer id=account id' --keep 'STRIPE_*' --write --save",
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return inWordsOfRename(run.rename(cmd.Context(), args))
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&run.write, "write", false, "carry out the plan")
	flags.BoolVar(&run.diff, "diff", false, "print the plan as a patch for git apply, and write nothing")
	flags.StringArrayVar(&run.only, "only", nil, "rename only the names that match this `GLOB` (repeatable)")
	flags.StringArrayVar(&run.keep, "keep", nil, "do not rename what matches this `GLOB` or phrase (repeatable)")
	flags.BoolVar(&run.options.Rename.Keys, "keys", false, "also rename the keys of saved data and settings")
	flags.BoolVar(&run.save, "save", false, "add a rule against the old names to "+config.FileName)
	addChoiceFlag(cmd, &run.format, "format", "the plan's format", "text", "json")
	addSelectionFlags(cmd, &run.options.Rules)
	addNoBaselineFlag(cmd, &run.options.NoBaseline)
	addNoCacheFlag(cmd, &run.options.NoCache)
	flags.SortFlags = false
	return cmd
}

// inWordsOfRename rewords an error about a term, which check takes with a flag and rename without.
func inWordsOfRename(err error) error {
	if err == nil || !strings.HasPrefix(err.Error(), "--retire ") {
		return err
	}
	return errors.New(strings.NewReplacer("its own --retire", "its own argument", "--retire ", "").Replace(err.Error()))
}

// readArguments tells the terms from the paths, and refuses what does not go together.
func (r *renameRun) readArguments(args []string) error {
	for _, arg := range args {
		_, replacement, isTerm := strings.Cut(arg, "=")
		_, missing := os.Lstat(arg)
		switch {
		case missing == nil:
			r.options.Paths = append(r.options.Paths, arg)
		case !isTerm:
			return fmt.Errorf("%s is no file or folder; a term is written OLD=NEW", quote.Text(arg))
		case strings.TrimSpace(replacement) == "":
			return fmt.Errorf("%s has no new name; to find a term alone, use `driftvet check --retire`", quote.Text(arg))
		default:
			r.options.Rules.Retire = append(r.options.Rules.Retire, arg)
		}
	}
	switch {
	case r.diff && (r.write || r.save):
		return errors.New("--diff writes nothing, so it does not go with --write or --save")
	case r.diff && r.format != "text":
		return errors.New("--diff prints a patch in place of the plan, so it has no --format")
	case r.save && len(r.options.Rules.Retire) == 0:
		return errors.New("--save needs a term, written OLD=NEW")
	}
	return r.chooseNames()
}

// chooseNames hands the rule what it must not find, and keeps for the decisions what they must not rename.
// A name that is spared there still holds back those that belong with it.
func (r *renameRun) chooseNames() error {
	var names []string
	for _, pattern := range r.keep {
		if len(r.options.Rules.Retire) > 0 && !rename.IsAboutNames(pattern) {
			r.options.Rules.Keep = append(r.options.Rules.Keep, pattern)
		} else {
			names = append(names, pattern)
		}
	}
	var err error
	r.options.Rename.Spares, err = rename.Sparing(r.only, names)
	return err
}

func (r *renameRun) rename(ctx context.Context, args []string) error {
	prepareHeap()
	if err := r.readArguments(args); err != nil {
		return err
	}
	if r.write || r.save {
		unlock, err := r.lock(r.options.Paths...)
		if err != nil {
			return err
		}
		defer unlock()
	}
	outcome, err := r.plan(ctx)
	if err != nil {
		return err
	}
	// The config is worked out first, so that one that cannot take the terms stops the run before any write.
	var saving *starter.Saving
	if r.save {
		saving, err = starter.AddTerms(r.options.Rules.Config, r.options.Paths, r.options.Rules.Retire, r.keep)
		if err != nil {
			return err
		}
	}
	plan := &report.RenamePlan{Summary: rename.Summarize(outcome.Findings), Base: outcome.Base}
	renamed, left := plan.Count()
	switch {
	case r.diff:
		err = r.printRenamePatch(outcome, left)
	case r.write:
		err = r.carryOut(ctx, outcome, plan)
	default:
		err = r.printPlan(plan)
	}
	if err == nil && saving != nil {
		err = r.saveTerms(saving, left)
	}
	if err == nil && (left > 0 || (renamed > 0 && !r.write)) {
		return errFindings
	}
	return err
}

// plan finds and decides the names, and leaves only their findings in the outcome.
func (r *renameRun) plan(ctx context.Context) (*check.Outcome, error) {
	options := r.options
	options.Rename.Moves = true
	options.Fixes = check.DecidedRenames
	if r.write || r.diff {
		options.Fixes = check.Renames
	}
	outcome, err := r.runCheck(ctx, options, false)
	if err != nil {
		return nil, err
	}
	if len(options.Rules.Retire) == 0 && !slices.ContainsFunc(outcome.Rules, check.RetiresTerms) {
		return nil, errors.New("no active rule has a term; give one, as in `driftvet rename 'old name=new name'`")
	}
	r.warnOfGaps(outcome.Base, &check.Result{Unread: outcome.Unread})
	r.noteNearMisses(outcome.NearMisses)
	return outcome, nil
}

func (r *renameRun) printPlan(plan *report.RenamePlan) error {
	if r.format == "json" {
		return plan.WriteJSON(r.Stdout)
	}
	return plan.WriteText(r.Stdout)
}

func (r *renameRun) printRenamePatch(outcome *check.Outcome, left int) error {
	if left > 0 {
		r.notef("the patch leaves %s; run without --diff to see why", report.Plural(left, "use"))
	}
	return r.printPatch(outcome.Plan)
}

// carryOut applies the plan and prints it.
func (r *renameRun) carryOut(ctx context.Context, outcome *check.Outcome, plan *report.RenamePlan) error {
	if _, err := r.apply(ctx, outcome); err != nil {
		return err
	}
	plan.Written = true
	return r.printPlan(plan)
}

// saveTerms writes the config. Left is how many uses the rename does not change.
func (r *renameRun) saveTerms(saving *starter.Saving, left int) error {
	if err := saving.Write(); err != nil {
		return err
	}
	r.notef("saved in %s, so `driftvet check` now reports the old names", tree.Shown(saving.File))
	if left > 0 {
		r.notef("to accept the uses that have to stay, run `driftvet baseline`")
	}
	return nil
}
