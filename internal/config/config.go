package config

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

// The packs of a config's own rules, and of the rules about driftvet itself.
const (
	localPack = "local"                // holds a config's own rules
	ownPack   = "driftvet"             // holds the rules about driftvet itself
	adHocRule = localPack + "/retired" // is made from --retire
)

// A Config says what runs under one root. Its paths are relative to that root.
type Config struct {
	// Rules are those that run, with the config's severities, and with AutoWhen
	// only where it still holds. The rules about driftvet itself come last.
	Rules []*rules.Rule
	// Packs are those that run, with all their rules as written.
	Packs []*rules.Pack
	// Dormant are those of Packs that wait for a sign of their project.
	Dormant []*DormantPack
	// Files are the absolute paths of the config and of the packs that it or the flags name.
	Files []string
	// Sources are the files that rules are made from. They are among the Files too.
	Sources []Source
	// Digest changes whenever the rules do.
	Digest uint64

	selection      *Selection    // loads a built-in pack that does not run, once something refers to it
	known          []*rules.Rule // those that may be referred to, besides the built-in ones
	exclude        glob.List     // the default excludes, and then writtenExclude
	writtenExclude glob.List     // the config's `exclude`
	ignores        []ignore
	idleFreezers   []*rules.Rule // the rules that freeze files, among those that the flags keep from running
	usersPacks     []string      // the names of those that are not built in
	packFiles      []string      // those under the root that the config or the flags name
}

// An ignore is one entry of a config's `ignore`.
type ignore struct {
	rules []string  // ids, or "pack/*"
	paths glob.List // nil for all
}

// Rule returns the running rule with that id, or nil.
func (c *Config) Rule(id string) *rules.Rule {
	for _, rule := range c.Rules {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}

// IsUsersOwn reports whether a rule was written in a config or a pack file.
func (c *Config) IsUsersOwn(rule *rules.Rule) bool {
	return rule.ID != adHocRule && slices.Contains(c.usersPacks, rule.Pack())
}

// Nameable returns every rule that may be referred to, running or not.
func (c *Config) Nameable() []*rules.Rule {
	return c.knownAnd(func(string) bool { return true })
}

// knownAnd returns the known rules, and those of the built-in packs whose names are wanted.
func (c *Config) knownAnd(wanted func(pack string) bool) []*rules.Rule {
	all := slices.Clip(c.known)
	for _, source := range builtin.Sources() {
		if wanted(source.Name) {
			p, _ := c.selection.builtin(source) // The tests see to it that it loads.
			all = append(all, p.Rules...)
		}
	}
	return all
}

// Named returns the ids of the rules that an id or "pack/*" stands for, running or not.
func (c *Config) Named(pattern string) []string {
	itsPack, _, _ := strings.Cut(pattern, "/")
	var ids []string
	for _, rule := range c.knownAnd(func(pack string) bool { return pack == itsPack }) {
		if PatternNames(pattern, rule.ID) && !slices.Contains(ids, rule.ID) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// Choices returns what may be written where a rule is named.
func (c *Config) Choices() []string {
	var choices []string
	for _, rule := range c.Nameable() {
		choices = append(choices, rule.ID, rule.Pack()+"/*")
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}

// PatternNames reports whether an id or "pack/*" stands for a rule.
func PatternNames(pattern, id string) bool {
	if pack, ok := strings.CutSuffix(pattern, "/*"); ok {
		return strings.HasPrefix(id, pack+"/")
	}
	return pattern == id
}

// Ignores reports whether the config's `ignore` hides a rule's findings in a file.
func (c *Config) Ignores(id, path string) bool {
	namesRule := func(pattern string) bool { return PatternNames(pattern, id) }
	for _, entry := range c.ignores {
		if slices.ContainsFunc(entry.rules, namesRule) && (entry.paths == nil || entry.paths.Match(path)) {
			return true
		}
	}
	return false
}

// Owns reports whether a file is a config, a baseline or a pack in use. Such a file
// must be free to name retired terms.
func (c *Config) Owns(file string) bool {
	name := path.Base(file)
	return name == FileName || name == BaselineName || slices.Contains(c.packFiles, file)
}

// ExcludesFolder reports whether the config excludes every file under a folder.
func (c *Config) ExcludesFolder(folder string) bool { return c.exclude.Covers(folder + "/") }
