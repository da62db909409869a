package report

import (
	"path/filepath"
	"strconv"
	"strings"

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
