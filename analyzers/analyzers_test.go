package analyzers_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/txtar"

	"github.com/driftvet/driftvet/analyzers"
)

// unpack puts a case outside this repository, whose own config would govern it.
func unpack(t *testing.T, name string) string {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestRetiredTerms(t *testing.T) {
	dir := unpack(t, "retiredterms")
	analysistest.RunWithSuggestedFixes(t, dir, analyzers.RetiredTerms, "./...")

	// The fixed files must still compile, also with the files that a build tag leaves out.
	golden, _ := filepath.Glob(filepath.Join(dir, "*", "*.golden"))
	if len(golden) == 0 {
		t.Fatal("the case has no golden files")
	}
	for _, file := range golden {
		if err := os.Rename(file, strings.TrimSuffix(file, ".golden")); err != nil {
			t.Fatal(err)
		}
	}
	for _, tags := range []string{"", "legacy"} {
		build := exec.Command("go", "build", "-tags="+tags, "./...")
		build.Dir = dir
		if out, err := build.CombinedOutput(); err != nil {
			t.Errorf("the fixed files do not compile with the tags %q: %v\n%s", tags, err, out)
		}
	}
}

// With no golden files, these two also show that nothing is fixed.

func TestClosedValues(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, unpack(t, "closedvalues"), analyzers.ClosedValues, "./...")
}

func TestTransitions(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, unpack(t, "transitions"), analyzers.Transitions, "./...")
}
