package git

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNoProcessIsLeftByAReadAfterClose(t *testing.T) {
	repo := Repo{Top: t.TempDir()}
	if err := os.WriteFile(filepath.Join(repo.Top, "a"), []byte("text"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "a"}} {
		if _, err := repo.Output(args...); err != nil {
			t.Fatal(err)
		}
	}
	objects := repo.Objects()
	for range 2 {
		objects.Close()
		object, err := objects.Read(":a", 100)
		if err != nil || string(object.Data) != "text" {
			t.Fatalf("read %q, %v", object.Data, err)
		}
	}
	for _, process := range objects.idle {
		if process.cmd != nil {
			t.Error("git is still running")
		}
	}
}
