package cache

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/zeebo/xxh3"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestASetHoldsWhatWasSavedAndNothingElse(t *testing.T) {
	t.Setenv("DRIFTVET_CACHE_DIR", t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		c := Open("here", "these rules")
		stamps := rapid.SliceOf(rapid.Uint64()).Draw(t, "stamps")
		keys := []uint64{0}
		for _, stamp := range stamps {
			keys = append(keys, c.Key("a", stamp, 1))
		}
		c.Clean.Save(keys)
		c = Open("here", "these rules")
		other := Open("here", "other rules")
		for _, stamp := range stamps {
			key := c.Key("a", stamp, 1)
			switch {
			case !c.Clean.Has(key):
				t.Fatalf("the key of stamp %d was lost", stamp)
			case other.Clean.Has(key):
				t.Fatalf("another selection has the key of stamp %d", stamp)
			case c.Clean.Has(c.Key("b", stamp, 1)):
				t.Fatalf("another path with stamp %d counts as clean", stamp)
			case c.Clean.Has(c.Key("a", stamp, 2)):
				t.Fatalf("stamp %d counts as clean under other rules", stamp)
			}
		}
	})
}

func TestNotesComeBackWholeOrNotAtAll(t *testing.T) {
	t.Setenv("DRIFTVET_CACHE_DIR", t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.MapOfN(rapid.Uint64(), rapid.String(), 1, 10).Draw(t, "notes")
		notes := Open("here", "").Notes
		for key, text := range want {
			notes.Put(key, text)
		}
		notes.Save()
		damaged := rapid.Bool().Draw(t, "damaged")
		if damaged {
			data := notes.file.read()
			data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] ^= 1
			if err := os.WriteFile(string(notes.file), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		notes = Open("here", "").Notes
		for key, text := range want {
			got, ok := notes.Get(key)
			if ok == damaged || (ok && got != text) {
				t.Fatalf("got %q, %v; put %q", got, ok, text)
			}
		}
	})
}

func FuzzDamagedFiles(f *testing.F) {
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"), "a.md")
	f.Add([]byte("odd"), "")
	f.Fuzz(func(t *testing.T, data []byte, path string) {
		c := &Cache{Clean: Set{table: data}, program: xxh3.Hash(data)}
		if c.Clean.Has(c.Key(path, 1, 1)) {
			t.Error("damage forged a key")
		}
		checksum := binary.LittleEndian.AppendUint64(nil, xxh3.Hash(data))
		size := 0
		for _, text := range parseNotes(append(checksum, data...)) {
			size += len(text)
		}
		if size > len(data) {
			t.Error("the notes are longer than their file")
		}
	})
}
