// Package cli is the driftvet command. No other package knows about flags,
// streams or exit statuses.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitClean    = 0 // nothing at or above --fail-on
	exitFindings = 1
	exitTrouble  = 2 // the job could not be done
)

// errFindings ends a command that did its job and has reported what it found.
var errFindings = errors.New("findings")

// A Command is one run of driftvet. Results go to Stdout, and all else to Stderr.
type Command struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Main runs the command line, without the program's name, and returns the exit status.
func (c *Command) Main(args []string) int {
	root := c.rootCommand()
	root.SetArgs(args)
	root.SetIn(c.Stdin)
	root.SetOut(c.Stdout)
	root.SetErr(c.Stderr)
	switch err := root.Execute(); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		c.notef("%v", err)
		return exitTrouble
	}
}

// notef tells the user something that is not a result.
func (c *Command) notef(format string, args ...any) {
	fmt.Fprintln(c.Stderr, "driftvet: "+fmt.Sprintf(format, args...))
}

func (c *Command) rootCommand() *cobra.Command {
	root := &cobra.Command{Use: "driftvet", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(c.commands()...)
	return root
}
