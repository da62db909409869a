package cli

import (
	"fmt"
	"path"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/davincicheck"
	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules/davinci/gate"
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
		RunE:    func(_ *cobra.Command, args []string) error { return c.audit(&f, args) },
	}
	addChoiceFlag(cmd, &f.mode, "mode", "what to audit", "integrity", "completion")
	addChangeFlag(cmd, &f.change)
	addConfigFlag(cmd, &f.config)
	f.output.addFlags(cmd)
	return cmd
}

func (c *Command) audit(f *auditFlags, args []string) error {
	prepareHeap()
	audit := &davincicheck.Audit{Completion: f.mode == "completion"}
	project, change, err := openProject(args, f.change, audit.Completion)
	if err != nil {
		return err
	}
	audit.Change = change
	selection, err := config.Select(config.Flags{Config: f.config, Packs: []string{"da-vinci"}})
	if err != nil {
		return err
	}
	places, err := config.Locate(project.Dir)
	if err != nil {
		return err
	}
	top, folder := places[0].Top, places[0].Paths[0]
	disk := tree.NewDisk(top)
	roots := config.NewRoots(top, disk, selection)
	if err := enlist(audit, roots, folder); err != nil {
		return err
	}
	guide := path.Join(folder, davincipath.Guide)
	result, err := check.Run(check.Request{
		Tree: disk, Roots: roots, Paths: []string{path.Join(folder, davincipath.Folder), guide},
		NoExcludes: true, NoBaseline: true, Skipped: c.skipped(&f.output, top),
	})
	if err != nil {
		return err
	}
	if disk.Kind(guide) == tree.Missing {
		result.Files-- // it was named only so that its absence is reported
	}
	outcome := reportOf(top, result)
	outcome.Verdict = verdict(outcome, audit).String()
	return c.report(&f.output, outcome)
}

// enlist puts the rules that run in a folder under the audit. It refuses a config
// under which the audit could only pass.
func enlist(audit *davincicheck.Audit, roots *config.Roots, folder string) error {
	settings, err := roots.Of(folder).Config()
	if err != nil {
		return err
	}
	running := false
	for _, rule := range settings.Rules {
		running = audit.Apply(rule) || running
	}
	const completion = "da-vinci/incomplete"
	switch {
	case !running:
		return fmt.Errorf("%s turns every da-vinci rule off, so there is nothing to audit", config.FileName)
	case audit.Completion && settings.Rule(completion) == nil:
		return fmt.Errorf("%s turns %s off, so completion cannot be audited", config.FileName, completion)
	}
	return nil
}

func verdict(outcome *report.Report, audit *davincicheck.Audit) gate.Status {
	switch errors, warnings := outcome.Count(); {
	case errors > 0:
		return gate.Block
	case warnings > 0 || audit.GateNotPassed:
		return gate.Warn
	}
	return gate.Pass
}
