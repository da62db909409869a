package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// A sandbox is a repository that a test changes at random.
type sandbox struct {
	*rapid.T
	repo git.Repo
}

func newSandbox(t *rapid.T, base string) sandbox {
	top, err := os.MkdirTemp(base, "")
	if err != nil {
		t.Fatal(err)
	}
	s := sandbox{T: t, repo: git.Repo{Top: top}}
	s.git("init", "-q", "--template=")
	return s
}

// isolateGit keeps the user's git settings out of a test.
func isolateGit(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+role+"_NAME", "dev")
		t.Setenv("GIT_"+role+"_EMAIL", "dev@example.com")
	}
}

// Names that sort on either side of a slash, and that a pathspec could take for more than a name.
var segment = rapid.SampledFrom([]string{
	"a", "a.b", "a-b", "a0", "b", "build", "x.log", ".hidden", "é f", "[ab]", "-n",
})

func (s sandbox) path() string {
	return strings.Join(rapid.SliceOfN(segment, 1, 3).Draw(s.T, "path"), "/")
}

func (s sandbox) abs(path string) string { return filepath.Join(s.repo.Top, path) }

func (s sandbox) git(args ...string) string {
	output, err := s.repo.Output(args...)
	if err != nil {
		s.Fatal(err)
	}
	return output
}

// change does one random thing. Many fail, as when a file stands where a folder must, and that is fine.
func (s sandbox) change() {
	path := s.abs(s.path())
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	switch rapid.IntRange(0, 11).Draw(s.T, "action") {
	case 0, 1, 2: // ignore rules
		negation := rapid.SampledFrom([]string{"", "", "!"})
		pattern := rapid.SampledFrom([]string{
			"*", "*.log", "build/", "/a", "a*", "b/**", "**/b", "a/*", "*/", ".*",
		})
		var rules []byte
		for range rapid.IntRange(1, 3).Draw(s.T, "rules") {
			rules = append(rules, negation.Draw(s.T, "negation")+pattern.Draw(s.T, "pattern")+"\n"...)
		}
		_ = os.WriteFile(filepath.Join(filepath.Dir(path), ".gitignore"), rules, 0o666)
	case 3:
		_ = os.RemoveAll(path)
	case 4:
		_ = os.RemoveAll(path)
		_ = os.Symlink(s.abs(s.path()), path)
	case 5: // a nested repository
		if os.MkdirAll(filepath.Join(path, ".git", "objects"), 0o777) == nil {
			_ = os.Mkdir(filepath.Join(path, ".git", "refs"), 0o777)
			_ = os.WriteFile(filepath.Join(path, ".git", "HEAD"), []byte("ref: refs/heads/main\n"), 0o666)
			_ = os.WriteFile(filepath.Join(path, "inner"), nil, 0o666)
		}
	default:
		_ = os.WriteFile(path, nil, 0o666)
	}
}

// listedByGit returns what git lists and is a file on disk, reached through no link.
func (s sandbox) listedByGit() []string {
	paths := git.Fields(s.git("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		info, err := os.Lstat(s.abs(path))
		folder, _ := filepath.EvalSymlinks(filepath.Dir(s.abs(path)))
		return err != nil || info.IsDir() || folder != filepath.Dir(s.abs(path))
	})
}

func TestAWorkTreeListsWhatGitLists(t *testing.T) {
	isolateGit(t)
	base, err := Resolve(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		s := newSandbox(t, base)
		for round := range 2 {
			for range rapid.IntRange(5, 30).Draw(t, "changes") {
				s.change()
			}
			if round == 0 {
				// A nested repository with no commit cannot be added, and the rest still is.
				force := rapid.SampledFrom([]string{"--force", "--no-force"}).Draw(t, "force")
				_, _ = s.repo.Output("add", "-A", "--ignore-errors", force)
			}
		}
		want := s.listedByGit()
		disk := newWorkTree(s.repo)
		for _, folder := range []string{".", segment.Draw(t, "folder")} {
			isNestedRepo := folder != "." && disk.Kind(folder+"/.git/HEAD") == File
			if disk.Kind(folder) != Folder || isNestedRepo {
				continue
			}
			listing, err := disk.List(Walk{Folder: folder})
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(listing.Files, Under(want, folder)) {
				t.Fatalf("under %s listed\n%q, and git\n%q", folder, listing.Files, Under(want, folder))
			}
		}
	})
}
