package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/report"
)

func (c *Command) testCommand() *cobra.Command {
	var flags config.Flags
	cmd := &cobra.Command{
		Use:   "test [PACK...]",
		Short: "Run each rule on its own examples",
		Long: "Run each rule of the packs, by default the active ones, on its own examples.\n" +
			"It must flag some file of its bad example, and none of its good one.",
		Example: "  driftvet test ./lint/house.yaml",
		RunE: func(cmd *cobra.Command, packs []string) error {
			flags.Packs = packs
			return c.test(cmd.Context(), flags)
		},
	}
	cmd.Flags().StringVar(&flags.Config, "config", "", "take the active packs from this config `FILE`")
	return cmd
}

func (c *Command) test(ctx context.Context, flags config.Flags) error {
	h, err := openHere(flags)
	if err != nil {
		return err
	}
	var out strings.Builder
	var passed, failed, untested int
	for _, pack := range h.config.Packs {
		for _, rule := range pack.Rules {
			faults, err := check.Examples(ctx, rule)
			switch {
			case err != nil:
				return err
			case len(faults) > 0:
				failed++
				fmt.Fprintf(&out, "FAIL  %s\n      %s\n", rule.ID, strings.Join(faults, "\n      "))
			case len(rule.Examples.Bad)+len(rule.Examples.Good) == 0:
				untested++
				fmt.Fprintf(&out, "skip  %s (no examples)\n", rule.ID)
			default:
				passed++
				fmt.Fprintf(&out, "ok    %s\n", rule.ID)
			}
		}
	}
	fmt.Fprintf(&out, "%d passed, %d failed, %d skipped\n", passed, failed, untested)
	if _, err := fmt.Fprint(c.Stdout, report.Plain(out.String())); err != nil {
		return err
	}
	if failed > 0 {
		return errFindings
	}
	return nil
}
