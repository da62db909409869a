package rules

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestSortOrdersByPathLineColumnAndRule(t *testing.T) {
	name, number := rapid.SampledFrom([]string{"a", "a/b", "b"}), rapid.IntRange(0, 2)
	finding := rapid.Custom(func(t *rapid.T) Finding {
		start := Position{Line: number.Draw(t, "line"), Column: number.Draw(t, "column")}
		return Finding{Path: name.Draw(t, "path"), Rule: name.Draw(t, "rule"), Span: Span{Start: start}}
	})
	rapid.Check(t, func(t *rapid.T) {
		got := rapid.SliceOfN(finding, 0, 60).Draw(t, "findings")
		want := slices.SortedFunc(slices.Values(got), func(a, b Finding) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start.Line-b.Start.Line, a.Start.Column-b.Start.Column, cmp.Compare(a.Rule, b.Rule))
		})
		if Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
