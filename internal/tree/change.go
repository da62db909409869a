package tree

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/git"
)

// A Change is a snapshot together with the snapshots that it was made from.
type Change struct {
	Tree  Snapshot
	Paths []string // sorted: where Tree may differ from its first parent
	// Unreadable are the folders in which git could not look for changes.
	Unreadable map[string]error

	// Parents reads them on first use, since most changes have no use for them.
	Parents func() ([]Parent, error)

	isIndex bool
}

// A Parent is a snapshot from before a change.
type Parent struct {
	Tree  Snapshot
	Paths []string // sorted: where the changed tree may differ from it
}

// AsChange returns the parent as a change with no parents of its own, for a look at just its paths.
func (p Parent) AsChange() *Change {
	return &Change{Tree: p.Tree, Paths: p.Paths, Parents: func() ([]Parent, error) { return nil, nil }}
}

// Derive returns the change as it would be with further edits.
func (c *Change) Derive(edits Edits) *Change {
	if edits.IsZero() {
		return c
	}
	edited := edits.Paths()
	parents := sync.OnceValues(func() ([]Parent, error) {
		parents, err := c.Parents()
		parents = slices.Clone(parents)
		for i := range parents {
			parents[i].Paths = Merge(parents[i].Paths, edited)
		}
		return parents, err
	})
	return &Change{Tree: Derive(c.Tree, edits), Paths: Merge(c.Paths, edited), Unreadable: c.Unreadable, Parents: parents}
}

// Hide makes a file on disk count as missing, and as no part of the change.
func (c *Change) Hide(path string) {
	if disk, ok := c.Tree.(*Disk); ok {
		disk.Hide(path)
		c.Paths = slices.DeleteFunc(slices.Clone(c.Paths), func(changed string) bool { return changed == path })
	}
}

// RepoFor returns the repository of a place, or an error that says which job needs one.
func (p *Location) RepoFor(job string) (git.Repo, error) {
	if p.Repo == nil {
		return git.Repo{}, fmt.Errorf("%s needs a git work tree, and %s is not in one", job, p.Top)
	}
	return *p.Repo, nil
}

// Staged returns the index as a change to HEAD, and to what is being merged into it.
func Staged(repo git.Repo, store *Store) (*Change, error) {
	var head *Commit
	headName := "HEAD"
	var headErr error
	var reading sync.WaitGroup
	reading.Go(func() { head, headErr = store.Commit("HEAD") })
	changes, err := repo.Staged("HEAD")
	reading.Wait()
	if errors.Is(headErr, git.ErrMissing) && !repo.HasCommit("HEAD") { // this will be the first commit
		headName, headErr = repo.EmptyTree()
		head = store.empty()
		changes, err = repo.Staged(headName)
	}
	if err := cmp.Or(err, headErr); err != nil {
		return nil, err
	}
	paths := pathsOf(changes, nil)
	index := head.with(changes)
	filters := &filtering{repo: repo, filter: newAttribute("filter", repo, index, headName), onlyBinary: true}
	parents := sync.OnceValues(func() ([]Parent, error) {
		merged, err := beingMerged(repo, store, filters)
		return append([]Parent{{Tree: head.withFilters(filters), Paths: paths}}, merged...), err
	})
	return &Change{Tree: index.withFilters(filters), Paths: paths, Parents: parents, isIndex: true}, nil
}

// beingMerged returns the commits that an unfinished merge brings into the index.
func beingMerged(repo git.Repo, store *Store, filters *filtering) ([]Parent, error) {
	// The store's git is running already, so asking it first saves starting another.
	if _, err := store.Commit("MERGE_HEAD"); errors.Is(err, git.ErrMissing) {
		return nil, nil
	}
	ids, err := repo.MergeHeads()
	if err != nil {
		return nil, err
	}
	var parents []Parent
	for _, id := range ids {
		commit, err := store.Commit(id)
		if err != nil {
			return nil, err
		}
		changes, err := repo.Staged(id)
		if err != nil {
			return nil, err
		}
		parents = append(parents, Parent{Tree: commit.withFilters(filters), Paths: pathsOf(changes, nil)})
	}
	return parents, nil
}

// Since returns the work tree, with its untracked files, as a change to the merge
// base of HEAD and a revision. It takes in the named paths even if git ignores them.
func Since(repo git.Repo, store *Store, revision string, named []string) (*Change, error) {
	base, err := repo.MergeBase(revision)
	if err != nil {
		return nil, err
	}
	var unwatched git.Unwatched
	var listErr error
	var listing sync.WaitGroup
	listing.Go(func() { unwatched, listErr = repo.Unwatched() })
	changes, err := repo.Edited(base)
	listing.Wait()
	if err := cmp.Or(err, listErr); err != nil {
		return nil, err
	}
	disk := newWorkTree(repo)
	ignored, err := disk.ignoredAmong(named, unwatched.Unreadable)
	if err != nil {
		return nil, err
	}
	isAbsent := func(path string) bool { return disk.lstat(path) == Missing }
	skipped := slices.DeleteFunc(disk.withRealParents(unwatched.Skipped), isAbsent)
	more := slices.Concat(unwatched.Untracked, unwatched.AssumedUnchanged, skipped, ignored)
	slices.Sort(more)
	disk.hideDeleted(changes, more)

	paths := pathsOf(changes, more)
	parents := sync.OnceValues(func() ([]Parent, error) {
		commit, err := store.Commit(base)
		if err != nil {
			return nil, err
		}
		// The files on disk have been through their filters, so those that they are compared with must be.
		filters := &filtering{repo: repo, filter: newAttribute("filter", repo, rawDisk{disk}, base)}
		return []Parent{{Tree: commit.withFilters(filters), Paths: paths}}, nil
	})
	return &Change{Tree: disk, Paths: paths, Unreadable: unwatched.Unreadable, Parents: parents}, nil
}

// hideDeleted keeps a file deleted that git calls so, unless it is among the sorted
// untracked ones. Its path may still lead to a file: one that is now ignored, or in a
// submodule, or behind a link that has taken the place of its folder.
func (d *Disk) hideDeleted(changes []git.Change, untracked []string) {
	for _, change := range changes {
		deleted := strings.Trim(change.Mode, "0") == ""
		if deleted && !Contains(untracked, change.Path) {
			d.Hide(change.Path)
		}
	}
}

// ignoredAmong returns the files at or under those of the paths that git ignores,
// and adds the folders there that cannot be read to unreadable.
func (d *Disk) ignoredAmong(paths []string, unreadable map[string]error) (files []string, err error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "." })
	if len(paths) == 0 {
		return nil, nil
	}
	ignored, err := d.repo.Ignored(paths)
	for i := range ignored {
		switch {
		case !ignored[i]:
		case d.Kind(paths[i]) == Folder:
			listing := d.listAll(Walk{Folder: paths[i]})
			files = append(files, listing.Files...)
			maps.Copy(unreadable, listing.Unreadable)
		default:
			files = append(files, paths[i])
		}
	}
	return files, err
}

func pathsOf(changes []git.Change, more []string) []string {
	paths := append([]string{}, more...)
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	slices.Sort(paths)
	return withoutHistory(slices.Compact(paths))
}

// Deleted returns a function that reports whether a file has been deleted from a
// snapshot. If git cannot tell which files a sparse checkout keeps off the disk, then none has.
func Deleted(snapshot Snapshot) func(path string) bool {
	disk := diskOf(snapshot)
	return func(path string) bool {
		unsure := disk != nil && disk.offDisk() != nil && disk.offDisk().err != nil
		return !unsure && !snapshot.Kind(path).IsFile()
	}
}
