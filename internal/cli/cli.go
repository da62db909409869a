// Package cli is the driftvet command. No other package knows about flags,
// streams or exit statuses.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/suggest"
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
	switch err := c.execute(args); {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		c.notef("%v", err)
		return exitTrouble
	}
}

func (c *Command) execute(args []string) error {
	if ours, err := c.asVetTool(args); ours {
		return err
	}
	root := c.rootCommand()
	root.SetArgs(args)
	root.SetIn(c.Stdin)
	root.SetOut(c.Stdout)
	root.SetErr(c.Stderr)
	refuseUnknownNames(root)
	return root.Execute()
}

// refuseUnknownNames makes cobra's own commands fail on a command or shell that
// they do not know. They would print their help, which a script takes for the result.
func refuseUnknownNames(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	among := func(what string, parent *cobra.Command) cobra.PositionalArgs {
		return func(_ *cobra.Command, args []string) error {
			var names []string
			for _, cmd := range parent.Commands() {
				names = append(names, cmd.Name())
			}
			if len(args) > 0 && !slices.Contains(names, args[0]) {
				return errors.New(suggest.Unknown(what, args[0], names))
			}
			return nil
		}
	}
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = among("command", root)
		case "completion":
			cmd.Args = among("shell", cmd)
			cmd.RunE = func(*cobra.Command, []string) error {
				return errors.New("name a shell, as in `driftvet completion bash`")
			}
		}
	}
}

// notef tells the user something that is not a result.
func (c *Command) notef(format string, args ...any) {
	fmt.Fprintln(c.Stderr, report.Plain("driftvet: "+fmt.Sprintf(format, args...)))
}

// rootCommand is check, with the other commands under it.
func (c *Command) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := c.checkCommand()
	root.Use = "driftvet [PATH...]"
	root.Long = "driftvet keeps a repository true to decisions already made: the words a team retired,\n" +
		"where files live, what a document must say, and which state transitions exist.\n\n" +
		"With no command it runs check; see `driftvet help check` for its flags."
	root.SilenceErrors, root.SilenceUsage, root.SuggestionsMinimumDistance = true, true, 2
	root.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	root.Version = currentVersion()
	root.SetFlagErrorFunc(flagError)
	root.Args = mistypedCommand
	root.AddCommand(c.commands()...)
	return root
}

// commands returns the subcommands in the order that help lists them.
func (c *Command) commands() []*cobra.Command {
	return []*cobra.Command{
		c.checkCommand(),
		c.rulesCommand(),
		c.explainCommand(),
		c.initCommand(),
		c.testCommand(),

		c.baselineCommand(),
		c.trendCommand(),
		c.hookCommand(),

		c.vetCommand(),

		c.migrateCommand(),

		c.auditCommand(),
		c.gateCommand(),

		c.replayCommand(),
		c.vectorsCommand(),
		c.versionCommand(),
	}
}

// mistypedCommand refuses a first argument that is no path and is near a command's name.
func mistypedCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Lstat(args[0]); err != nil {
		if near := root.SuggestionsFor(args[0]); len(near) > 0 && args[0] != "" {
			return fmt.Errorf("%q is no file, folder or command; did you mean %q?", args[0], near[0])
		}
	}
	return nil
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest, near := suggest.Nearest(unknown.GetSpecifiedName(), names); near {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}
