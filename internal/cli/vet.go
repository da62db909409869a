package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/vet"
)

func (c *Command) vetCommand() *cobra.Command {
	run := &checkRun{Command: c}
	var tags string
	cmd := &cobra.Command{
		Use:   "vet [PACKAGES]",
		Short: "Check Go packages, with their types",
		Long: "Check Go packages and their tests, by default the one in the current folder, with the\n" +
			"terms, values and machine rules. Types show more than check can see: named constants,\n" +
			"and transitions that the control flow proves.\n\n" +
			"It exits as check does, and with 2 if the packages cannot be built.",
		Example: "  driftvet vet ./...\n  go vet -vettool=\"$(command -v driftvet)\" ./...",
		RunE: func(cmd *cobra.Command, patterns []string) error {
			return run.vet(cmd.Context(), vet.Query{Patterns: patterns, Tags: tags})
		},
	}
	addSelectionFlags(cmd, &run.options.Rules)
	addRetireFlags(cmd, &run.options.Rules)
	addTagsFlag(cmd, &tags)
	addNoBaselineFlag(cmd, &run.options.NoBaseline)
	run.output.addFlags(cmd)
	cmd.Flags().SortFlags = false
	return cmd
}

func (r *checkRun) vet(ctx context.Context, query vet.Query) error {
	selection, err := config.Select(r.options.Rules)
	if err != nil {
		return err
	}
	stop := r.progress(r.output.quiet, func() string { return "building packages" })
	loaded, err := vet.Load(selection, query)
	stop()
	if err != nil {
		return err
	}
	if len(loaded.Files) == 0 {
		return fmt.Errorf("no Go package matches %s", strings.Join(query.Patterns, " "))
	}
	r.options.Typed = &check.Typed{
		Selection: selection,
		Runs:      vet.HasAnalyzer,
		Findings:  loaded.Extra,
		Omits:     vet.AboutAName,
	}
	return r.check(ctx, loaded.Files)
}
