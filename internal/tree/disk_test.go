package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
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
		cursor.Expect(listing.Files)
		if _, err := cursor.Open(listing.Files[0]); err != nil {
			t.Fatal(err)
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

func TestWhatACursorExpectsChangesNothingThatItReads(t *testing.T) {
	top := t.TempDir()
	paths := []string{"a/missing", "missing/a"}
	for i := range 40 {
		path := fmt.Sprintf("%c/%d", 'a'+i%3, i)
		paths = append(paths, path)
		if err := os.MkdirAll(filepath.Join(top, path[:1]), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(top, path), []byte(path), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		cursor := NewDisk(top).Cursor()
		defer cursor.Close()
		expected := rapid.Permutation(paths).Draw(t, "expected")
		cursor.Expect(expected)
		for _, path := range expected[:rapid.IntRange(0, len(paths)).Draw(t, "count")] {
			if rapid.IntRange(0, 50).Draw(t, "strays") == 50 {
				path = rapid.SampledFrom(paths).Draw(t, "other")
			}
			var text []byte
			content, err := cursor.Open(path)
			if err == nil {
				text, err = ReadAll(content, textfile.TextLimit, nil)
			}
			isMissing := strings.Contains(path, "missing")
			if isMissing != errors.Is(err, fs.ErrNotExist) || (!isMissing && string(text) != path) {
				t.Fatalf("%s gave %q and %v", path, text, err)
			}
		}
	})
}
