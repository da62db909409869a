package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/compare"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/vet"
)

// A baselineRun is one `driftvet baseline`.
type baselineRun struct {
	*Command
	flags config.Flags
	how   compare.Recording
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
		RunE: func(cmd *cobra.Command, _ []string) error { return run.run(cmd.Context()) },
	}
	cmd.Flags().BoolVar(&run.how.Prune, "prune", false, "drop the findings that were fixed, and add none")
	cmd.Flags().BoolVar(&run.how.Typed, "vet", false, "also record the findings that need Go's types")
	addTagsFlag(cmd, &run.tags)
	addSelectionFlags(cmd, &run.flags)
	return cmd
}

func (r *baselineRun) run(ctx context.Context) error {
	unlock, err := r.lock()
	if err != nil {
		return err
	}
	defer unlock()
	h, err := openHere(r.flags)
	if err != nil {
		return err
	}
	r.how.SomeRules = len(r.flags.Packs) > 0
	request := engine.Request{
		Tree:     h.roots.Snapshot,
		Roots:    h.roots,
		Scope:    engine.Scope{Paths: []string{h.root.Folder}},
		Observer: engine.Observer{Progress: &engine.Progress{}},
	}
	if r.how.Typed {
		request.Extra, err = vet.TypedFindings(h.selection, h.roots, h.root, r.tags)
		if err != nil {
			return err
		}
	}
	stop := r.progress(false, filesDone(request.Observer.Progress))
	records, err := r.how.Record(ctx, request)
	stop()
	if err != nil {
		return err
	}
	own := h.root.ToTop(config.BaselineName)
	written := 0
	for _, record := range records {
		// An inner root gets a baseline only if it has something to record.
		needless := record.File != own && record.New.Count() == 0
		if !record.Exists && (r.how.Prune || needless) {
			continue
		}
		if err := atomicfile.Write(filepath.Join(h.location.Top, record.File), record.New.Marshal()); err != nil {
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

func (r *baselineRun) tell(file string, record compare.Record) {
	if r.how.Prune {
		dropped := report.Plural(record.Old.Count()-record.New.Count(), "mended finding")
		r.notef("%s: dropped %s; %d to go", file, dropped, record.New.Count())
	} else {
		r.notef("%s: recorded %s", file, report.Plural(record.New.Count(), "finding"))
	}
	if record.Refused > 0 {
		r.notef("%s: left out %s that no baseline may hide; check still reports that",
			file, report.Plural(record.Refused, "finding"))
	}
}
