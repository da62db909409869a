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
		word := rapid.StringMatching(`[ab ]{0,3}`).Draw(t, "word")
		list := rapid.StringMatching(`[ab ]{0,12}`).Draw(t, "list")
		want := slices.Contains(strings.Fields(list), word)
		if Among(word, list) != want {
			t.Fatalf("Among(%q, %q) is not %v", word, list, want)
		}
	})
}

func TestWordsOfAText(t *testing.T) {
	text := []byte("gate, gates é_gate (gate)")
	got := slices.Collect(Occurrences(text, "gate"))
	if !slices.Equal(got, []int{0, 21}) {
		t.Errorf("gate occurs at %v", got)
	}
	var names []string
	for start, end := range Names(text) {
		names = append(names, string(text[start:end]))
	}
	if !slices.Equal(names, []string{"gate", "gates", "é_gate", "gate"}) {
		t.Errorf("the names are %q", names)
	}
}
