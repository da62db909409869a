package prefilter

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

type hit struct{ at, needle int }

func compareHits(a, b hit) int { return cmp.Or(a.at-b.at, a.needle-b.needle) }

func hits(search func([]byte, func(at, needle int) bool), text []byte) []hit {
	var all []hit
	search(text, func(at, needle int) bool {
		all = append(all, hit{at: at, needle: needle})
		return true
	})
	slices.SortFunc(all, compareHits)
	return all
}

// plainHits tries every needle at every offset.
func plainHits(needles []string, text []byte) []hit {
	equalFolded := func(a, b byte) bool { return a|0x20 == b|0x20 }
	var all []hit
	for at := range text {
		for i, needle := range needles {
			end := at + len(needle)
			if end <= len(text) && slices.EqualFunc(text[at:end], []byte(needle), equalFolded) {
				all = append(all, hit{at: at, needle: i})
			}
		}
	}
	return all
}

func TestKernelsAgreeWithAPlainSearch(t *testing.T) {
	vectorRuns := 0
	rapid.Check(t, func(t *rapid.T) {
		// Few letters, with equal nibbles among them, make for many near misses.
		letter := rapid.SampledFrom([]byte("aAqbBr_1 \x00\xc3\xe1"))
		shortest := rapid.IntRange(1, MaxNeedle).Draw(t, "shortest")
		letters := rapid.SliceOfN(letter, shortest, MaxNeedle)
		needle := rapid.Map(letters, func(b []byte) string { return string(b) })
		needles := rapid.SliceOfN(needle, 1, 20).Draw(t, "needles")
		piece := rapid.OneOf(
			rapid.SampledFrom(needles),
			needle,
			rapid.Just(strings.Repeat(needles[0], 40)),
			rapid.StringOfN(rapid.Just('.'), 0, 70, -1),
		)
		whole := []byte(strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "text"), "") + needles[0])
		// What lies past the end of the text must not count.
		text := whole[:len(whole)-rapid.IntRange(0, 1).Draw(t, "cut")]

		want := plainHits(needles, text)
		for k := range widest() + 1 {
			f := newFilter(needles, k)
			if f.masks != nil {
				vectorRuns++
			}
			got := hits(f.Search, text)
			if !slices.Equal(got, want) {
				t.Fatalf("kernel %d found %v, want %v", k, got, want)
			}
		}
	})
	if widest() != portable && vectorRuns == 0 {
		t.Error("no case reached the vector kernel")
	}
}

func TestLooseNeedlesAreFoundAcrossAnyGap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		needles := rapid.SliceOfN(rapid.StringMatching(`[az09]{6,32}`), 1, 10).Draw(t, "needles")
		// The bytes on either side of each range of letters and digits, and gaps that pass over a window.
		gap := rapid.SampledFrom([]string{
			"", "", "", "", "", "@[`{/:", "\xe1\xb0",
			strings.Repeat(" ", blockSize-3), strings.Repeat("_", windowSize+1),
		})
		var text []byte
		for _, needle := range rapid.SliceOfN(rapid.SampledFrom(needles), 1, 8).Draw(t, "text") {
			for i, b := range []byte(needle) {
				if i%2 == 1 {
					b = strings.ToUpper(needle)[i]
				}
				text = append(text, gap.Draw(t, "gap")...)
				text = append(text, b)
			}
		}
		var letters []byte
		var offsets []int
		for at, b := range text {
			if strings.IndexByte("azAZ09", b) >= 0 {
				letters = append(letters, b)
				offsets = append(offsets, at)
			}
		}
		want := plainHits(needles, letters)
		for i, h := range want {
			want[i].at = offsets[h.at+len(needles[h.needle])-1]
		}
		slices.SortFunc(want, compareHits)
		for k := range widest() + 1 {
			got := hits(newLoose(needles, k).Search, text)
			if !slices.Equal(got, want) {
				t.Fatalf("kernel %d found %v, want %v", k, got, want)
			}
		}
	})
}

func TestSearchStopsWhenTold(t *testing.T) {
	calls := 0
	New([]string{"needle"}).Search([]byte(strings.Repeat("needle ", 100)), func(int, int) bool {
		calls++
		return false
	})
	if calls != 1 {
		t.Errorf("found was called %d times, want 1", calls)
	}
}

func BenchmarkSearch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(n int) string {
		const letters = "eeeettttaaaooiinnsssrrllcdduumpfghbvwxyk"
		w := make([]byte, n)
		for i := range w {
			w[i] = letters[random.IntN(len(letters))]
		}
		return string(w)
	}
	var text []byte
	for len(text) < 128<<10 {
		text = append(text, word(2+random.IntN(8))...)
		text = append(text, " _(\n\t"[random.IntN(5)])
	}
	for _, count := range []int{6, 20, 200, 2000} {
		needles := make([]string, count)
		for i := range needles {
			needles[i] = word(6 + i%3)
		}
		for k := range widest() + 1 {
			name := fmt.Sprint([]string{portable: "portable", avx2: "avx2", avx512: "avx512"}[k], "/", count)
			benchmark(b, name, newFilter(needles, k).Search, text)
			benchmark(b, name+"/loose", newLoose(needles, k).Search, text)
		}
	}
}

func benchmark(b *testing.B, name string, search func([]byte, func(at, needle int) bool), text []byte) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			search(text, func(int, int) bool { return true })
		}
	})
}
