package config

import (
	"slices"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Alone returns one root at the top, where just these rules run, whatever
// configs and baselines the tree holds.
func Alone(top string, running []*rules.Rule) *Roots {
	known := slices.Concat(running, OwnRules(), []*rules.Rule{adHocDescription()})
	c := &Config{Rules: known[:len(known)-1], exclude: defaultExcludes(), known: func() []*rules.Rule { return known }}
	roots := NewRoots(top, tree.NewMemory(nil), &Selection{})
	roots.byFolder["."] = &Root{Folder: ".", Config: func() (*Config, error) { return c, nil }}
	return roots
}

func defaultExcludes() glob.List {
	return glob.MustList("**/node_modules/**", "**/vendor/**", "**/.venv/**")
}
