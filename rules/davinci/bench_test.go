package davinci_test

import (
	"fmt"
	"testing"

	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci"
)

// pathsOnly is a tree that has only paths. Its embedded Tree is nil, so a rule
// that asks for anything else panics.
type pathsOnly struct {
	rules.Tree
	paths []string
	memo  rules.Memo
}

func (t *pathsOnly) Focus() []string   { return t.paths }
func (t *pathsOnly) Changed() []string { return nil }
func (t *pathsOnly) Memo() *rules.Memo { return &t.memo }

func BenchmarkLoadAndRunWithNoProject(b *testing.B) {
	paths := make([]string, 78_000)
	for i := range paths {
		paths[i] = fmt.Sprintf("drivers/net/ethernet/vendor%d/file%d.c", i/20, i)
	}
	for b.Loop() {
		pack, err := rules.LoadPack("pack.yaml", davinci.YAML, []rules.Kind{davinci.Kind()})
		if err != nil {
			b.Fatal(err)
		}
		tree := &pathsOnly{paths: paths}
		for _, rule := range pack.Rules {
			rule.Checker.Tree.CheckTree(tree)
		}
	}
}
