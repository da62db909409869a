package git

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// indexedRepo returns a repository with a commit, whose paths have every length that padding tells apart.
func indexedRepo(t *testing.T, initFlags ...string) (repo Repo, git func(args ...string) string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	top := t.TempDir()
	repo = Repo{Top: top, Index: filepath.Join(top, ".git", "index")}
	git = func(args ...string) string {
		t.Helper()
		output, err := repo.Output(args...)
		if err != nil {
			t.Fatal(err)
		}
		return output
	}
	git(append([]string{"init"}, initFlags...)...)
	for length := 1; length <= 9; length++ {
		folder := filepath.Join(top, "in"+strings.Repeat("x", length%3))
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, strings.Repeat("a", length)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	git("add", ".")
	git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=first")
	return repo, git
}

func TestTrackedAgreesWithGit(t *testing.T) {
	const emptyBlob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	add := func(path string) []string {
		return []string{"update-index", "--add", "--cacheinfo", "100644," + emptyBlob + "," + path}
	}
	for name, test := range map[string]struct {
		initFlags, command []string
		isPlain            bool
	}{
		"plain":         {command: add("é b.txt"), isPlain: true},
		"empty":         {command: []string{"read-tree", "--empty"}, isPlain: true},
		"long path":     {command: add(strings.Repeat("folder/", 700) + "a")},
		"skip-worktree": {command: []string{"update-index", "--skip-worktree", "inx/a"}},
		"version 4":     {command: []string{"update-index", "--index-version=4"}},
		"split":         {command: []string{"update-index", "--split-index"}},
		"sparse":        {command: []string{"sparse-checkout", "set", "--cone", "--sparse-index", "in"}},
		"SHA-256":       {initFlags: []string{"--object-format=sha256"}, command: []string{"status"}},
	} {
		t.Run(name, func(t *testing.T) {
			repo, git := indexedRepo(t, test.initFlags...)
			git(test.command...)
			if _, isPlain := readPlainIndex(repo.Index); isPlain != test.isPlain {
				t.Errorf("read without git: %v, want %v", isPlain, test.isPlain)
			}
			got, err := repo.Tracked()
			want := git("ls-files", "-z", "--cached")
			if got != want || err != nil {
				t.Errorf("got %q and %v, want %q", got, err, want)
			}
		})
	}
}

func TestIndexThatIsCutShortGivesNoPartialList(t *testing.T) {
	repo, git := indexedRepo(t)
	want := git("ls-files", "-z", "--cached")
	whole, err := os.ReadFile(repo.Index)
	if err != nil {
		t.Fatal(err)
	}
	for size := range whole {
		if err := os.WriteFile(repo.Index, whole[:size], 0o644); err != nil {
			t.Fatal(err)
		}
		if got, ok := readPlainIndex(repo.Index); ok && got != want {
			t.Errorf("the first %d bytes give %q", size, got)
		}
	}
}
