package check

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Examples runs a rule on its examples, and says how each one fails to hold.
func Examples(ctx context.Context, rule *rules.Rule) (faults []string, err error) {
	bad, err := findingsInExample(ctx, rule, rule.Examples.Bad)
	if err != nil {
		return nil, err
	}
	if len(bad) == 0 && len(rule.Examples.Bad) > 0 {
		faults = append(faults,
			"no file of the bad example is flagged; do its paths match the rule's, and does it meet the rule's `when`?")
	}
	good, err := findingsInExample(ctx, rule, rule.Examples.Good)
	for _, finding := range good {
		faults = append(faults,
			fmt.Sprintf("the good example is flagged: %s:%d: %s", finding.Path, finding.Start.Line, finding.Message))
	}
	return faults, err
}

func findingsInExample(ctx context.Context, rule *rules.Rule, example map[string]string) ([]rules.Finding, error) {
	files := map[string]string{}
	for name, text := range example {
		files[strings.TrimPrefix(path.Clean("/"+name), "/")] = text
	}
	// To test a pack is to name it, and a rule that is off by default has examples too.
	named := *rule
	named.AutoWhen = nil
	named.Severity = rules.Error
	result, err := Snapshot(ctx, Request{Request: engine.Request{
		Tree:  tree.NewMemory(files),
		Roots: config.Alone(os.DevNull, []*rules.Rule{&named}),
		Scope: engine.Scope{Paths: []string{"."}, NoExcludes: true},
	}})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(result.Findings, func(finding rules.Finding) bool { return finding.Rule != rule.ID }), nil
}
