package report

import (
	"encoding/json"
	"fmt"
	"strings"
)

// value writes v as JSON on one line. JSON is often printed to a terminal or a
// log, so it escapes what [Plain] does, which changes no value.
func (w *writer) value(v any) {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	// The values are this package's own, and all of them can be encoded.
	_ = encoder.Encode(v)
	s := replaceRunes(strings.TrimSuffix(b.String(), "\n"), func(r rune, _ string) string { return fmt.Sprintf(`\u%04x`, r) })
	w.WriteString(disarm(s, `\u005b`))
}

// array writes n values, one a line, without holding them all.
func (w *writer) array(n int, item func(i int) any) {
	w.WriteByte('[')
	for i := range n {
		if i > 0 {
			w.WriteByte(',')
		}
		w.WriteString("\n  ")
		w.value(item(i))
	}
	if n > 0 {
		w.WriteByte('\n')
	}
	w.WriteByte(']')
}

type jsonFinding struct {
	Rule        string `json:"rule"`
	Severity    string `json:"severity"`
	Path        string `json:"path"`
	Line        int    `json:"line"`
	Column      int    `json:"column"`
	EndLine     int    `json:"end_line"`
	EndColumn   int    `json:"end_column"`
	Text        string `json:"text"`
	Message     string `json:"message"`
	Replacement string `json:"replacement,omitempty"`
	Fix         string `json:"fix"`
}

type jsonSummary struct {
	Files      int    `json:"files"`
	Errors     int    `json:"errors"`
	Warnings   int    `json:"warnings"`
	Suppressed int    `json:"suppressed"`
	Baselined  int    `json:"baselined"`
	Fixed      int    `json:"fixed"`
	Verdict    string `json:"verdict,omitempty"`
}

func (w *writer) json() {
	w.put(`{"version":1,`, "\n")
	if w.Statistics {
		w.put(`"statistics":`)
		w.value(w.statistics())
	} else {
		w.put(`"findings":`)
		w.array(len(w.Findings), func(i int) any {
			f := &w.Findings[i]
			return &jsonFinding{
				f.Rule, f.Severity.String(), f.Path, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column,
				f.Text, f.Message, f.Replacement, fixSort(f),
			}
		})
	}
	w.put(",\n", `"summary":`)
	errors, warnings := w.Count()
	w.value(jsonSummary{w.Files, errors, warnings, w.Suppressed, w.Baselined, w.Fixed, w.Verdict})
	w.put("}\n")
}
