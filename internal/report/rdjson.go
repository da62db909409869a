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
	ranges := rdRanges{base: w.Base, markSizes: map[string]int{}}
	w.print(`{"source":{"name":"driftvet"},"diagnostics":`)
	w.jsonArray(len(w.Findings), func(i int) any {
		f := &w.Findings[i]
		diagnostic := &rdDiagnostic{
			Message:     f.Message,
			Severity:    strings.ToUpper(f.Severity.String()),
			Suggestions: rdSuggestions(f, ranges),
		}
		diagnostic.Location.Path = w.rdPath(f.Path)
		diagnostic.Location.Range = ranges.of(f.Path, f.Span)
		diagnostic.Code.Value = f.Rule
		return diagnostic
	})
	w.print("}\n")
	if !w.Piped && w.Dir != w.Base && len(w.Findings) > 0 && w.Notef != nil {
		w.Notef("the paths of this report start from %s, so run reviewdog there", w.Base)
	}
}

// rdPath returns a finding's path for reviewdog, which takes it to start from the folder that
// it runs in, and silently drops a finding whose file is not there. At the end of a pipe that
// is the current folder. A saved report is read later, so it starts from the top, as all others do.
func (w *writer) rdPath(path string) string {
	if w.Piped {
		return filepath.ToSlash(w.fromCurrentDir(path))
	}
	return path
}

// rdSuggestions returns the edits of a finding's fix. A suggestion can only edit
// the diagnostic's own file, so a fix that does more is left out whole.
func rdSuggestions(f *rules.Finding, ranges rdRanges) []rdSuggestion {
	if f.Fix == nil || len(f.Fix.Moves) > 0 {
		return nil
	}
	var suggestions []rdSuggestion
	for _, edit := range f.Fix.Edits {
		if edit.Path != f.Path {
			return nil
		}
		suggestions = append(suggestions, rdSuggestion{Range: ranges.of(f.Path, edit.Span), Text: edit.New})
	}
	return suggestions
}

// rdRanges turns spans into reviewdog's ranges. A finding's column does not count
// a byte order mark, but reviewdog cuts the first line as the file has it.
type rdRanges struct {
	base      string
	markSizes map[string]int // by path, so that each file is opened once
}

func (r rdRanges) of(path string, span rules.Span) rdRange {
	return rdRange{Start: r.position(path, span.Start), End: r.position(path, span.End)}
}

func (r rdRanges) position(path string, p rules.Position) rdPosition {
	if p.Line != 1 {
		return rdPosition{Line: p.Line, Column: p.ByteColumn}
	}
	markSize, ok := r.markSizes[path]
	if !ok {
		markSize = byteOrderMarkSize(filepath.Join(r.base, path))
		r.markSizes[path] = markSize
	}
	return rdPosition{Line: 1, Column: markSize + p.ByteColumn}
}

// byteOrderMarkSize returns the size of a file's UTF-8 byte order mark, if it has one.
func byteOrderMarkSize(name string) int {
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
