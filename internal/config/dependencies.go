package config

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// OfDependency returns the root of a file that is excluded only for lying in a folder
// such as node_modules, or nil for any other file. It reads no config inside that folder.
func (r *Roots) OfDependency(path string) *Root {
	for start := 0; ; {
		name, _, isFolder := strings.Cut(path[start:], "/")
		if !isFolder {
			return nil
		}
		if slices.Contains(glob.DependencyFolders(), name) {
			around, _ := tree.Split(path[:start+len(name)])
			return r.Of(around).unlessExcluded(path)
		}
		start += len(name) + 1
	}
}

// unlessExcluded returns the root, or nil if its `exclude` or that of an outer root has the file.
func (r *Root) unlessExcluded(path string) *Root {
	if r.Outer != nil && r.Outer.unlessExcluded(path) == nil {
		return nil
	}
	config, err := r.Config()
	if err != nil || config.writtenExclude.Match(r.ToRoot(path)) {
		return nil
	}
	return r
}

// NamesDependencies reports whether a rule is about the files in a folder such as node_modules.
func (c *Config) NamesDependencies() bool {
	return slices.ContainsFunc(c.Rules, func(rule *rules.Rule) bool { return rule.Checker.NamesDependencies })
}
