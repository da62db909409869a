package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
)

// A baselineRun is one `driftvet baseline`.
type baselineRun struct {
	*Command
	flags config.Flags
	how   check.Recording
	tags  string
}

func (c *Command) baselineCommand() *cobra.Command {
	run := &baselineRun{Command: c}
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Record today's findings, so that only new ones are reported",
		Long: "Record today's findings in " + config.BaselineName + ", at the root of the current folder\n" +
			"and at each root below it. Commit the file; check then hides those findings.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return run.run() },
	}
	cmd.Flags().BoolVar(&run.how.Prune, "prune", false, "drop the entries that were mended, and add none")
	cmd.Flags().BoolVar(&run.how.Typed, "vet", false, "also take in the findings that need Go's types, as vet reports them")
	addTagsFlag(cmd, &run.tags)
	addSelectionFlags(cmd, &run.flags)
	return cmd
}

func (r *baselineRun) run() error {
	h, err := openHere(r.flags)
	if err != nil {
		return err
	}
	r.how.SomeRules = len(r.flags.Packs) > 0
	request := check.Request{Tree: h.roots.Source, Roots: h.roots, Paths: []string{h.root.Folder}, Progress: &check.Progress{}}
	if r.how.Typed {
		if request.Extra, err = typedFindings(h, r.tags); err != nil {
			return err
		}
	}
	stop := r.progress(false, filesDone(request.Progress))
	records, err := r.how.Record(request)
	stop()
	if err != nil {
		return err
	}
	own, written := h.root.Outside(config.BaselineName), 0
	for _, record := range records {
		if !record.Exists && (r.how.Prune || record.File != own && record.New.Count() == 0) {
			continue
		}
		if err := atomicfile.Write(filepath.Join(h.place.Top, record.File), record.New.Marshal()); err != nil {
			return err
		}
		r.tell(h.roots.Shown(record.File), record)
		written++
	}
	if written == 0 {
		return fmt.Errorf("there is no baseline to prune; `driftvet baseline` records one in %s", h.roots.Shown(own))
	}
	return nil
}

func (r *baselineRun) tell(file string, record check.Record) {
	if r.how.Prune {
		r.notef("%s: dropped %s; %d to go", file, report.Plural(record.Old.Count()-record.New.Count(), "mended finding"), record.New.Count())
	} else {
		r.notef("%s: recorded %s", file, report.Plural(record.New.Count(), "finding"))
	}
	if record.Refused > 0 {
		r.notef("%s: left out %s that no baseline may hide; check still reports that", file, report.Plural(record.Refused, "finding"))
	}
}
