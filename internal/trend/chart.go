package trend

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/driftvet/driftvet/internal/report"
)

const chartRows = 10

// The escapes that color a terminal's text.
const (
	red    = "\x1b[31m"
	yellow = "\x1b[33m"
	plain  = "\x1b[0m"
)

// Chart draws the points, of which there is at least one, as bars for a terminal of some width.
func Chart(points []Point, width int, color bool) string {
	top := scaleTop(points)
	margin := len(strconv.Itoa(top))
	bars := thin(points, max(width-margin-3, 10))
	barWidth := max(1, min(4, (width-margin-3)/len(bars)))

	var b strings.Builder
	for row := chartRows; row > 0; row-- {
		label := ""
		tick := "│"
		if row == chartRows || row == chartRows/2 {
			label = strconv.Itoa(top * row / chartRows)
			tick = "┤"
		}
		var line strings.Builder
		for _, bar := range bars {
			line.WriteString(cell(bar, top, row, barWidth, color))
		}
		fmt.Fprintf(&b, "%*s %s%s\n", margin, label, tick, strings.TrimRight(line.String(), " "))
	}
	axis := barWidth * len(bars)
	fmt.Fprintf(&b, "%*d └%s\n", margin, 0, strings.Repeat("─", axis))
	first := points[0].day()
	last := points[len(points)-1].day()
	gap := axis - len(first) - len(last)
	if gap > 0 {
		fmt.Fprintf(&b, "%*s%s%*s%s\n", margin+2, "", first, gap, "", last)
	}
	b.WriteString("\n")
	for _, m := range milestones(points) {
		fmt.Fprintf(&b, "%-6s %.7s  %s  %s\n", m.name, m.Commit, m.day(), m.counts())
	}
	return b.String()
}

// cell draws one row of a bar, in eighths. Any finding shows, so an empty column means none.
func cell(p Point, top, row, width int, color bool) string {
	height := func(n int) int { return (n*chartRows*8 + top - 1) / top }
	floor := (row - 1) * 8
	fill := min(height(p.total())-floor, 8)
	if fill <= 0 {
		return strings.Repeat(" ", width)
	}
	block := strings.Repeat(string('▁'+rune(fill-1)), width)
	switch {
	case !color:
		return block
	case 2*(height(p.Errors)-floor) >= fill: // at least half of the cell is errors
		return red + block + plain
	}
	return yellow + block + plain
}

// thin returns at most n points, each the highest of those that it stands for.
// The last stands for itself, since it is where the team is now.
func thin(points []Point, n int) []Point {
	if len(points) <= n {
		return points
	}
	past := points[:len(points)-1]
	bars := make([]Point, n-1, n)
	for i := range bars {
		bars[i] = highest(past[i*len(past)/(n-1) : (i+1)*len(past)/(n-1)])
	}
	return append(bars, points[len(past)])
}

func highest(points []Point) Point {
	return slices.MaxFunc(points, func(a, b Point) int { return a.total() - b.total() })
}

// scaleTop returns a round, even number that no point passes.
func scaleTop(points []Point) int {
	peak := highest(points).total()
	for unit := 1; ; unit *= 10 {
		for _, n := range []int{2, 4, 6, 8, 10, 12, 16} {
			if n*unit >= peak {
				return n * unit
			}
		}
	}
}

// A milestone is a point that is named in words.
type milestone struct {
	name string
	Point
}

func milestones(points []Point) []milestone {
	first := points[0]
	peak := highest(points)
	last := points[len(points)-1]
	var named []milestone
	if len(points) > 1 {
		named = append(named, milestone{name: "first", Point: first})
	}
	if peak.total() > max(first.total(), last.total()) {
		named = append(named, milestone{name: "peak", Point: peak})
	}
	return append(named, milestone{name: "latest", Point: last})
}

func (p Point) total() int { return p.Errors + p.Warnings }

// day is in UTC, or commits from two time zones could seem to run backwards.
func (p Point) day() string { return p.Date.UTC().Format(time.DateOnly) }

func (p Point) counts() string {
	return report.Plural(p.Errors, "error") + ", " + report.Plural(p.Warnings, "warning")
}
