package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftvet/driftvet/rules"
)

type rdDiagnostic struct {
	Message  string `json:"message"`
	Location struct {
		Path  string  `json:"path"`
		Range rdRange `json:"range,omitzero"`
	} `json:"location"`
	Severity string `json:"severity"`
	Code     struct {
		Value string `json:"value"`
	} `json:"code"`
	Suggestions []rdSuggestion `json:"suggestions,omitempty"`
}

type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

type rdPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"` // in bytes
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

// rdjson writes reviewdog's diagnostic format.
func (w *writer) rdjson() {
	marks := map[string]int{}
	position := func(path string, p rules.Position) rdPosition {
		if p.Line != 1 {
			return rdPosition{p.Line, p.ByteColumn}
		}
		if _, ok := marks[path]; !ok {
			marks[path] = markSize(filepath.Join(w.Base, path))
		}
		return rdPosition{1, marks[path] + p.ByteColumn}
	}
	span := func(path string, s rules.Span) rdRange {
		return rdRange{position(path, s.Start), position(path, s.End)}
	}
	w.put(`{"source":{"name":"driftvet"},"diagnostics":`)
	w.array(len(w.Findings), func(i int) any {
		f := &w.Findings[i]
		d := &rdDiagnostic{Message: f.Message, Severity: strings.ToUpper(f.Severity.String())}
		d.Location.Path, d.Location.Range, d.Code.Value = f.Path, span(f.Path, f.Span), f.Rule
		// A suggestion can only edit the diagnostic's own file, and half a fix is none.
		if f.Fix == nil || len(f.Fix.Moves) > 0 {
			return d
		}
		for _, edit := range f.Fix.Edits {
			if edit.Path != f.Path {
				d.Suggestions = nil
				break
			}
			d.Suggestions = append(d.Suggestions, rdSuggestion{span(f.Path, edit.Span), edit.New})
		}
		return d
	})
	w.put("}\n")
}

// markSize returns the size of a file's UTF-8 byte order mark, if it has one.
// Findings do not count it, but reviewdog cuts the line as the file has it.
func markSize(name string) int {
	const mark = "\ufeff"
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return 0
	}
	file, err := os.Open(name)
	if err != nil {
		return 0
	}
	defer file.Close()
	var head [len(mark)]byte
	if _, err := io.ReadFull(file, head[:]); err != nil || string(head[:]) != mark {
		return 0
	}
	return len(mark)
}
