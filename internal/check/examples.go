package check

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Examples runs a rule on its examples, and says how each one fails to hold.
func Examples(rule *rules.Rule) (faults []string, err error) {
	bad, err := flagged(rule, rule.Examples.Bad)
	if err != nil {
		return nil, err
	}
	if len(bad) == 0 && len(rule.Examples.Bad) > 0 {
		faults = append(faults, "no file of the bad example is flagged; do its paths match the rule's, and does it meet the rule's `when`?")
	}
	good, err := flagged(rule, rule.Examples.Good)
	for _, f := range good {
		faults = append(faults, fmt.Sprintf("the good example is flagged: %s:%d: %s", f.Path, f.Start.Line, f.Message))
	}
	return faults, err
}

func flagged(rule *rules.Rule, example map[string]string) ([]rules.Finding, error) {
	files := map[string]string{}
	for name, text := range example {
		files[strings.TrimPrefix(path.Clean("/"+name), "/")] = text
	}
	// To test a pack is to name it, and a rule that is off by default has examples too.
	named := *rule
	named.AutoWhen, named.Severity = nil, rules.Error
	result, err := Run(Request{
		Tree: tree.NewMemory(files), Roots: config.Alone(os.DevNull, []*rules.Rule{&named}), Paths: []string{"."}, NoExcludes: true,
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(result.Findings, func(f rules.Finding) bool { return f.Rule != rule.ID }), nil
}
