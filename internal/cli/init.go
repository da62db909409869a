package cli

import (
	"fmt"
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
		Long: "Write a short, commented " + config.FileName + " that lists each built-in pack\n" +
			"that has work in these files, and a rule for each state machine that they write\n" +
			"twice. It goes in FOLDER, by default the top of the repository.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return c.initConfig(args) },
	}
}

func (c *Command) initConfig(args []string) error {
	named := "."
	if len(args) > 0 {
		named = args[0]
	}
	places, err := config.Locate(named)
	if err != nil {
		return err
	}
	place := places[0]
	folder := "." // the top of the repository, from whichever folder the command is run
	if len(args) > 0 {
		folder = place.Paths[0]
	}
	start, err := starter.Write(place, folder)
	if err != nil {
		return err
	}
	uses := []string{"It names " + strings.Join(start.Packs, ", ") + "."}
	for _, m := range start.Machines {
		uses = append(uses, fmt.Sprintf("It holds %s to the state machine in %s.",
			report.Plain(strings.Join(m.Copies, ", ")), report.Plain(m.Source)))
	}
	shown := report.Plain(tree.Shown(start.File))
	_, err = fmt.Fprintf(c.Stdout, "Wrote %s. %s\nThen run `driftvet check`.\n", shown, strings.Join(uses, "\n"))
	return err
}
