package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/replay"
	"github.com/driftvet/driftvet/internal/report"
)

func (c *Command) replayCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "replay FILE...",
		Short: "Run traces of workspace-mode events through the reference engine",
		Long: `Run traces, one JSON event a line, through the reference engine, and print its
answer to each. A FILE of - is standard input. Every file starts afresh.

The exit status is 1 if a recorded answer differs from the engine's, and 2 if a
line cannot be read.`,
		Example: "  driftvet replay logs/session.modes.jsonl\n  driftvet vectors | driftvet replay --format json -",
		RunE: func(_ *cobra.Command, files []string) error {
			if len(files) == 0 {
				return errors.New("replay needs a FILE, or - for standard input")
			}
			return c.replay(files, format)
		},
	}
	addChoiceFlag(cmd, &format, "format", "the output's format", "text", "json")
	return cmd
}

func (c *Command) replay(files []string, format string) error {
	options := replay.Options{JSON: format == "json", NameFiles: len(files) > 1, Notef: c.notef}
	printer := replay.NewPrinter(c.Stdout, options)
	for _, name := range files {
		if err := c.replayFile(printer, name); err != nil {
			return err
		}
	}
	counts, err := printer.Finish()
	switch {
	case err != nil:
		return err
	case counts.Unreadable > 0:
		return fmt.Errorf("lines that could not be read: %d", counts.Unreadable)
	case counts.Mismatches > 0:
		return errFindings
	}
	return nil
}

func (c *Command) replayFile(printer *replay.Printer, name string) error {
	if name == "-" {
		return printer.Print(name, c.Stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return errors.New(report.OneLine(err.Error()))
	}
	defer file.Close()
	return printer.Print(name, file)
}
