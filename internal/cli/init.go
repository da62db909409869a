package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/starter"
	"github.com/driftvet/driftvet/internal/tree"
)

func (c *Command) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write a first " + config.FileName,
		Long: "Write a short, commented " + config.FileName + " in FOLDER, by default the top of the repository.\n" +
			"It turns on the references pack, and any other built-in pack that applies to the files.\n" +
			"If a state machine is written in two files, it adds a rule that keeps them in step.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return c.initConfig(args) },
	}
}

func (c *Command) initConfig(args []string) error {
	named := "."
	if len(args) > 0 {
		named = args[0]
	}
	place, err := config.LocateOne(named)
	if err != nil {
		return err
	}
	folder := "." // the top of the repository, from whichever folder the command is run
	if len(args) > 0 {
		folder = place.Paths[0]
	}
	start, err := starter.Write(place, folder)
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Wrote %s, with the packs: %s.\n", tree.Shown(start.File), strings.Join(start.Packs, ", "))
	for _, m := range start.Machines {
		fmt.Fprintf(&text, "It holds %s to the state machine in %s.\n", strings.Join(m.Copies, ", "), m.Source)
	}
	text.WriteString("Add your own rules to it, and run `driftvet check`.\n")
	_, err = io.WriteString(c.Stdout, report.Plain(text.String()))
	return err
}
