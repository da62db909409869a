package trend

import (
	"encoding/xml"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestAChartFitsAndShowsWhetherAnyFindingIsLeft(t *testing.T) {
	count := rapid.OneOf(rapid.IntRange(0, 1), rapid.IntRange(0, 1_000_000))
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{Errors: count.Draw(t, "errors"), Warnings: count.Draw(t, "warnings")}
	})
	rapid.Check(t, func(t *rapid.T) {
		points, width := rapid.SliceOfN(point, 1, 300).Draw(t, "points"), rapid.IntRange(30, 200).Draw(t, "width")
		chart := Chart(points, width, false)
		lines := strings.Split(chart, "\n")
		lowest, axis := utf8.RuneCountInString(lines[chartRows-1]), utf8.RuneCountInString(lines[chartRows])
		if axis > width || (lowest == axis) != (points[len(points)-1].total() > 0) {
			t.Fatalf("for a width of %d:\n%s", width, chart)
		}
		if err := xml.Unmarshal(SVG(points), new(struct{})); err != nil {
			t.Fatal(err)
		}
	})
}
