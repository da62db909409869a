package git

import (
	"bufio"
	"encoding/binary"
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

// FuzzPlainIndex holds that an index which is taken has as many paths as its header says, all from its bytes.
func FuzzPlainIndex(f *testing.F) {
	entry := strings.Repeat("\x00", entryHeaderSize-1) + "\x03a.b" + strings.Repeat("\x00", 7)
	checksum := strings.Repeat("c", checksumSize)
	f.Add("DIRC\x00\x00\x00\x02\x00\x00\x00\x02" + entry + entry + checksum)
	f.Add("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "TREE\x00\x00\x00\x01x" + checksum)
	f.Fuzz(func(t *testing.T, index string) {
		listed, ok := parsePlainIndex(bufio.NewReader(strings.NewReader(index)), int64(len(index)))
		if !ok {
			return
		}
		paths := Fields(listed)
		if want := binary.BigEndian.Uint32([]byte(index[8:12])); len(paths) != int(want) {
			t.Errorf("got the paths %q, want %d", paths, want)
		}
		for _, path := range paths {
			if path == "" || !strings.Contains(index, path+"\x00") {
				t.Errorf("the index has no path %q", path)
			}
		}
	})
}
