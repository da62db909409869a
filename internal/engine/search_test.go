package engine

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
)

// largeText is past the size from which a file is mapped.
var largeText = "\ufeff" + strings.Repeat("x = 1\n", 300_000) + "pay_gate = 2"

func writeLargeFile(t *testing.T) (folder string) {
	folder = t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.py"), []byte(largeText), 0o644); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestALargeFileOnDiskIsReadLikeOneInMemory(t *testing.T) {
	got := payGate(t, tree.NewDisk(writeLargeFile(t)))
	want := payGate(t, tree.NewMemory(map[string]string{"a.py": largeText}))
	if len(got) != 1 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A shrinking source calls shrink as soon as one of its files has been mapped.
type shrinking struct {
	tree.Snapshot
	shrink func()
}

type shrinkingCursor struct {
	tree.Cursor
	tree.Content
	shrink func()
}

func (s shrinking) Cursor() tree.Cursor {
	return &shrinkingCursor{Cursor: s.Snapshot.Cursor(), shrink: s.shrink}
}

func (c *shrinkingCursor) Open(path string) (_ tree.Content, err error) {
	c.Content, err = c.Cursor.Open(path)
	return c, err
}

func (c *shrinkingCursor) Map(size int64) (text []byte, ok bool) {
	if mapper, canMap := c.Content.(tree.Mapper); canMap {
		text, ok = mapper.Map(size)
	}
	if ok {
		c.shrink()
	}
	return text, ok
}

func TestAFileThatIsCutShortWhileMappedIsAnError(t *testing.T) {
	folder := writeLargeFile(t)
	wasCut := false
	source := shrinking{Snapshot: tree.NewDisk(folder), shrink: func() {
		wasCut = os.Truncate(filepath.Join(folder, "a.py"), 0) == nil
	}}
	selection, err := config.Select(config.Flags{Retire: []string{"pay gate"}})
	if err != nil {
		t.Fatal(err)
	}
	request := Request{Tree: source, Roots: config.NewRoots(folder, source, selection), Scope: Scope{Paths: []string{"."}}}
	_, err = Run(context.Background(), request)
	if !wasCut {
		t.Skip("files are not mapped here")
	}
	if err == nil || !strings.HasPrefix(err.Error(), "a.py was cut short") {
		t.Errorf("got %v", err)
	}
}
