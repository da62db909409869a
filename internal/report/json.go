package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// jsonValue writes v as JSON on one line. JSON is often printed to a terminal or a
// log, so it escapes what [Plain] does, which changes no value.
func (w *writer) jsonValue(v any) {
	if w.encoder == nil {
		w.encoder = json.NewEncoder(&w.encoded)
		w.encoder.SetEscapeHTML(false)
	}
	w.encoded.Reset()
	// The values are this package's own, and all of them can be encoded.
	_ = w.encoder.Encode(v)
	line := bytes.TrimSuffix(w.encoded.Bytes(), []byte("\n"))
	// Most values need no escapes, and then no copy either.
	if !slices.ContainsFunc(line, func(b byte) bool { return b > '~' || b == '#' }) {
		w.Writer.Write(line)
		return
	}
	text := string(line)
	text = replaceUnsafe(text, func(r rune, _ string) string { return fmt.Sprintf(`\u%04x`, r) })
	w.WriteString(escapeCommands(text, `\u005b`))
}

// jsonArray writes n values, one a line, without holding them all.
func (w *writer) jsonArray(n int, item func(i int) any) {
	w.WriteByte('[')
	for i := range n {
		if i > 0 {
			w.WriteByte(',')
		}
		w.WriteString("\n  ")
		w.jsonValue(item(i))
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

	Unread []Unread `json:"unread,omitempty"`
	Idle   []Idle   `json:"idle,omitempty"`
}

// json writes driftvet's own format, which docs/output.md describes.
func (w *writer) json() {
	w.print(`{"version":1,`, "\n")
	if w.Statistics {
		w.print(`"statistics":`)
		w.jsonValue(w.statistics())
	} else {
		w.print(`"findings":`)
		var item jsonFinding
		w.jsonArray(len(w.Findings), func(i int) any {
			f := &w.Findings[i]
			item = jsonFinding{
				Rule:        f.Rule,
				Severity:    f.Severity.String(),
				Path:        f.Path,
				Line:        f.Start.Line,
				Column:      f.Start.Column,
				EndLine:     f.End.Line,
				EndColumn:   f.End.Column,
				Text:        f.Text,
				Message:     f.Message,
				Replacement: f.Replacement,
				Fix:         fixSafety(f),
			}
			return &item
		})
	}
	w.print(",\n", `"summary":`)
	errors, warnings := w.Count()
	w.jsonValue(jsonSummary{
		Files:      w.Files,
		Errors:     errors,
		Warnings:   warnings,
		Suppressed: w.Suppressed,
		Baselined:  w.Baselined,
		Fixed:      w.Fixed,
		Verdict:    w.Verdict,
		Unread:     w.Unread,
		Idle:       w.Idle,
	})
	w.print("}\n")
}
