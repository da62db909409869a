//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectFiles fails unless the current folder holds exactly these files, each given as NAME=CONTENT.
func expectFiles(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		content, err := os.ReadFile(entry.Name())
		must(t, err)
		got = append(got, entry.Name()+"="+string(content))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("the folder holds %v, want %s", got, want)
	}
}

func stage(t *testing.T, path, content string) *Staged {
	t.Helper()
	_, original, err := Read(path, func(int64) error { return nil })
	must(t, err)
	staged, err := original.Stage([]byte(content))
	must(t, err)
	return staged
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("a", []byte("one")))
	must(t, os.Chmod("a", 0o640))
	must(t, os.Symlink("a", "link"))
	must(t, Write("link", []byte("two")))
	expectFiles(t, "a=two link=two")
	info, err := os.Stat("a")
	must(t, err)
	if info.Mode() != 0o640 {
		t.Fatalf("the mode is %v", info.Mode())
	}
	missing := filepath.Join("no", "a")
	if err := Write(missing, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), missing) {
		t.Fatalf("got %v", err)
	}
}

func TestBackupOfAFileWithTwoNamesIsACopy(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("a", []byte("old")))
	must(t, Write("a.bak", []byte("older")))
	must(t, os.Link("a", "b"))
	_, err := stage(t, "a", "new").CommitWithBackup()
	must(t, err)
	must(t, os.WriteFile("b", []byte("other"), 0o666))
	expectFiles(t, "a=new a.bak=older a.bak.1=old b=other")
}

func TestChangedFileIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("a", []byte("old")))
	staged := stage(t, "a", "new")
	must(t, Write("a", []byte("own")))
	if _, err := staged.CommitWithBackup(); !errors.Is(err, ErrChanged) {
		t.Fatalf("got %v", err)
	}
	expectFiles(t, "a=own")
}

func TestGuardTurnsASignalIntoAnError(t *testing.T) {
	err := Guard(func(ctx context.Context) error {
		must(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}
