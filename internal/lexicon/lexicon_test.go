package lexicon

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestAmongFindsWholeWordsOnly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word, list := rapid.StringMatching(`[ab ]{0,3}`).Draw(t, "word"), rapid.StringMatching(`[ab ]{0,12}`).Draw(t, "list")
		if want := slices.Contains(strings.Fields(list), word); Among(word, list) != want {
			t.Fatalf("Among(%q, %q) is not %v", word, list, want)
		}
	})
}
