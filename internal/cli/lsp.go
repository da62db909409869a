package cli

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/lsp"
)

func (c *Command) lspCommand() *cobra.Command {
	var flags config.Flags
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor, as a language server",
		Long:  "Serve the Language Server Protocol on standard input and output. An editor starts it.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Each edit makes garbage and little stays, so the usual pace would collect during most checks.
			debug.SetGCPercent(400)
			options := lsp.Options{Rules: flags, Version: currentVersion(), Log: c.Stderr}
			err := lsp.Serve(cmd.Context(), c.Stdin, c.Stdout, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				c.notef("%v", err)
				return errFindings // The protocol asks for the exit status 1.
			}
			return err
		},
	}
	addSelectionFlags(cmd, &flags)
	cmd.Flags().Bool("stdio", true, "use standard input and output, as it always does; some editors pass this")
	return cmd
}
