package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/hook"
)

func (c *Command) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Install or remove the git hook that checks each commit",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say `driftvet hook install` or `driftvet hook uninstall`")
		},
	}
	cmd.AddCommand(
		hookSubcommand("install", "Write a pre-commit hook that runs `driftvet check --staged`", c.installHook),
		hookSubcommand("uninstall", "Remove that hook, and no other", c.uninstallHook))
	return cmd
}

// hookSubcommand returns a command that calls action with the path where git looks for the hook.
func hookSubcommand(name, short string, action func(path string) error) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			places, err := config.Locate(".")
			if err != nil {
				return err
			}
			repo, err := places[0].RepoFor("hook " + name)
			if err != nil {
				return err
			}
			path, err := hook.Path(repo)
			if err != nil {
				return err
			}
			return action(path)
		},
	}
}

func (c *Command) installHook(path string) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	if err := hook.Install(path, binary); err != nil {
		return err
	}
	c.notef("installed %s; each commit is now checked for new findings", path)
	return nil
}

func (c *Command) uninstallHook(path string) error {
	removed, err := hook.Uninstall(path)
	if err != nil {
		return err
	}
	if removed {
		c.notef("removed %s", path)
	} else {
		c.notef("there is no hook of driftvet's at %s", path)
	}
	return nil
}
