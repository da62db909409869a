//go:build unix

package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/driftvet/driftvet/rules"
)

func TestWriteThatFailsMidwayLeavesEveryFileWhole(t *testing.T) {
	const limit = 1 << 20
	big := "one" + strings.Repeat(".", limit)
	files := folder{"a": "one two", "big": big}
	base := files.write(t, t.TempDir())
	plan := planOf(base, append(files.rename("one", "1"), files.rename("two", "2")...), true)

	var usual unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: limit, Max: usual.Max}))
	t.Cleanup(func() { must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &usual)) })
	expectApply(t, plan, 1, "cannot fix big: file too large")
	folder{"a": "one 2", "big": big}.expect(t, base)
}

func TestNothingGoesThroughALink(t *testing.T) {
	files := folder{"real/a": "one", "pic": "p"}
	base := files.write(t, t.TempDir())
	must(t, os.Symlink("real/a", filepath.Join(base, "a")))
	must(t, os.Symlink("real", filepath.Join(base, "folder")))
	for _, finding := range []rules.Finding{folder{"a": "one"}.rename("one", "1")[0], moving("pic", "folder/deep/pic")} {
		expectApply(t, planOf(base, []rules.Finding{finding}, true), 0, "symbolic link")
		files.expect(t, base)
	}
}

func TestModeStays(t *testing.T) {
	files := folder{"a": "one"}
	base := files.write(t, t.TempDir())
	const mode = 0o772 | os.ModeSetuid
	must(t, os.Chmod(filepath.Join(base, "a"), mode))
	expectApply(t, planOf(base, files.rename("one", "1"), true), 1, "")
	info, err := os.Stat(filepath.Join(base, "a"))
	if must(t, err); info.Mode() != mode {
		t.Fatalf("the mode is %v, want %v", info.Mode(), mode)
	}
}
