package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/manual"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

func (c *Command) rulesCommand() *cobra.Command {
	var flags config.Flags
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the active rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			h, err := openHere(flags)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(c.Stdout, 0, 0, 2, ' ', 0)
			for _, rule := range h.config.Rules {
				fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Severity, report.Plain(strings.Join(strings.Fields(rule.Summary), " ")))
			}
			return table.Flush()
		},
	}
	addSelectionFlags(cmd, &flags)
	return cmd
}

func (c *Command) explainCommand() *cobra.Command {
	var flags config.Flags
	cmd := &cobra.Command{
		Use:     "explain RULE",
		Short:   "Give a rule's reason, its examples, and how to mend a finding",
		Example: "  driftvet explain workspace-type/retired-term",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("explain takes one rule; `driftvet rules` lists them")
			}
			h, err := openHere(flags)
			if err != nil {
				return err
			}
			rule, err := findRule(h.config, strings.Trim(args[0], "[]"))
			if err != nil {
				return err
			}
			_, err = fmt.Fprint(c.Stdout, report.Plain(manual.Explain(rule)))
			return err
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
			if h, err := openHere(flags); err == nil && len(args) == 0 {
				for _, rule := range h.config.Rules {
					ids = append(ids, rule.ID)
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
	}
	addSelectionFlags(cmd, &flags)
	return cmd
}

// findRule returns a rule, running or not, by its id, or by its name if no other has that.
func findRule(active *config.Config, id string) (*rules.Rule, error) {
	var ids []string
	var byName []*rules.Rule
	for _, rule := range slices.Concat(active.Rules, active.Known()) {
		if rule.ID == id {
			return rule, nil
		}
		if rule.ID == rule.Pack()+"/"+id && !slices.Contains(ids, rule.ID) {
			byName = append(byName, rule)
		}
		ids = append(ids, rule.ID)
	}
	if len(byName) == 1 {
		return byName[0], nil
	}
	return nil, errors.New(suggest.Unknown("rule", id, ids))
}
