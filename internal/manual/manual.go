// Package manual describes rules in Markdown that also reads well on a
// terminal, for `driftvet explain` and for the rule reference.
package manual

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/rules"
)

// Explain returns a rule's reason, what its checker has to show, and its examples.
func Explain(rule *rules.Rule) string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n%s (%s).\n", rule.ID, strings.TrimSuffix(rule.Summary, "."), rule.Severity)
	paragraph := func(text string) {
		if text = strings.TrimSpace(text); text != "" {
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
		paragraph("Until a config or `--pack` names its pack, it applies only in a file that also holds one of: " + strings.Join(rule.AutoWhen, ", ") + ".")
	}
	example := func(label string, files map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			paragraph(fmt.Sprintf("%s, `%s`:", label, name))
			paragraph(fenced(strings.TrimPrefix(path.Ext(name), "."), files[name]))
		}
	}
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
