package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/audit"
)

type auditFlags struct {
	mode, change, config string
	output               output
}

func (c *Command) auditCommand() *cobra.Command {
	var f auditFlags
	cmd := &cobra.Command{
		Use:   "audit [PATH]",
		Short: "Audit a Da Vinci project as it is on disk",
		Long: "Test a project's files with the da-vinci pack, whatever git, the baseline\n" +
			"and the config's excludes say. The text report ends in PASS, WARN or BLOCK.\n\n" +
			"With --mode completion, the change must also have all that \"design complete\" needs.",
		Example: "  driftvet audit\n  driftvet audit --mode completion --change home",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return c.audit(cmd.Context(), &f, args) },
	}
	addChoiceFlag(cmd, &f.mode, "mode", "what to audit", "integrity", "completion")
	addChangeFlag(cmd, &f.change)
	addConfigFlag(cmd, &f.config)
	f.output.addFlags(cmd)
	return cmd
}

func (c *Command) audit(ctx context.Context, f *auditFlags, args []string) error {
	prepareHeap()
	completion := f.mode == "completion"
	project, change, err := openProject(args, f.change, completion)
	if err != nil {
		return err
	}
	outcome, err := audit.Run(ctx, audit.Options{
		Project:    project.Dir,
		Change:     change,
		Completion: completion,
		Config:     f.config,
		Skipped:    c.noteSkipped(&f.output),
	})
	if err != nil {
		return err
	}
	c.warnOfGaps(outcome.Base, outcome.Result)
	audited := reportOf(outcome.Base, outcome.Result)
	audited.Verdict = outcome.Verdict.String()
	return c.report(&f.output, audited)
}
