package tree

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/textfile"
)

func TestHeadWithWhatIsStagedIsTheIndex(t *testing.T) {
	isolateGit(t)
	base := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		s := newSandbox(t, base)
		for round := range 2 {
			for range rapid.IntRange(0, 20).Draw(t, "changes") {
				s.change()
			}
			_, _ = s.repo.Output("add", "-A", "--ignore-errors")
			if round == 0 && rapid.IntRange(0, 9).Draw(t, "commit") > 0 {
				s.git("commit", "-qm", "change", "--allow-empty")
			}
		}
		store := NewStore(s.repo)
		defer store.Close()
		change, err := Staged(s.repo, store)
		if err != nil {
			t.Fatal(err)
		}
		want := git.Fields(s.git("ls-files", "-z"))
		listing, err := change.Tree.List(Walk{Folder: "."})
		if err != nil || !slices.Equal(listing.Files, want) {
			t.Fatalf("listed %q, %v, and git\n%q", listing.Files, err, want)
		}
		for _, path := range change.Paths {
			kind := change.Tree.Kind(path)
			wantFile := slices.Contains(want, path)
			wantFolder := len(Under(want, path)) > 0
			if (kind == File || kind == Link) != wantFile || (kind == Folder) != wantFolder {
				t.Fatalf("%s is of kind %d, and git lists %q", path, kind, want)
			}
		}
	})
}

func TestALargeBlobIsReadInPartOrWhole(t *testing.T) {
	isolateGit(t)
	repo := git.Repo{Top: t.TempDir()}
	large := bytes.Repeat([]byte("0123456789\n"), 300_000)
	if err := os.WriteFile(repo.Top+"/large", large, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "large"}} {
		if _, err := repo.Output(args...); err != nil {
			t.Fatal(err)
		}
	}
	store := NewStore(repo)
	defer store.Close()
	change, err := Staged(repo, store)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(change.Tree, "large", textfile.ConfigLimit); err == nil {
		t.Error("a file past its limit was read")
	}
	got, err := ReadFile(change.Tree, "large", textfile.TextLimit)
	if err != nil || !bytes.Equal(got, large) {
		t.Errorf("read %d of %d bytes, %v", len(got), len(large), err)
	}
}

func FuzzParseFolder(f *testing.F) {
	f.Add([]byte("100644 a.b\x00id40000 a\x00id160000 module\x00id"))
	f.Fuzz(func(t *testing.T, data []byte) {
		nodes, _ := parseFolder(git.Object{ID: "abcd", Data: data})
		malformed := func(n node) bool { return n.kind == Missing || len(n.id) != 2 }
		if !slices.IsSortedFunc(nodes, byName) || slices.ContainsFunc(nodes, malformed) {
			t.Fatalf("got %+v", nodes)
		}
	})
}
