package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/tree"
)

// A pendingChange is a change that git may still be reading.
type pendingChange struct {
	store *tree.Store
	wait  func() (*tree.Change, error)
}

// close returns the first failure of git.
func (p *pendingChange) close() error {
	_, err := p.wait()
	return cmp.Or(p.store.Close(), err)
}

func (w *workspace) newChange(repo git.Repo, named []string) *pendingChange {
	store := tree.NewStore(repo)
	pending := &pendingChange{store: store, wait: sync.OnceValues(func() (*tree.Change, error) {
		if w.Staged {
			return tree.Staged(repo, store)
		}
		return tree.Since(repo, store, w.Since, named)
	})}
	w.changes = append(w.changes, pending)
	return pending
}

// startStaged starts to read the index of the repository around the current folder.
// That takes longest in a hook, and git needs no top level for it.
func (w *workspace) startStaged() *pendingChange {
	pending := w.newChange(git.Repo{Top: "."}, nil)
	go pending.wait() //nolint:errcheck // Its result is taken later.
	return pending
}

// openChange reads what has changed in a target, unless pending is doing that already.
func (w *workspace) openChange(t *target, pending *pendingChange) error {
	repo, err := t.RepoFor("--staged or --since")
	if err != nil {
		return err
	}
	if pending == nil {
		pending = w.newChange(repo, t.Paths)
	}
	t.change, err = pending.wait()
	if err != nil {
		return err
	}
	return w.noteUnstaged(t)
}

// noteUnstaged tells the user of what is on disk and would have counted, had it been in the index.
func (w *workspace) noteUnstaged(t *target) error {
	disk := tree.NewDisk(t.Top)
	shown := func(path string) string { return tree.Shown(filepath.Join(t.Top, path)) }
	for _, path := range t.Paths {
		changed := tree.Contains(t.change.Paths, path) || len(tree.Under(t.change.Paths, path)) > 0
		if changed || t.change.Tree.Kind(path) != tree.Missing {
			continue
		}
		if disk.Kind(path) == tree.Missing {
			return fmt.Errorf("%s: no such file or directory, on disk or in the index", shown(path))
		}
		w.notes = append(w.notes, shown(path)+" is not in the index, so it was not checked; `git add` it")
	}
	unstaged := t.change.Tree.Kind(config.FileName) == tree.Missing && disk.Kind(config.FileName) != tree.Missing
	if unstaged && w.Rules.Config == "" {
		w.notes = append(w.notes, shown(config.FileName)+" is not in the index, so its rules did not run; `git add` it")
	}
	return nil
}
