package engine

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// This file answers what tree rules ask beyond the names and texts of the run's own files.

func (v *view) Changed() []string {
	if v.run.Change == nil {
		return nil
	}
	return append([]string{}, v.belowRoot(tree.Under(v.run.Change.Paths, v.run.root.Folder))...)
}

func (v *view) Dependencies() []string {
	candidates := v.Changed()
	if candidates == nil {
		candidates = v.Under(".")
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(path string) bool {
		return !v.isDependency(path) || !v.Covers(path) || !v.Excluded(path)
	})
}

func (v *view) isDependency(path string) bool {
	return v.run.Roots.OfDependency(v.fromTop(path)) == v.run.root
}

// startForDependency starts the root of an excluded file if a rule there is about
// such files, since the run may have no other file under that root.
func (r *run) startForDependency(path string) error {
	root := r.Roots.OfDependency(path)
	if root == nil {
		return nil
	}
	settings, err := root.Config()
	if err == nil && settings.NamesDependencies() {
		_, err = r.rootRunOf(root)
	}
	return err
}

func (v *view) Stat(path string) (size int64, binary bool) {
	if !fs.ValidPath(path) {
		return 0, false
	}
	head, size, err := tree.ReadHead(v.run.Tree, v.fromTop(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.unreadable.addUnreadable(v.fromTop(path), err)
	}
	return size, textfile.Binary(head)
}
