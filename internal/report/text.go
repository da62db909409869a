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

// text writes the report for people.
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
		w.print(w.paint(bold, Plain(w.Verdict)), "\n")
	}
}

// fromCurrentDir returns a finding's path as seen from the current folder.
func (w *writer) fromCurrentDir(path string) string {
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
	var where []byte
	var opening, closing string // of the message
	for i := range w.Findings {
		f := &w.Findings[i]
		if i == 0 || f.Path != w.Findings[i-1].Path {
			// The colon is escaped with the path, since after a file named ":" it would start a CI command.
			path = wholeLine(w.fromCurrentDir(f.Path) + ":")
		}
		where = append(where[:0], path...)
		if f.Start.Line > 0 {
			where = append(strconv.AppendInt(where, int64(f.Start.Line), 10), ':')
			where = append(strconv.AppendInt(where, int64(f.Start.Column), 10), ':')
		}
		if w.Color {
			w.print(w.paint(bold, string(where)))
		} else {
			w.Writer.Write(where)
		}
		if i == 0 || f.Rule != w.Findings[i-1].Rule || f.Severity != w.Findings[i-1].Severity {
			opening = " " + w.paint(severityStyle(f.Severity), f.Severity.String()+":") + " "
			closing = " " + w.paint(faint, "["+midLine(f.Rule)+"]") + "\n"
		}
		w.print(opening, midLine(f.Message), closing)
		if w.Source {
			w.excerpt(f)
			w.WriteByte('\n')
		}
	}
}

func (w *writer) textCounts() {
	// An empty line sets the counts apart from the findings. An excerpt ends in one already.
	afterExcerpt := w.Source && !w.Statistics
	if len(w.Findings) > 0 && !afterExcerpt {
		w.WriteByte('\n')
	}
	errors, warnings := w.Count()
	style := green
	if errors > 0 {
		style = red
	} else if warnings > 0 {
		style = yellow
	}
	w.print(w.paint(style, w.headline()), w.otherCounts(), "\n")
	advice := w.fixAdvice("")
	if advice != "" {
		w.print(advice, "\n")
	}
}

// headline counts the findings in words, as in "2 errors and 1 warning".
func (r *Report) headline() string {
	errors, warnings := r.Count()
	switch {
	case errors > 0 && warnings > 0:
		return Plural(errors, "error") + " and " + Plural(warnings, "warning")
	case errors > 0:
		return Plural(errors, "error")
	case warnings > 0:
		return Plural(warnings, "warning")
	}
	return "No findings"
}

// otherCounts ends the sentence that headline starts, as in " (9 files checked, 1 fixed)."
func (r *Report) otherCounts() string {
	parts := []string{Plural(r.Files, "file") + " checked"}
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, strconv.Itoa(count)+" "+what)
		}
	}
	add(len(r.Unread), "not read")
	add(r.Fixed, "fixed")
	add(r.Suppressed, "suppressed")
	add(r.Baselined, "baselined")
	return " (" + strings.Join(parts, ", ") + ")."
}

// fixAdvice says how many findings the fixes would mend, with quote around each flag.
func (r *Report) fixAdvice(quote string) string {
	var safeCount, unsafeCount int
	// A plain check does not look at all the uses of a name, and one of them may hold it back.
	atMost := ""
	for i := range r.Findings {
		switch fixSafety(&r.Findings[i]) {
		case "safe":
			safeCount++
		case "unsafe":
			unsafeCount++
			if r.Findings[i].Rename != nil {
				atMost = "up to "
			}
		}
	}
	safe := quote + "--fix" + quote + " would mend " + strconv.Itoa(safeCount)
	unsafe := quote + "--fix --unsafe-fixes" + quote + " would mend " + atMost + strconv.Itoa(safeCount+unsafeCount)
	switch {
	case safeCount > 0 && unsafeCount > 0:
		return safe + "; " + unsafe + "."
	case safeCount > 0:
		return safe + "."
	case unsafeCount > 0:
		return unsafe + "."
	}
	return ""
}
