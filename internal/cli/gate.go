package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/davincidisk"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

type gateFlags struct {
	snapshot, change, failOn, format string
	record                           bool
}

func (c *Command) gateCommand() *cobra.Command {
	var f gateFlags
	cmd := &cobra.Command{
		Use:   "gate --snapshot FILE [PATH]",
		Short: "Judge a snapshot of the live Pencil editor, and record the verdict",
		Long: `Judge a snapshot of the live Pencil editor against a Da Vinci project's registry
and saved files. BLOCK exits 1. The snapshot is a JSON object such as

  {"activeEditor": "/home/ann/shop/.da-vinci/designs/shop.pen",
   "topLevelScreenIds": ["a1"], "topLevelScreenNames": ["Home"],
   "claimedAnchorIds": ["a1"], "claimedReviewedScreenIds": ["a1"]}

docs/da-vinci.md lists its other keys.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return c.gate(f, args) },
	}
	cmd.Flags().StringVar(&f.snapshot, "snapshot", "", "read the snapshot from `FILE`, or from stdin if that is -")
	cmd.Flags().BoolVar(&f.record, "record", false, "append the verdict to the change's pencil-design.md")
	addChangeFlag(cmd, &f.change)
	addFailOnFlag(cmd, &f.failOn, "what makes the exit status 1 (error is BLOCK, warning is also WARN)")
	addChoiceFlag(cmd, &f.format, "format", "the verdict's format", "text", "json")
	return cmd
}

func addChangeFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "change", "", "the `ID` of the change: its folder in .da-vinci/changes")
	// This fails only for a flag that does not exist or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc("change", func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		project, _, err := openProject(args, "", false)
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return project.Changes, cobra.ShellCompDirectiveNoFileComp
	})
}

// openProject returns the project at the optional PATH, and its change if one is named or needed.
func openProject(args []string, id string, needed bool) (project *davincidisk.Project, change string, err error) {
	project, err = davincidisk.Open(strings.Join(args, ""))
	if err == nil && (id != "" || needed) {
		change, err = project.Change(id)
	}
	return project, change, err
}

func (c *Command) gate(f gateFlags, args []string) error {
	snapshot, err := c.readSnapshot(f.snapshot)
	if err != nil {
		return err
	}
	project, change, err := openProject(args, f.change, f.record)
	if err != nil {
		return err
	}
	facts, err := project.Facts()
	if err != nil {
		return err
	}
	record := gate.Evaluate(snapshot, facts)
	if f.record {
		now, err := recordTime()
		if err != nil {
			return err
		}
		name, err := project.Append(change, record, now)
		if err != nil {
			return err
		}
		c.notef("recorded in %s", name)
	}
	if err := writeVerdict(c.Stdout, record, f.format); err != nil {
		return err
	}
	final := record.Statuses[gate.Final]
	return judge(f.failOn, final == gate.Block, final == gate.Warn)
}

func (c *Command) readSnapshot(name string) (gate.Snapshot, error) {
	source := c.Stdin
	switch name {
	case "":
		return gate.Snapshot{}, errors.New("give the editor's state with --snapshot FILE, or --snapshot - for stdin")
	case "-":
		name = "on stdin"
	default:
		file, err := os.Open(name)
		if err != nil {
			return gate.Snapshot{}, fmt.Errorf("cannot read the snapshot: %w", err)
		}
		defer file.Close()
		source = file
	}
	limit := textfile.Limit{Sort: "a snapshot", Bytes: textfile.MarkdownLimit.Bytes}
	data, err := io.ReadAll(io.LimitReader(source, limit.Bytes+1))
	if err == nil {
		err = limit.Check(int64(len(data)))
	}
	var snapshot gate.Snapshot
	if err == nil {
		snapshot, err = gate.ParseSnapshot(data)
	}
	if err != nil {
		return snapshot, fmt.Errorf("the snapshot %s: %w", name, err)
	}
	return snapshot, nil
}

// recordTime honours SOURCE_DATE_EPOCH, as reproducible builds define it.
func recordTime() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Now(), nil
	}
	const year10000 = 253402300800 // RFC 3339 ends there
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil || seconds < 0 || seconds >= year10000 {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %q; set it to the seconds since 1970, or unset it", epoch)
	}
	return time.Unix(seconds, 0), nil
}

func writeVerdict(w io.Writer, r *gate.Record, format string) error {
	if format == "json" {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(struct {
			Source   gate.Status `json:"source_convergence"`
			Presence gate.Status `json:"screen_presence"`
			Review   gate.Status `json:"review_execution"`
			Final    gate.Status `json:"final"`
			Notes    []string    `json:"notes"`
		}{
			r.Statuses[gate.SourceConvergence], r.Statuses[gate.ScreenPresence], r.Statuses[gate.ReviewExecution],
			r.Statuses[gate.Final], append([]string{}, r.Notes...),
		})
	}
	var text strings.Builder
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "note: %s\n", note)
	}
	for layer, status := range r.Statuses {
		fmt.Fprintf(&text, "%s: %s\n", gate.Layer(layer), status)
	}
	_, err := io.WriteString(w, report.Plain(text.String()))
	return err
}
