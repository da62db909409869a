package report

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/driftvet/driftvet/rules"
)

// source shows the finding's line with the span underlined, and the replacement.
func (w *writer) source(f *rules.Finding) {
	defer w.WriteByte('\n')
	e := f.Excerpt
	if e.Line == "" {
		return
	}
	show := func(s string) string { return visible(strings.ReplaceAll(s, "\t", "    ")) }
	before := show(strings.TrimLeft(e.Line[:e.Start], " \t"))
	span, after := show(e.Line[e.Start:e.End]), show(strings.TrimRight(e.Line[e.End:], " \t"))
	before, span, after = fit(before, span, after)
	// A command could straddle the pieces, so each bracket is judged in the line up to it.
	upToSpan, upToEnd := inline(before+span), inline(before+span+after)
	before = inline(before)
	span, after = upToSpan[len(before):], upToEnd[len(upToSpan):]

	style, number := severityStyle(f.Severity), strconv.Itoa(f.Start.Line)
	gutter := strings.Repeat(" ", max(len(number), 5))
	w.put(w.paint(faint, gutter[len(number):]+number+" | "), before, w.paint(style, span), after, "\n")
	w.put(w.paint(faint, gutter+" | "), strings.Repeat(" ", cells(before)), w.paint(style, strings.Repeat("^", max(1, cells(span)))))
	if f.Replacement != "" {
		w.put(" ", w.paint(green, inline(f.Replacement)))
	}
	if f.Fix != nil {
		w.put(w.paint(faint, " ("+fixSort(f)+" fix)"))
	}
	w.WriteByte('\n')
}

// fit clips a line around its span, so that the underline is not wrapped away from it.
func fit(before, span, after string) (_, _, _ string) {
	const room, margin = 90, 15
	span = clipEnd(span, room-2*margin)
	rest := room - cells(span)
	before = clipStart(before, max(rest/2, rest-cells(after)))
	return before, span, clipEnd(after, rest-cells(before))
}

func clipEnd(s string, room int) string {
	if cells(s) <= room {
		return s
	}
	for i, r := range s {
		if room -= runeCells(r); room < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

func clipStart(s string, room int) string {
	excess := cells(s) - room
	if excess <= 0 {
		return s
	}
	for i, r := range s {
		if excess < 0 {
			return "…" + s[i:]
		}
		excess -= runeCells(r)
	}
	return "…"
}

// cells returns how wide s is on a terminal.
func cells(s string) int {
	n := 0
	for _, r := range s {
		n += runeCells(r)
	}
	return n
}

func runeCells(r rune) int {
	if r <= '~' {
		return 1
	}
	if zeroWidth(r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
