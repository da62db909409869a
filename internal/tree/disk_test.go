package tree

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/driftvet/driftvet/internal/git"
)

// smallRepo returns a repository with the tracked file a/b/tracked and an untracked one.
func smallRepo(t *testing.T) git.Repo {
	isolateGit(t)
	repo := git.Repo{Top: t.TempDir()}
	if err := os.MkdirAll(filepath.Join(repo.Top, "a", "b"), 0o777); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"a/b/tracked", "untracked"} {
		if err := os.WriteFile(filepath.Join(repo.Top, path), []byte("text"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "a"}} {
		if _, err := repo.Output(args...); err != nil {
			t.Fatal(err)
		}
	}
	return repo
}

func TestWaitingForPrefetchOutlastsGit(t *testing.T) {
	disk := newWorkTree(smallRepo(t))
	wait := disk.Prefetch()
	wait()
	if disk.index.Load() == nil {
		t.Error("git is still reading the index")
	}
}

func TestListingAndReadingLeaveNothingBehind(t *testing.T) {
	repo := smallRepo(t)
	runOnce := func() (descriptors int) {
		disk := newWorkTree(repo)
		var finished atomic.Bool
		listing, err := disk.List(Walk{Folder: ".", Meanwhile: func([]string) {
			// This is more work than List has left to do.
			for range 5 {
				repo.Shallow()
			}
			finished.Store(true)
		}})
		if err != nil {
			t.Fatal(err)
		}
		if !finished.Load() {
			t.Error("Meanwhile outlived List")
		}
		cursor := disk.Cursor()
		for _, path := range listing.Files {
			if _, err := cursor.Open(path); err != nil {
				t.Fatal(err)
			}
		}
		cursor.Close()
		open, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Skip("this system does not list a process's descriptors")
		}
		return len(open)
	}
	first := runOnce()
	second := runOnce()
	if second > first {
		t.Errorf("%d descriptors were open after one run, and %d after two", first, second)
	}
}
