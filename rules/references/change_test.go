package references

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestLinesNotInAreThoseThatTheOtherTextLacks(t *testing.T) {
	text := rapid.StringOfN(rapid.SampledFrom([]rune("ab\n\n")), 0, 14, -1)
	rapid.Check(t, func(t *rapid.T) {
		start := text.Draw(t, "start")
		end := text.Draw(t, "end")
		one := start + text.Draw(t, "one") + end
		other := start + text.Draw(t, "other") + end
		var want string
		for line := range strings.Lines(one) {
			isSame := func(own string) bool { return strings.TrimSpace(own) == strings.TrimSpace(line) }
			if !slices.ContainsFunc(slices.Collect(strings.Lines(other)), isSame) {
				want += line
			}
		}
		got := string(linesNotIn([]byte(other), []byte(one)))
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
