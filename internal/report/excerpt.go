package report

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/driftvet/driftvet/rules"
)

// excerpt shows the finding's line with the span underlined, and the replacement:
//
//	41 | url = pay_gate.url
//	   |       ^^^^^^^^ checkout (safe fix)
func (w *writer) excerpt(f *rules.Finding) {
	if f.Excerpt.Line == "" {
		return
	}
	line := splitExcerpt(f).clipped().withoutCommands()
	style := severityStyle(f.Severity)

	const narrowestGutter = 5
	number := strconv.Itoa(f.Start.Line)
	gutter := strings.Repeat(" ", max(len(number), narrowestGutter))
	w.print(w.paint(faint, gutter[len(number):]+number+" | "))
	w.print(line.before, w.paint(style, line.span), line.after, "\n")

	indent := strings.Repeat(" ", displayWidth(line.before))
	underline := strings.Repeat("^", max(1, displayWidth(line.span)))
	w.print(w.paint(faint, gutter+" | "), indent, w.paint(style, underline))
	if f.Replacement != "" {
		w.print(" ", w.paint(green, midLine(f.Replacement)))
	}
	if f.Fix != nil {
		w.print(w.paint(faint, " ("+fixSafety(f)+" fix)"))
	}
	w.WriteByte('\n')
}

// A splitLine is a line in three pieces: a finding's span, and what stands around it.
type splitLine struct{ before, span, after string }

// splitExcerpt returns the finding's line, trimmed, and with nothing whose width depends on the terminal.
func splitExcerpt(f *rules.Finding) splitLine {
	printable := func(s string) string { return escapeControls(strings.ReplaceAll(s, "\t", "    ")) }
	e := f.Excerpt
	return splitLine{
		before: printable(strings.TrimLeft(e.Line[:e.Start], " \t")),
		span:   printable(e.Line[e.Start:e.End]),
		after:  printable(strings.TrimRight(e.Line[e.End:], " \t")),
	}
}

// clipped shortens a line around its span, so that the underline is not wrapped away from it.
func (l splitLine) clipped() splitLine {
	const (
		columns = 90
		margin  = 15 // what even a long span leaves on each side
	)
	l.span = clipEnd(l.span, columns-2*margin)
	room := columns - displayWidth(l.span)
	// Each side gets half of the room, and whatever the other side does not need.
	l.before = clipStart(l.before, max(room/2, room-displayWidth(l.after)))
	l.after = clipEnd(l.after, room-displayWidth(l.before))
	return l
}

// withoutCommands escapes CI commands. One could straddle two pieces, as in "#"
// and "#[", so each piece is escaped together with those before it.
func (l splitLine) withoutCommands() splitLine {
	before := midLine(l.before)
	throughSpan := midLine(l.before + l.span)
	whole := midLine(l.before + l.span + l.after)
	return splitLine{before: before, span: throughSpan[len(before):], after: whole[len(throughSpan):]}
}

// clipEnd makes s fit into room columns, with an ellipsis in place of its end.
func clipEnd(s string, room int) string {
	if displayWidth(s) <= room {
		return s
	}
	for i, r := range s {
		room -= runeWidth(r)
		if room < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

// clipStart makes s fit into room columns, with an ellipsis in place of its start.
func clipStart(s string, room int) string {
	excess := displayWidth(s) - room
	if excess <= 0 {
		return s
	}
	for i, r := range s {
		if excess < 0 {
			return "…" + s[i:]
		}
		excess -= runeWidth(r)
	}
	return "…"
}

// displayWidth returns how many columns s takes on a terminal.
func displayWidth(s string) int {
	columns := 0
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r <= '~' {
		return 1
	}
	if zeroWidth(r) {
		return 0
	}
	kind := width.LookupRune(r).Kind()
	if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
