package git

import (
	"strings"
	"testing"
)

func FuzzDiffReader(f *testing.F) {
	f.Add(false, "c1\ndiff --git a/a b/b\nrename from a\nrename to \"b\\303\"\n@@ -1 +1 @@\n-x\n+y\nc2\n"+
		"diff --git a/c b/c\ndeleted file mode 100644\n")
	f.Add(true, "c1\nR100\ta\tb\nc2\nD\t\"c\\t\"\nA\td\n")
	f.Fuzz(func(t *testing.T, pathsOnly bool, output string) {
		steps := []Step{{ID: "c1"}, {ID: "c2"}}
		last := 0
		visit := func(step int, diff FileDiff) {
			if step < last || step >= len(steps) || diff.Old+diff.New == "" {
				t.Fatalf("after step %d comes step %d with %+v", last, step, diff)
			}
			last = step
		}
		reader := diffReader{DiffRequest: DiffRequest{Steps: steps, PathsOnly: pathsOnly, Visit: visit}, step: -1}
		if err := reader.read(strings.NewReader(output)); err != nil {
			t.Fatal(err)
		}
	})
}
