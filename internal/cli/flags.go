package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

// addChoiceFlag adds a flag that takes one of words, the first by default, and completes them.
func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, words ...string) {
	*value = words[0]
	cmd.Flags().Var(choice{value: value, words: words}, name, usage+": "+strings.Join(words, ", "))
	// This fails only for a flag that does not exist or has a completion already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return "WORD" }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, strings.ToLower(word)) {
		return errors.New(suggest.Unknown("value", word, c.words))
	}
	*c.value = strings.ToLower(word)
	return nil
}

func addConfigFlag(cmd *cobra.Command, file *string) {
	cmd.Flags().StringVar(file, "config", "", "use this config `FILE`, and no other")
}

func addSelectionFlags(cmd *cobra.Command, flags *config.Flags) {
	addConfigFlag(cmd, &flags.Config)
	cmd.Flags().StringArrayVar(&flags.Packs, "pack", nil,
		"run only this pack: a built-in `NAME`, or a file (repeatable)")
}

func addRetireFlags(cmd *cobra.Command, flags *config.Flags) {
	cmd.Flags().StringArrayVar(&flags.Retire, "retire", nil,
		"look only for the term `OLD[=NEW]`; '*OLD*' also matches inside words (repeatable)")
	cmd.Flags().StringArrayVar(&flags.Keep, "keep", nil,
		"with --retire, leave this `NAME` or phrase alone (repeatable)")
}

func addTagsFlag(cmd *cobra.Command, tags *string) {
	cmd.Flags().StringVar(tags, "tags", "", "build Go packages with these comma-separated `TAGS`")
}

func addColorFlag(cmd *cobra.Command, value *string) {
	addChoiceFlag(cmd, value, "color", "when to use colour", "auto", "always", "never")
}

func addNoBaselineFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "no-baseline", false, "also report the findings that the baseline hides")
}

func addNoCacheFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "no-cache", false, "read every file, even those that were clean and have not changed")
}

func addFailOnFlag(cmd *cobra.Command, value *string, usage string) {
	addChoiceFlag(cmd, value, "fail-on", usage, "error", "warning", "never")
}

// applyFailOn returns errFindings if what was found fails a run, given the value of --fail-on.
func applyFailOn(failOn string, anyError, anyWarning bool) error {
	if anyError && failOn != "never" {
		return errFindings
	}
	if anyWarning && failOn == "warning" {
		return errFindings
	}
	return nil
}
