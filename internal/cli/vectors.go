package cli

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/rules/workspacemode"
)

func (c *Command) vectorsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "vectors",
		Short: "Print test vectors for a port of the workspace-mode engine",
		Long: `Print one trace that tries every event in every reachable state, with the
reference engine's answers. Each case is a workspace of its own.`,
		Example: "  driftvet vectors | ./my-port | driftvet replay -",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			out := bufio.NewWriter(c.Stdout)
			if err := workspacemode.WriteVectors(out); err != nil {
				return err
			}
			return out.Flush()
		},
	}
}
