package tree

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/textfile"
)

func TestADerivedSnapshotIsTheEditedFiles(t *testing.T) {
	paths := []string{"a", "b/c", "b/d", "b/e/f", "g/h", "g.i"}
	folders := []string{".", "b", "b/e", "g"}
	anyPath := rapid.SampledFrom(paths)
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.MapOf(anyPath, rapid.StringN(0, 3, -1)).Draw(t, "files")
		after := maps.Clone(before)
		edits := Edits{Moved: map[string]string{}, Written: map[string][]byte{}}
		for _, from := range slices.Sorted(maps.Keys(before)) {
			to := anyPath.Draw(t, "to")
			if _, taken := after[to]; !taken {
				edits.Moved[to] = from
				after[to] = before[from]
				delete(after, from)
			}
		}
		for path, text := range rapid.MapOf(anyPath, rapid.StringN(0, 3, -1)).Draw(t, "written") {
			edits.Written[path] = []byte(text)
			after[path] = text
		}

		base := NewMemory(before)
		derived := Derive(base, edits)
		for snapshot, files := range map[*Snapshot]map[string]string{&base: before, &derived: after} {
			expectFiles(t, *snapshot, files, paths, folders)
		}
	})
}

func expectFiles(t *rapid.T, snapshot Snapshot, files map[string]string, paths, folders []string) {
	for _, path := range paths {
		got, err := ReadFile(snapshot, path, textfile.TextLimit)
		want, exists := files[path]
		if string(got) != want || (err == nil) != exists {
			t.Fatalf("%s holds %q (%v), want %q (%v)", path, got, err, want, exists)
		}
	}
	for _, folder := range folders {
		want := Under(slices.Sorted(maps.Keys(files)), folder)
		listing, err := snapshot.List(Walk{Folder: folder})
		if err != nil || !slices.Equal(listing.Files, want) {
			t.Fatalf("%s lists %v (%v), want %v", folder, listing, err, want)
		}
		if (snapshot.Kind(folder) == Folder) != (len(want) > 0 || folder == ".") {
			t.Fatalf("%s has the kind %d and the files %v", folder, snapshot.Kind(folder), want)
		}
	}
}
