// Package config finds the root of each file, and reads which rules run there.
//
// A root is the top of a tree, or a folder with a config of its own. [Select] checks
// the flags, [NewRoots] applies them to a tree, and each [Root] then has a [Config].
// All three keep what they have read, so each run makes new ones.
package config

import (
	"fmt"
	"path"
	"sync"

	"github.com/driftvet/driftvet/internal/tree"
)

// The files that driftvet keeps at a root.
const (
	FileName     = ".driftvet.yaml"
	BaselineName = ".driftvet-baseline.json"
)

// Roots gives each folder of one tree its root. It is safe for concurrent use.
type Roots struct {
	Top      string        // the absolute folder of the tree
	Snapshot tree.Snapshot // where configs, packs and baselines are read

	sources   tree.Snapshot // where the files that rules are made from are read
	selection *Selection
	mu        sync.Mutex
	byFolder  map[string]*Root
}

// NewRoots returns the roots of the tree that source holds.
func NewRoots(top string, source tree.Snapshot, selection *Selection) *Roots {
	return &Roots{Top: top, Snapshot: source, sources: source, selection: selection, byFolder: map[string]*Root{}}
}

// A Root is a folder whose files share a config.
type Root struct {
	Folder string // a path of the tree
	Outer  *Root  // the root around it, if any
	// Config reads the root's config on first use, so that one in an excluded folder never is.
	Config func() (*Config, error)
}

// Of returns the root of the files directly in a folder.
func (r *Roots) Of(folder string) *Root {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ofLocked(folder)
}

func (r *Roots) ofLocked(folder string) *Root {
	if root, ok := r.byFolder[folder]; ok {
		return root
	}
	var outer *Root
	if folder != "." {
		parent, _ := tree.Split(folder)
		outer = r.ofLocked(parent)
	}
	root := outer
	file := r.configIn(folder)
	if file != "" || folder == "." {
		load := func() (*Config, error) { return r.load(folder, file) }
		root = &Root{Folder: folder, Outer: outer, Config: sync.OnceValues(load)}
	}
	r.byFolder[folder] = root
	return root
}

// misspelledName is refused. To pass over such a file would run other rules than its author meant.
const misspelledName = ".driftvet.yml"

// configIn returns the path of the config that makes a folder a root, or "".
func (r *Roots) configIn(folder string) string {
	if r.selection.configFile != "" {
		// With --config no other config counts. If it names a folder's own config, that
		// folder is still a root, so that the config's paths mean what they always do.
		file, _ := tree.Relative(r.Top, r.selection.configFile)
		if file == path.Join(folder, FileName) {
			return file
		}
		return ""
	}
	for _, name := range [...]string{FileName, misspelledName} {
		file := tree.Prefix(folder) + name
		if r.Snapshot.Kind(file) != tree.Missing {
			return file
		}
	}
	return ""
}

// ToRoot returns a path of the tree as a path below the root: under "app", "app/a.go" is "a.go".
func (r *Root) ToRoot(path string) string {
	switch {
	case r.Folder == ".":
		return path
	case path == r.Folder:
		return "."
	}
	return path[len(r.Folder)+1:]
}

// ToTop is the reverse of ToRoot.
func (r *Root) ToTop(path string) string {
	if path == "." {
		return r.Folder
	}
	return tree.Prefix(r.Folder) + path
}

// load returns the config of a root. The file is what configIn returned.
func (r *Roots) load(folder, file string) (*Config, error) {
	l := loader{roots: r, selection: r.selection, folder: folder}
	switch {
	case r.selection.configFile != "":
		return l.load(r.selection.configFile, r.selection.read)
	case path.Base(file) == misspelledName:
		return nil, fmt.Errorf("%s: rename it to %s, the only name under which a config is read",
			tree.Shown(r.abs(file)), FileName)
	case file != "":
		return l.load(r.abs(file), r.read)
	}
	return l.load("", nil)
}
