package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/hook"
)

func (c *Command) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Check each commit, or each turn of a coding agent",
	}
	needsSubcommand(cmd, "command", "install")
	cmd.AddCommand(
		hookSubcommand("install", "Write a pre-commit hook that runs `driftvet check --staged`", c.installHook),
		hookSubcommand("uninstall", "Remove that hook, and no other", c.uninstallHook),
		c.agentCommand(),
		c.preCommitCommand())
	return cmd
}

// hookSubcommand returns a command that calls action with the hook of the current repository.
func hookSubcommand(name, short string, action func(hook.Hook) error) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			repo, err := repoHere("hook " + name)
			if err != nil {
				return err
			}
			found, err := hook.Find(repo)
			if err != nil {
				return err
			}
			return action(found)
		},
	}
}

func (c *Command) installHook(h hook.Hook) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	if err := h.Install(binary); err != nil {
		return err
	}
	c.notef("installed %s; each commit is now checked for new findings", h.Path)
	return nil
}

func (c *Command) uninstallHook(h hook.Hook) error {
	removed, err := h.Uninstall()
	if err != nil {
		return err
	}
	if removed {
		c.notef("removed %s", h.Path)
	} else {
		c.notef("there is no hook of driftvet's at %s", h.Path)
	}
	return nil
}
