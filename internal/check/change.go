package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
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
	if w.Staged && w.Rules.Config == "" {
		w.noteUnstagedConfig(t.change.Tree, disk, shown(config.FileName))
	}
	return nil
}

// noteUnstagedConfig says if the config at the top is not the one that runs. Whoever has
// just written a rule, and commits a file to try it, would take the silence for a pass.
func (w *workspace) noteUnstagedConfig(index, disk tree.Snapshot, shown string) {
	if disk.Kind(config.FileName) == tree.Missing {
		return
	}
	textIn := func(snapshot tree.Snapshot) string {
		raw, _ := tree.ReadFile(snapshot, config.FileName, textfile.ConfigLimit)
		return strings.ReplaceAll(string(textfile.Decode(raw)), "\r\n", "\n") // git may convert line ends
	}
	switch {
	case index.Kind(config.FileName) == tree.Missing:
		w.notes = append(w.notes, shown+" is not in the index, so its rules did not run; `git add` it")
	case textIn(index) != textIn(disk):
		w.notes = append(w.notes, shown+" has changes that are not staged, so they did not count; `git add` it")
	}
}
