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
	var flags gateFlags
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
		RunE: func(_ *cobra.Command, args []string) error { return c.gate(flags, args) },
	}
	cmd.Flags().StringVar(&flags.snapshot, "snapshot", "",
		"read the snapshot from `FILE`, or from stdin if that is -")
	cmd.Flags().BoolVar(&flags.record, "record", false, "append the verdict to the change's pencil-design.md")
	addChangeFlag(cmd, &flags.change)
	addFailOnFlag(cmd, &flags.failOn, "what makes the exit status 1 (error is BLOCK, warning is also WARN)")
	addChoiceFlag(cmd, &flags.format, "format", "the verdict's format", "text", "json")
	return cmd
}

func addChangeFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "change", "", "the `ID` of the change: its folder in .da-vinci/changes")
	// This fails only for a flag that does not exist or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc("change", completeChange)
}

// completeChange offers a shell the ids of the project's changes.
func completeChange(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	project, _, err := openProject(args, "", false)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return project.Changes, cobra.ShellCompDirectiveNoFileComp
}

// openProject returns the project at the optional PATH, and the id of its change
// if one is named or needed.
func openProject(args []string, namedChange string, needsChange bool) (*davincidisk.Project, string, error) {
	var folder string
	if len(args) > 0 {
		folder = args[0]
	}
	project, err := davincidisk.Open(folder)
	if err != nil {
		return nil, "", err
	}
	if namedChange == "" && !needsChange {
		return project, "", nil
	}
	change, err := project.Change(namedChange)
	return project, change, err
}

func (c *Command) gate(flags gateFlags, args []string) error {
	snapshot, err := c.readSnapshot(flags.snapshot)
	if err != nil {
		return err
	}
	project, change, err := openProject(args, flags.change, flags.record)
	if err != nil {
		return err
	}
	if flags.record {
		unlock, err := c.lock(project.Dir)
		if err != nil {
			return err
		}
		defer unlock()
	}
	facts, err := project.Facts()
	if err != nil {
		return err
	}
	record := gate.Evaluate(snapshot, facts)
	if flags.record {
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
	if err := writeVerdict(c.Stdout, record, flags.format); err != nil {
		return err
	}
	final := record.Statuses[gate.Final]
	return applyFailOn(flags.failOn, final == gate.Block, final == gate.Warn)
}

func (c *Command) readSnapshot(name string) (gate.Snapshot, error) {
	source := c.Stdin
	switch name {
	case "":
		return gate.Snapshot{}, errors.New(
			"give the editor's state with --snapshot FILE, or --snapshot - for stdin")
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
	snapshot, err := decodeSnapshot(source)
	if err != nil {
		return gate.Snapshot{}, fmt.Errorf("the snapshot %s: %w", name, err)
	}
	return snapshot, nil
}

func decodeSnapshot(source io.Reader) (gate.Snapshot, error) {
	limit := textfile.Limit{Sort: "a snapshot", Bytes: textfile.MarkdownLimit.Bytes}
	// One byte more than the limit is enough to show that it is passed.
	data, err := io.ReadAll(io.LimitReader(source, limit.Bytes+1))
	if err != nil {
		return gate.Snapshot{}, err
	}
	if err := limit.Check(int64(len(data))); err != nil {
		return gate.Snapshot{}, err
	}
	return gate.ParseSnapshot(data)
}

// recordTime honours SOURCE_DATE_EPOCH, as reproducible builds define it.
func recordTime() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Now(), nil
	}
	const year10000 = 253402300800 // RFC 3339 has only four digits for the year.
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil || seconds < 0 || seconds >= year10000 {
		return time.Time{}, fmt.Errorf(
			"SOURCE_DATE_EPOCH is %q; set it to the seconds since 1970, or unset it", epoch)
	}
	return time.Unix(seconds, 0), nil
}

func writeVerdict(w io.Writer, record *gate.Record, format string) error {
	if format == "json" {
		return writeVerdictJSON(w, record)
	}
	var text strings.Builder
	for _, note := range record.Notes {
		fmt.Fprintf(&text, "note: %s\n", note)
	}
	for layer, status := range record.Statuses {
		fmt.Fprintf(&text, "%s: %s\n", gate.Layer(layer), status)
	}
	_, err := io.WriteString(w, report.Plain(text.String()))
	return err
}

func writeVerdictJSON(w io.Writer, record *gate.Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Source   gate.Status `json:"source_convergence"`
		Presence gate.Status `json:"screen_presence"`
		Review   gate.Status `json:"review_execution"`
		Final    gate.Status `json:"final"`
		Notes    []string    `json:"notes"`
	}{
		Source:   record.Statuses[gate.SourceConvergence],
		Presence: record.Statuses[gate.ScreenPresence],
		Review:   record.Statuses[gate.ReviewExecution],
		Final:    record.Statuses[gate.Final],
		Notes:    append([]string{}, record.Notes...), // With no notes this is [], and not null.
	})
}
