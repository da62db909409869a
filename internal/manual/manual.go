// Package manual finds, lists and describes rules, for `driftvet rules`,
// `driftvet explain` and the rule reference.
package manual

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// List writes a line for each rule: its id, severity and summary, in columns.
func List(out io.Writer, list []*rules.Rule) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, rule := range list {
		summary := strings.Join(strings.Fields(rule.Summary), " ")
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Severity, report.Plain(summary))
	}
	return table.Flush()
}

// ListAccounts writes a line for each rule that has an account: how many files it
// judged, and the cause if it or a part of it had nothing to check.
func ListAccounts(out io.Writer, list []*rules.Rule, accounts map[string]rules.Account) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, rule := range list {
		account, ok := accounts[rule.ID]
		if !ok {
			continue
		}
		judged := report.Plural(account.Files, "file")
		if len(account.Idle) > 0 {
			judged += " (" + report.Plain(strings.Join(account.Idle, "; ")) + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Severity, judged)
	}
	return table.Flush()
}

// Find returns the first of the candidates that has an id. The pack may be left
// out of the id, as in "retired-term", if only one pack has a rule of that name.
func Find(id string, candidates []*rules.Rule) (*rules.Rule, error) {
	var ids []string
	var sameName []*rules.Rule
	for _, rule := range candidates {
		if rule.ID == id {
			return rule, nil
		}
		if rule.ID == rule.Pack()+"/"+id && !slices.Contains(ids, rule.ID) {
			sameName = append(sameName, rule)
		}
		ids = append(ids, rule.ID)
	}
	if len(sameName) == 1 {
		return sameName[0], nil
	}
	return nil, errors.New(suggest.Unknown("rule", id, ids))
}

// Explain returns a rule's reason, what its checker has to show, and its
// examples, in Markdown that also reads well on a terminal.
func Explain(rule *rules.Rule) string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n%s (%s).\n", rule.ID, strings.TrimSuffix(rule.Summary, "."), rule.Severity)
	paragraph := func(text string) {
		text = strings.TrimSpace(text)
		if text != "" {
			b.WriteString("\n" + text + "\n")
		}
	}
	paragraph(rule.Help)
	if rule.Checker.Explain != nil {
		paragraph(rule.Checker.Explain())
	}
	if rule.When != nil {
		paragraph("It applies only in a file that also holds one of: " + strings.Join(rule.When, ", ") + ".")
	}
	if rule.AutoWhen != nil {
		paragraph("Until a config or `--pack` names its pack, " +
			"it applies only in a file that also holds one of: " + strings.Join(rule.AutoWhen, ", ") + ".")
	}
	example := func(label string, files map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			paragraph(fmt.Sprintf("%s, `%s`:", label, name))
			language := strings.TrimPrefix(path.Ext(name), ".")
			paragraph(fenced(language, files[name]))
		}
	}
	example("Before the change", rule.Examples.Before)
	example("Bad", rule.Examples.Bad)
	example("Good", rule.Examples.Good)
	return b.String()
}

// fenced returns a code block whose fence is longer than any in the text.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
