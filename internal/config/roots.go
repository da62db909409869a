// Package config finds the root of each file, and reads which rules run there.
package config

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
)

// The files that driftvet keeps at a root.
const (
	FileName     = ".driftvet.yaml"
	BaselineName = ".driftvet-baseline.json"
)

// Roots gives each folder of one tree its root. It is safe for concurrent use.
type Roots struct {
	Top    string      // the absolute folder of the tree
	Source tree.Source // where configs, packs and baselines are read

	selection *Selection
	mu        sync.Mutex
	byFolder  map[string]*Root
}

// NewRoots returns the roots of the tree that source holds.
func NewRoots(top string, source tree.Source, selection *Selection) *Roots {
	return &Roots{Top: top, Source: source, selection: selection, byFolder: map[string]*Root{}}
}

// A Root is a folder whose files share a config.
type Root struct {
	Folder string
	Outer  *Root // the root around it, if any
	// Config reads the root's config on first use, so that one in an excluded folder never is.
	Config func() (*Config, error)
}

// Of returns the root of the files directly in a folder.
func (r *Roots) Of(folder string) *Root {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.of(folder)
}

func (r *Roots) of(folder string) *Root {
	root := r.byFolder[folder]
	if root != nil {
		return root
	}
	if folder != "." {
		parent, _ := tree.Split(folder)
		root = r.of(parent)
	}
	if file := r.configIn(folder); file != "" || root == nil {
		root = &Root{Folder: folder, Outer: root, Config: sync.OnceValues(func() (*Config, error) { return r.load(folder, file) })}
	}
	r.byFolder[folder] = root
	return root
}

// misspelled is refused rather than passed over, which would run other rules than its author's.
const misspelled = ".driftvet.yml"

// configIn returns the path of the config that makes a folder a root, or "".
func (r *Roots) configIn(folder string) string {
	if chosen := r.selection.configFile; chosen != "" {
		// Such a config keeps its meaning when --config names it.
		if inside, _ := tree.Relative(r.Top, chosen); inside == path.Join(folder, FileName) {
			return inside
		}
		return ""
	}
	for _, name := range [...]string{FileName, misspelled} {
		if file := tree.Prefix(folder) + name; r.Source.Kind(file) != tree.Missing {
			return file
		}
	}
	return ""
}

// Inside returns a path of the tree as a path below the root.
func (r *Root) Inside(path string) string {
	switch {
	case r.Folder == ".":
		return path
	case path == r.Folder:
		return "."
	}
	return path[len(r.Folder)+1:]
}

// Outside is the reverse of Inside.
func (r *Root) Outside(path string) string {
	if path == "." {
		return r.Folder
	}
	return tree.Prefix(r.Folder) + path
}

// An Exclusion decides about the files directly in one folder.
type Exclusion []layer

type layer struct {
	root *Root
	list glob.List
}

// Exclusion returns the excludes that hold for the files directly in a folder.
// Configs around from, the root of a folder that the user named, have no say.
func (r *Roots) Exclusion(folder string, from *Root) (Exclusion, error) {
	var exclusion Exclusion
	err := r.layers(folder, from, func(root *Root, list glob.List) bool {
		inside := tree.Prefix(root.Inside(folder))
		if list = list.In(inside); len(list) == 0 {
			return true
		}
		exclusion = append(exclusion, layer{root, list})
		return !list.Covers(inside)
	})
	return exclusion, err
}

// Excludes reports whether the file at path is left unchecked.
func (e Exclusion) Excludes(path string) bool {
	for _, l := range e {
		if l.list.Match(l.root.Inside(path)) {
			return true
		}
	}
	return false
}

// Prunes reports whether every file under a folder is excluded; from is as for
// Exclusion. A config that cannot be read prunes nothing, and is reported later.
func (r *Roots) Prunes(folder string, from *Root) (all bool) {
	_ = r.layers(folder, from, func(root *Root, list glob.List) bool {
		all = list.Covers(tree.Prefix(root.Inside(folder)))
		return !all
	})
	return all
}

// layers calls each with the excludes of the roots around a folder, outermost
// first, until it returns false.
func (r *Roots) layers(folder string, from *Root, each func(*Root, glob.List) bool) error {
	var around [4]*Root
	chain := around[:0]
	for root := r.Of(folder); root != nil; root = root.Outer {
		if chain = append(chain, root); root == from {
			break
		}
	}
	for i, root := range slices.Backward(chain) {
		config, err := root.Config()
		if err != nil {
			return err
		}
		list := config.exclude
		// An inner config may bring back what only the defaults exclude, unless it lies there itself.
		if i > 0 && !list.Match(root.Inside(chain[i-1].Outside(FileName))) {
			list = config.ownExclude
		}
		if !each(root, list) {
			break
		}
	}
	return nil
}

func (r *Roots) load(folder, file string) (*Config, error) {
	l := loader{roots: r, selection: r.selection, folder: folder}
	switch {
	case r.selection.configFile != "":
		return l.load(r.selection.configFile, r.selection.read)
	case path.Base(file) == misspelled:
		return nil, fmt.Errorf("%s: rename it to %s, the only name under which a config is read", tree.Shown(r.abs(file)), FileName)
	case file != "":
		return l.load(r.abs(file), r.read)
	}
	return l.load("", nil)
}
