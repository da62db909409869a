package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/tree"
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
	place, roots, root, err := rootHere(r.flags)
	if err != nil {
		return err
	}
	r.how.SomeRules = len(r.flags.Packs) > 0
	request := check.Request{Tree: roots.Source, Roots: roots, Paths: []string{root.Folder}, Progress: &check.Progress{}}
	if r.how.Typed {
		if request.Extra, err = typedFindings(r.flags, r.tags, roots, root); err != nil {
			return err
		}
	}
	stop := r.progress(false, filesDone(request.Progress))
	records, err := r.how.Record(request)
	stop()
	if err != nil {
		return err
	}
	own, written := root.Outside(config.BaselineName), 0
	for _, record := range records {
		if !record.Exists && (r.how.Prune || record.File != own && record.New.Count() == 0) {
			continue
		}
		if err := atomicfile.Write(filepath.Join(place.Top, record.File), record.New.Marshal()); err != nil {
			return err
		}
		r.tell(roots.Shown(record.File), record)
		written++
	}
	if written == 0 {
		return fmt.Errorf("there is no baseline to prune; `driftvet baseline` records one in %s", roots.Shown(own))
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

// rootHere returns the root of the current folder, whose config has been read.
func rootHere(flags config.Flags) (*tree.Place, *config.Roots, *config.Root, error) {
	selection, err := config.Select(flags)
	if err != nil {
		return nil, nil, nil, err
	}
	places, err := config.Locate(".")
	if err != nil {
		return nil, nil, nil, err
	}
	roots := config.NewRoots(places[0].Top, places[0].Source(), selection)
	root := roots.Of(places[0].Paths[0])
	_, err = root.Config()
	return places[0], roots, root, err
}
