package report

import (
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/driftvet/driftvet/rules"
)

// Terminal styles, as SGR parameters.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

func (w *writer) paint(style, s string) string {
	if !w.Color || s == "" {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func severityStyle(s rules.Severity) string {
	if s == rules.Error {
		return red
	}
	return yellow
}

func (w *writer) text() {
	if w.Statistics {
		w.textStatistics()
	} else {
		w.textFindings()
	}
	if !w.Quiet {
		w.textCounts()
	}
	if w.Verdict != "" {
		w.put(w.paint(bold, Plain(w.Verdict)), "\n")
	}
}

// local returns a finding's path as seen from the current folder.
func (w *writer) local(path string) string {
	path = filepath.FromSlash(path)
	if w.Dir == w.Base {
		return path
	}
	path = filepath.Join(w.Base, path)
	if relative, err := filepath.Rel(w.Dir, path); err == nil {
		return relative
	}
	return path
}

func (w *writer) textFindings() {
	var path string
	for i := range w.Findings {
		f := &w.Findings[i]
		if i == 0 || f.Path != w.Findings[i-1].Path {
			// The colon goes along, since it could complete a command.
			path = plainLine(w.local(f.Path) + ":")
		}
		place := path
		if f.Start.Line > 0 {
			place += strconv.Itoa(f.Start.Line) + ":" + strconv.Itoa(f.Start.Column) + ":"
		}
		w.put(w.paint(bold, place), " ", w.paint(severityStyle(f.Severity), f.Severity.String()+":"), " ",
			inline(f.Message), " ", w.paint(faint, "["+inline(f.Rule)+"]"), "\n")
		if w.Source {
			w.source(f)
		}
	}
}

// inline is plainLine for text that does not start its line.
func inline(s string) string { return disarm(visible(s), `\x5b`) }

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

func (w *writer) textCounts() {
	if len(w.Findings) > 0 && (!w.Source || w.Statistics) {
		w.WriteByte('\n')
	}
	style := green
	if errors, warnings := w.Count(); errors > 0 {
		style = red
	} else if warnings > 0 {
		style = yellow
	}
	w.put(w.paint(style, w.headline()), w.tally(), "\n")
	if advice := w.fixAdvice(""); advice != "" {
		w.put(advice, "\n")
	}
}

// headline counts the findings in words; tally is the rest of its sentence.
func (r *Report) headline() string {
	switch errors, warnings := r.Count(); {
	case errors > 0 && warnings > 0:
		return Plural(errors, "error") + " and " + Plural(warnings, "warning")
	case errors > 0:
		return Plural(errors, "error")
	case warnings > 0:
		return Plural(warnings, "warning")
	}
	return "No findings"
}

func (r *Report) tally() string {
	parts := []string{Plural(r.Files, "file") + " checked"}
	for _, c := range []struct {
		n    int
		what string
	}{{r.Fixed, "fixed"}, {r.Suppressed, "suppressed"}, {r.Baselined, "baselined"}} {
		if c.n > 0 {
			parts = append(parts, strconv.Itoa(c.n)+" "+c.what)
		}
	}
	return " (" + strings.Join(parts, ", ") + ")."
}

// fixAdvice says how many findings the fixes would mend, with quote around each flag.
func (r *Report) fixAdvice(quote string) string {
	counts := map[string]int{}
	for i := range r.Findings {
		counts[fixSort(&r.Findings[i])]++
	}
	safe := quote + "--fix" + quote + " would mend " + strconv.Itoa(counts["safe"])
	unsafe := quote + "--fix --unsafe-fixes" + quote + " would mend " + strconv.Itoa(counts["safe"]+counts["unsafe"])
	switch {
	case counts["safe"] > 0 && counts["unsafe"] > 0:
		return safe + "; " + unsafe + "."
	case counts["safe"] > 0:
		return safe + "."
	case counts["unsafe"] > 0:
		return unsafe + "."
	}
	return ""
}
