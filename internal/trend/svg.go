package trend

import (
	"bytes"
	"fmt"

	"github.com/driftvet/driftvet/internal/report"
)

// The picture's size and the edges of its plot, in pixels.
const (
	svgWidth, svgHeight = 760, 320
	plotLeft, plotRight = 64, 736
	plotTop, plotBottom = 72, 276
)

const (
	errorColor   = "#cf222e"
	warningColor = "#e3a008"
	mutedColor   = "#59636e"
)

// SVG draws the points, of which there is at least one, as warnings stacked on
// errors. It has its own background, so it reads on a dark page too.
func SVG(points []Point) []byte {
	top := scaleTop(points)
	x := func(i int) float64 { return plotLeft + float64(i)*(plotRight-plotLeft)/float64(len(points)) }
	y := func(n int) float64 { return plotBottom - float64(n)*(plotBottom-plotTop)/float64(top) }
	first := points[0]
	last := points[len(points)-1]
	title := "driftvet findings over " + report.Plural(len(points), "commit")

	var b bytes.Buffer
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	text := func(x, y float64, anchor, s string) {
		line(`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, mutedColor, s)
	}
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`+
		` role="img" font-family="system-ui, sans-serif" font-size="12">`, svgWidth, svgHeight)
	line(`<title>%s</title>`, title)
	line(`<rect width="100%%" height="100%%" rx="6" fill="#fff"/>`)
	line(`<text x="%d" y="30" font-size="16" font-weight="600" fill="#1f2328">%s</text>`, plotLeft, title)
	peak := report.Plural(highest(points).total(), "finding")
	text(plotLeft, 50, "start", fmt.Sprintf("Latest: %s. Peak: %s.", last.counts(), peak))
	for _, n := range []int{0, top / 2, top} {
		line(`<path d="M%d %.1fH%d" stroke="#d1d9e0"/>`, plotLeft, y(n), plotRight)
		text(plotLeft-8, y(n)+4, "end", fmt.Sprint(n))
	}
	// The errors are drawn over the total, so what still shows of that is the warnings.
	layers := []struct {
		name, color string
		height      func(Point) int
	}{
		{name: "warnings", color: warningColor, height: Point.total},
		{name: "errors", color: errorColor, height: func(p Point) int { return p.Errors }},
	}
	for i, layer := range layers {
		fmt.Fprintf(&b, `<path fill="%s" d="M%d %d`, layer.color, plotLeft, plotBottom)
		for i, p := range points {
			edge := y(layer.height(p))
			if layer.height(p) > 0 {
				edge = min(edge, plotBottom-1) // however few, findings take a pixel
			}
			fmt.Fprintf(&b, "V%.1fH%.1f", edge, x(i+1))
		}
		line(`V%dZ"/>`, plotBottom)
		left := plotRight - 72 - 70*i
		line(`<rect x="%d" y="40" width="11" height="11" fill="%s"/>`, left, layer.color)
		text(float64(left+16), 50, "start", layer.name)
	}
	for i, p := range points {
		line(`<rect x="%.1f" y="%d" width="%.1f" height="%d" opacity="0"><title>%.7s %s: %s</title></rect>`,
			x(i), plotTop, x(1)-x(0), plotBottom-plotTop, p.Commit, p.day(), p.counts())
	}
	text(plotLeft, plotBottom+20, "start", fmt.Sprintf("%s · %.7s", first.day(), first.Commit))
	text(plotRight, plotBottom+20, "end", fmt.Sprintf("%s · %.7s", last.day(), last.Commit))
	line(`</svg>`)
	return b.Bytes()
}
