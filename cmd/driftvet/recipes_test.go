package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryRecipeHoldsOnItsExamples(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/recipes.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no recipes")
	}
	for _, block := range blocks {
		pack := filepath.Join(t.TempDir(), "recipes.yaml")
		if err := os.WriteFile(pack, []byte("name: recipes\n"+block[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		output, status := run("test", pack)
		if status != 0 || !strings.HasSuffix(output, " passed, 0 failed, 0 skipped\n") {
			t.Errorf("status %d:\n%s", status, output)
		}
	}
}
