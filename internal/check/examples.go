package check

import (
	"context"
	"fmt"
	"maps"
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
	if len(bad) == 0 && rule.Examples.Bad != nil {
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
	if example == nil {
		return nil, nil
	}
	files := withCleanPaths(example)
	snapshot := tree.NewMemory(files)
	scope := engine.Scope{Paths: []string{"."}, NoExcludes: true}
	if rule.Checker.JudgesChange || rule.Examples.Before != nil {
		before := withCleanPaths(rule.Examples.Before)
		parent := tree.Parent{Tree: tree.NewMemory(before), Paths: pathsThatDiffer(before, files)}
		parents := func() ([]tree.Parent, error) { return []tree.Parent{parent}, nil }
		scope.Change = &tree.Change{Tree: snapshot, Paths: parent.Paths, Parents: parents}
	}
	// To test a pack is to name it, and a rule that is off by default has examples too.
	named := *rule
	named.AutoWhen = nil
	named.Severity = rules.Error
	result, err := Snapshot(ctx, Request{Request: engine.Request{
		Tree:  snapshot,
		Roots: config.Alone(os.DevNull, []*rules.Rule{&named}),
		Scope: scope,
	}})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(result.Findings, func(finding rules.Finding) bool { return finding.Rule != rule.ID }), nil
}

func withCleanPaths(example map[string]string) map[string]string {
	files := map[string]string{}
	for name, text := range example {
		files[strings.TrimPrefix(path.Clean("/"+name), "/")] = text
	}
	return files
}

func pathsThatDiffer(before, after map[string]string) []string {
	all := tree.Merge(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	return slices.DeleteFunc(all, func(name string) bool {
		oldText, existed := before[name]
		newText, exists := after[name]
		return existed && exists && oldText == newText
	})
}
