package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/manual"
	"github.com/driftvet/driftvet/internal/report"
)

func (c *Command) rulesCommand() *cobra.Command {
	var flags config.Flags
	var countFiles bool
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the active rules",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			current, err := openHere(flags)
			if err != nil {
				return err
			}
			if !countFiles {
				return manual.List(c.Stdout, current.config.Rules)
			}
			accounts, err := check.Accounts(cmd.Context(), current.roots, current.root)
			if err != nil {
				return err
			}
			return manual.ListAccounts(c.Stdout, current.config.Rules, accounts)
		},
	}
	addSelectionFlags(cmd, &flags)
	cmd.Flags().BoolVar(&countFiles, "files", false, "check the whole root, and say how many files each rule checked")
	return cmd
}

func (c *Command) explainCommand() *cobra.Command {
	var flags config.Flags
	cmd := &cobra.Command{
		Use:     "explain RULE",
		Short:   "Give a rule's reason, its examples, and how to fix a finding",
		Example: "  driftvet explain references/stale-path",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("explain takes one rule; `driftvet rules` lists them")
			}
			current, err := openHere(flags)
			if err != nil {
				return err
			}
			id := strings.Trim(args[0], "[]") // as copied from the end of a finding
			rule, err := manual.Find(id, slices.Concat(current.config.Rules, current.config.Nameable()))
			if err != nil {
				return err
			}
			text := manual.Explain(rule)
			if current.config.IsUsersOwn(rule) {
				text += "\nThis rule is written at " + rule.Origin + ".\n"
			}
			_, err = fmt.Fprint(c.Stdout, report.Plain(text))
			return err
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return activeRuleIDs(flags), cobra.ShellCompDirectiveNoFileComp
		},
	}
	addSelectionFlags(cmd, &flags)
	return cmd
}

// activeRuleIDs is for completion, which has no way to show an error and so offers nothing after one.
func activeRuleIDs(flags config.Flags) []string {
	current, err := openHere(flags)
	if err != nil {
		return nil
	}
	var ids []string
	for _, rule := range current.config.Rules {
		ids = append(ids, rule.ID)
	}
	return ids
}
