package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

// waits reports whether a run that locks second has to wait for one that holds first.
func waits(t *testing.T, first, second string) bool {
	t.Helper()
	unlockFirst, err := Lock([]string{first}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	defer unlockFirst()
	waited := false
	unlockSecond, err := Lock([]string{second}, func(string) {
		waited = true
		unlockFirst()
	})
	if err != nil {
		t.Fatal(err)
	}
	unlockSecond()
	return waited
}

func TestLockExcludesRunsThatOverlap(t *testing.T) {
	top := t.TempDir()
	left := filepath.Join(top, "left")
	right := filepath.Join(top, "right")
	for _, folder := range []string{left, right} {
		if err := os.Mkdir(folder, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		first, second string
		want          bool
	}{
		{first: left, second: left, want: true},
		{first: top, second: left, want: true},
		{first: left, second: top, want: true},
		{first: left, second: right, want: false},
	} {
		if got := waits(t, c.first, c.second); got != c.want {
			t.Errorf("with %s locked, %s waits: %v", c.first, c.second, got)
		}
	}
	if entries, _ := os.ReadDir(left); len(entries) > 0 {
		t.Errorf("the lock left %s behind", entries[0].Name())
	}
}
