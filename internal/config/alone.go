package config

import (
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Alone returns roots that run just these rules over the whole tree, whatever
// configs and baselines it holds.
func Alone(top string, running []*rules.Rule) *Roots {
	roots := NewRoots(top, tree.NewMemory(nil), &Selection{loaded: &sync.Map{}})
	config := &Config{
		Rules:     slices.Concat(running, OwnRules()),
		exclude:   defaultExcludes(),
		selection: roots.selection,
		known:     slices.Concat(running, alwaysKnown()),
	}
	roots.byFolder["."] = &Root{Folder: ".", Config: func() (*Config, error) { return config, nil }}
	return roots
}
