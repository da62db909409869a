package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
			"that has work in these files. It goes in FOLDER, by default the top of the repository.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return c.init(args) },
	}
}

func (c *Command) init(args []string) error {
	places, err := config.Locate(append(args, ".")[:1]...)
	if err != nil {
		return err
	}
	place, folder := places[0], "."
	if len(args) > 0 {
		folder = place.Paths[0]
	}
	file := filepath.Join(place.Top, folder, config.FileName)
	shown := tree.Shown(file)
	packs, err := starter.Packs(place.Top, place.Source(), folder)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; edit it, or delete it first", shown)
	} else if err != nil {
		return err
	}
	_, err = out.WriteString(starter.Config(packs))
	if err := cmp.Or(err, out.Close()); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	uses := "No built-in pack has a use here, so add rules of your own to it."
	if len(packs) > 0 {
		uses = "It names " + strings.Join(packs, " and ") + "."
	}
	_, err = fmt.Fprintf(c.Stdout, "Wrote %s. %s\nThen run `driftvet check`.\n", report.Plain(shown), uses)
	return err
}
