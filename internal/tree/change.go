package tree

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/git"
)

// A Change is a tree together with the trees that it was made from.
type Change struct {
	Tree  Source
	Paths []string // sorted, and not nil: where Tree may differ from its first parent
	// Unreadable are the folders in which git could not look for changes.
	Unreadable map[string]error

	// Parents is a function because a change without findings has no use for them.
	Parents func() ([]Parent, error)
}

// A Parent is a tree from before a change.
type Parent struct {
	Tree  Source
	Paths []string // sorted: where the changed tree may differ from it
}

// Staged returns the index as a change to HEAD, and to what is being merged into it.
func Staged(repo git.Repo, store *Store) (*Change, error) {
	var head *Commit
	var headErr error
	var reading sync.WaitGroup
	reading.Go(func() { head, headErr = store.Commit("HEAD") })
	changes, err := repo.Staged("HEAD")
	reading.Wait()
	if errors.Is(headErr, git.ErrMissing) && !repo.HasCommit("HEAD") {
		var nothing string
		nothing, headErr = repo.EmptyTree()
		head = store.empty()
		changes, err = repo.Staged(nothing)
	}
	if err := cmp.Or(err, headErr); err != nil {
		return nil, err
	}
	paths := pathsOf(changes, nil)
	return &Change{Tree: head.with(changes), Paths: paths, Parents: func() ([]Parent, error) {
		parents := []Parent{{head, paths}}
		if _, err := store.Commit("MERGE_HEAD"); errors.Is(err, git.ErrMissing) {
			return parents, nil // and no further process is needed to learn that
		}
		merged, err := repo.MergeHeads()
		for _, id := range merged {
			commit, err := store.Commit(id)
			if err != nil {
				return nil, err
			}
			changes, err := repo.Staged(id)
			if err != nil {
				return nil, err
			}
			parents = append(parents, Parent{commit, pathsOf(changes, nil)})
		}
		return parents, err
	}}, nil
}

// Since returns the work tree, with its untracked files, as a change to the merge base of HEAD and a revision.
// It takes in the paths that the user named even if git ignores them.
func Since(repo git.Repo, store *Store, revision string, named []string) (*Change, error) {
	base, err := repo.MergeBase(revision)
	if err != nil {
		return nil, err
	}
	var untracked []string
	var unreadable map[string]error
	var listErr error
	var listing sync.WaitGroup
	listing.Go(func() { untracked, unreadable, listErr = repo.Untracked([]string{"."}) })
	changes, err := repo.Edited(base)
	listing.Wait()
	if err := cmp.Or(err, listErr); err != nil {
		return nil, err
	}
	disk := newWorkTree(repo)
	ignored, err := disk.ignoredAmong(named, unreadable)
	if err != nil {
		return nil, err
	}
	paths := pathsOf(changes, append(untracked, ignored...))
	disk.cutOff = map[string]bool{}
	for _, change := range changes {
		if strings.Trim(change.Mode, "0") == "" && disk.lstat(change.Path) != Missing && disk.firstNonFolder(change.Path) != "" {
			disk.cutOff[change.Path] = true
		}
	}
	return &Change{Tree: disk, Paths: paths, Unreadable: unreadable, Parents: func() ([]Parent, error) {
		commit, err := store.Commit(base)
		return []Parent{{commit, paths}}, err
	}}, nil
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
	return slices.Compact(paths)
}

// Gone returns a function that reports whether a file has left a tree. One that
// a sparse checkout keeps off the disk has not, nor has one if git cannot tell.
func Gone(source Source) func(path string) bool {
	if o, ok := source.(*overlay); ok {
		source = o.Source
	}
	sparse := sync.OnceValues(func() ([]string, error) {
		if disk, ok := source.(*Disk); ok && disk.repo != nil {
			return disk.repo.Sparse()
		}
		return nil, nil
	})
	return func(path string) bool {
		if kind := source.Kind(path); kind != Missing && kind != Folder {
			return false
		}
		paths, err := sparse()
		_, found := slices.BinarySearch(paths, path)
		return !found && err == nil
	}
}
