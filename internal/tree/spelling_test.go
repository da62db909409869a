package tree

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPathTakesTheLetterCaseOfTheDisk(t *testing.T) {
	top := t.TempDir()
	want := filepath.Join(top, "Docs", "guide")
	if err := os.MkdirAll(want, 0o777); err != nil {
		t.Fatal(err)
	}
	got := asStored(filepath.Join(top, "docs", "GUIDE"))
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
