package config

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/builtin"
)

// sourceLimit bounds a file that is parsed whole whenever the config is read.
var sourceLimit = textfile.Limit{Sort: "the source of a rule", Bytes: 16 << 20}

// localKinds returns the kinds for a config's own rules, which may read the files of its root.
func (l *loader) localKinds() []rules.Kind {
	var kinds []rules.Kind
	for _, kind := range builtin.Kinds() {
		build := kind.Build
		kind.Build = func(spec rules.Spec) (rules.Checker, error) {
			spec.Read = func(name string) (*rules.File, error) { return l.readSource(spec.Rule.ID, name) }
			return build(spec)
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

// readSource reads a file that a rule is made from. Its text is then part of the config's digest.
func (l *loader) readSource(rule, name string) (*rules.File, error) {
	name = path.Clean(name)
	inTree := path.Join(l.folder, name)
	if path.IsAbs(name) || !filepath.IsLocal(inTree) {
		return nil, fmt.Errorf("%s lies outside the repository; give a path from the config's folder", name)
	}
	snapshot := l.roots.sources
	if snapshot.Kind(inTree) != tree.File {
		return nil, fmt.Errorf("%s is no file here; give a path from the config's folder, "+
			"and under --staged `git add` it", name)
	}
	data, err := tree.ReadFile(snapshot, inTree, sourceLimit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, oserr.Cause(err))
	}
	l.local.digest = xxh3.HashSeed(data, l.local.digest)
	l.config.Sources = append(l.config.Sources, Source{Rule: rule, Path: inTree})
	l.config.Files = append(l.config.Files, l.roots.abs(inTree))
	return &rules.File{Path: name, Text: textfile.Decode(data)}, nil
}

// A Source is a file that a rule is made from.
type Source struct {
	Rule string // its id
	Path string // from the top of the tree
}

// WithSourcesOf returns roots with the same configs, whose rules are made from the files of another snapshot.
func (r *Roots) WithSourcesOf(snapshot tree.Snapshot) *Roots {
	other := NewRoots(r.Top, r.Snapshot, r.selection)
	other.sources = snapshot
	return other
}
