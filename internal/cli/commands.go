package cli

import "github.com/spf13/cobra"

// commands returns the subcommands in the order that help lists them.
func (c *Command) commands() []*cobra.Command {
	return []*cobra.Command{
		c.checkCommand(),
		c.rulesCommand(),
		c.explainCommand(),
		c.initCommand(),
		c.testCommand(),
		c.versionCommand(),

		c.baselineCommand(),
		c.trendCommand(),
		c.hookCommand(),

		c.vetCommand(),

		c.migrateCommand(),

		c.auditCommand(),
		c.gateCommand(),

		c.replayCommand(),
		c.vectorsCommand(),
	}
}
