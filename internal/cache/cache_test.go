package cache

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestACacheHoldsWhatWasSavedAndNothingElse(t *testing.T) {
	t.Setenv("DRIFTVET_CACHE_DIR", t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		c := Open("job")
		stamps := rapid.SliceOf(rapid.Uint64()).Draw(t, "stamps")
		keys := []uint64{0}
		for _, stamp := range stamps {
			keys = append(keys, c.Key("a", stamp, 1))
		}
		c.Save(keys)
		c, other := Open("job"), Open("another job")
		for _, stamp := range stamps {
			if key := c.Key("a", stamp, 1); !c.Has(key) || other.Has(key) || c.Has(c.Key("b", stamp, 1)) || c.Has(c.Key("a", stamp, 2)) {
				t.Fatalf("wrong answer for the stamp %d", stamp)
			}
		}
	})
}

func FuzzDamagedTable(f *testing.F) {
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"), "a.md")
	f.Add([]byte("odd"), "")
	f.Fuzz(func(t *testing.T, table []byte, path string) {
		if c := (&Cache{table: table, seed: uint64(len(table))}); c.Has(c.Key(path, uint64(len(path)), 7)) {
			t.Error("damage forged a key")
		}
	})
}
