package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/trend"
)

// A trendRun is one `driftvet trend`.
type trendRun struct {
	*Command
	flags              config.Flags
	last               int
	svg, format, color string
}

func (c *Command) trendCommand() *cobra.Command {
	run := &trendRun{Command: c}
	cmd := &cobra.Command{
		Use:   "trend",
		Short: "Chart the number of findings over the last commits",
		Long: "Count the findings at each of the last first-parent commits, under the config of the\n" +
			"work tree and with no baseline. Nothing is checked out.",
		Example: "  driftvet trend --last 200 --svg trend.svg\n  driftvet trend --retire 'customer id'",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return run.run(cmd.Context()) },
	}
	cmd.Flags().IntVar(&run.last, "last", 50, "count at the last `N` commits")
	cmd.Flags().StringVar(&run.svg, "svg", "", "also draw the chart into this SVG `FILE`")
	addChoiceFlag(cmd, &run.format, "format", "what to print", "text", "json")
	addColorFlag(cmd, &run.color)
	addSelectionFlags(cmd, &run.flags)
	addRetireFlags(cmd, &run.flags)
	cmd.Flags().SortFlags = false
	return cmd
}

func (r *trendRun) run(ctx context.Context) error {
	if r.last < 1 {
		return fmt.Errorf("--last is %d; give 1 or more", r.last)
	}
	if err := refuseLinks("--svg", r.svg); err != nil {
		return err
	}
	points, err := r.count(ctx)
	if err != nil {
		return err
	}
	if r.svg != "" && len(points) > 0 {
		err := writeFile(r.svg, func(w io.Writer) error {
			_, err := w.Write(trend.SVG(points))
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot write the chart: %w", err)
		}
	}
	if r.format == "json" {
		return json.NewEncoder(r.Stdout).Encode(points)
	}
	if len(points) > 0 {
		_, err = io.WriteString(r.Stdout, trend.Chart(points, columns(r.Stdout), r.colored(r.color)))
	}
	return err
}

func (r *trendRun) count(ctx context.Context) ([]trend.Point, error) {
	h, err := openHere(r.flags)
	if err != nil {
		return nil, err
	}
	repo, err := h.location.RepoFor("trend")
	if err != nil {
		return nil, err
	}
	if !repo.HasCommit("HEAD") {
		r.notef("there is no commit yet, so there is nothing to draw")
		return []trend.Point{}, nil
	}
	commits, err := repo.History(r.last)
	if err != nil {
		return nil, err
	}
	if len(commits) < r.last && repo.Shallow() {
		r.notef("this clone is shallow and has only %d of the commits; `git fetch --unshallow` brings the rest",
			len(commits))
	}
	var done atomic.Int64
	stop := r.progress(false, func() string { return fmt.Sprintf("%d of %d commits", done.Load(), len(commits)) })
	defer stop()
	return trend.Count(ctx, repo, commits, h.roots, h.root.Folder, func() { done.Add(1) })
}
