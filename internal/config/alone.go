package config

import (
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Alone returns roots that run just these rules over the whole tree, whatever
// configs and baselines it holds.
func Alone(top string, running []*rules.Rule) *Roots {
	withOwn := slices.Concat(running, OwnRules())
	nameable := slices.Concat(withOwn, []*rules.Rule{adHocDescription()})
	config := &Config{
		Rules:    withOwn,
		exclude:  defaultExcludes(),
		nameable: func() []*rules.Rule { return nameable },
	}
	roots := NewRoots(top, tree.NewMemory(nil), &Selection{})
	roots.byFolder["."] = &Root{Folder: ".", Config: func() (*Config, error) { return config, nil }}
	return roots
}
