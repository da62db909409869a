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
	err := c.execute(args)
	switch {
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
	fromGoCommand, err := c.asVetTool(args)
	if fromGoCommand {
		return err
	}
	root := c.rootCommand()
	// Most runs are checks, and to build the other commands takes a tenth of a millisecond.
	switch {
	case len(args) == 0:
	case args[0] == "check":
		root.AddCommand(c.checkCommand())
	default:
		c.addCommands(root)
	}
	root.SetArgs(withFilesAsPaths(args))
	root.SetIn(c.Stdin)
	root.SetOut(c.Stdout)
	root.SetErr(c.Stderr)
	return root.Execute()
}

// needsSubcommand makes a command fail unless one of its own commands is named. Cobra would
// print the help and succeed, which a script takes for the result.
func needsSubcommand(cmd *cobra.Command, what, example string) {
	cmd.Args = subcommandOf(what, cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		return fmt.Errorf("name a %s, as in `%s %s`", what, cmd.CommandPath(), example)
	}
}

// subcommandOf accepts no argument, or the name of one of parent's commands.
// What says what such a name stands for, as in: unknown shell "bsh".
func subcommandOf(what string, parent *cobra.Command) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		var names []string
		for _, cmd := range parent.Commands() {
			if !cmd.Hidden {
				names = append(names, cmd.Name())
			}
		}
		if len(args) > 0 && !slices.Contains(names, args[0]) {
			return errors.New(suggest.Unknown(what, args[0], names))
		}
		return nil
	}
}

// notef tells the user something that is not a result.
func (c *Command) notef(format string, args ...any) {
	fmt.Fprintln(c.Stderr, report.Plain("driftvet: "+fmt.Sprintf(format, args...)))
}

// rootCommand is the check that runs if no command is named.
func (c *Command) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := c.checkCommand()
	root.Use = "driftvet [PATH...]"
	root.Long = "driftvet keeps a repository true to decisions already made: the names you retired,\n" +
		"where files live, what documents must say, and which state transitions exist.\n\n" +
		"With no command it runs check; see `driftvet help check` for its flags."
	root.Example = "  driftvet --pack references                 find stale links, paths and names\n" +
		"  driftvet rename 'customer id=account id'   plan a rename\n" +
		"  driftvet init                              start a config for your own rules"
	root.SilenceErrors = true // Main prints them.
	root.SilenceUsage = true
	root.SuggestionsMinimumDistance = 2
	root.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	root.Version = currentVersion()
	root.SetFlagErrorFunc(flagError)
	root.Args = refuseMistypedCommand
	return root
}

// addCommands adds all the commands, in the order that help lists them.
func (c *Command) addCommands(root *cobra.Command) {
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	addGroup("Check and change files:", c.checkCommand(), c.vetCommand(), c.renameCommand(), c.migrateCommand())
	addGroup("Write rules:", c.initCommand(), c.rulesCommand(), c.explainCommand(), c.testCommand())
	addGroup("Keep new findings out:", c.hookCommand(), c.lspCommand(), c.baselineCommand(), c.trendCommand())
	addGroup("For Da Vinci and workspace-mode projects:",
		c.auditCommand(), c.gateCommand(), c.replayCommand(), c.vectorsCommand())
	root.AddCommand(c.versionCommand())

	// Cobra's own commands would accept any name.
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = subcommandOf("command", root)
		case "completion":
			needsSubcommand(cmd, "shell", "bash")
		}
	}
}

// refuseMistypedCommand refuses a first argument that is no path and is near a
// command's name. Without it, `driftvet chekc` would look for a folder "chekc".
func refuseMistypedCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "" {
		return nil
	}
	if _, err := os.Lstat(args[0]); err == nil {
		return nil
	}
	suggestions := root.SuggestionsFor(args[0])
	if len(suggestions) == 0 {
		return nil
	}
	return fmt.Errorf("%q is no file, folder or command; did you mean %q?", args[0], suggestions[0])
}

// flagError adds to an error about a flag the long flag that was probably meant, or else where to find help.
func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest, ok := suggest.Nearest(unknown.GetSpecifiedName(), names); ok {
			return fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}
