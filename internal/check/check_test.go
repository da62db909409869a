package check

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestEachRunSeesTheFilesAndTheConfigOfItsTime(t *testing.T) {
	top := t.TempDir()
	expect := func(want int) {
		t.Helper()
		outcome, err := Run(t.Context(), Options{Paths: []string{top}, NoCache: true})
		if err != nil || len(outcome.Findings) != want {
			t.Fatalf("got %+v, %v; want %d findings", outcome, err, want)
		}
	}
	write(t, filepath.Join(top, "a.md"), "The pay gate.")
	expect(0)
	write(t, filepath.Join(top, config.FileName), "rules: [{id: words, terms: [pay gate]}]")
	expect(1)
	write(t, filepath.Join(top, "b.md"), "A pay gate.")
	expect(2)
}

func TestACancelledRunGivesNoResult(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, "a.md"), "The pay gate.")
	write(t, filepath.Join(top, "binary"), "\x00")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	outcome, err := Run(ctx, Options{
		Paths:   []string{top},
		Rules:   config.Flags{Retire: []string{"pay gate=till"}},
		Skipped: func(_, _ string) { cancel() }, // in the midst of the search
	})
	if !errors.Is(err, context.Canceled) || outcome != nil {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestSafeFixesOfOneFileReadNoOther(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, config.FileName), "rules: [{id: words, terms: [{old: pay gate, new: till}]}]")
	for _, name := range []string{"a.py", "b.py"} {
		write(t, filepath.Join(top, name), "pay_gate = 1\n")
	}
	for fixes, want := range map[Fixes]int64{SafeFixes: 1, AllFixes: 2} {
		progress := &engine.Progress{}
		_, err := Run(t.Context(), Options{Paths: []string{filepath.Join(top, "a.py")}, Fixes: fixes, Progress: progress})
		if err != nil || progress.Done.Load() != want {
			t.Errorf("fixes %d: read %d files (%v), want %d", fixes, progress.Done.Load(), err, want)
		}
	}
}
