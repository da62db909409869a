package vet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/format"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/report"
	"github.com/driftvet/driftvet/rules"
)

// Line returns the message with its rule, as one line that is safe for a terminal.
func (d *Diagnostic) Line() string {
	return report.Plain(strings.ReplaceAll(d.Message, "\n", " ") + " [" + d.Rule + "]")
}

// FixTitle says what the diagnostic's fix does.
func (d *Diagnostic) FixTitle() string {
	if d.Rename != nil {
		return "Rename " + d.Rename.Old + " to " + d.Rename.New
	}
	return "Replace with " + quote.Text(d.Replacement)
}

// Where returns a position as Go's tools write it. They count a byte order mark among the columns.
func (s *Source) Where(p rules.Position) string {
	column := max(1, p.ByteColumn)
	if p.Line == 1 {
		column += s.mark()
	}
	return fmt.Sprintf("%s:%d:%d", s.Name, max(1, p.Line), column)
}

// The JSON that the go command reads from a vet tool.
type (
	jsonDiagnostic struct {
		Category string    `json:"category"`
		Posn     string    `json:"posn"`
		End      string    `json:"end"`
		Message  string    `json:"message"`
		Fixes    []jsonFix `json:"suggested_fixes,omitempty"`
	}
	jsonFix struct {
		Message string     `json:"message"`
		Edits   []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		Filename string `json:"filename"`
		Start    int    `json:"start"`
		End      int    `json:"end"`
		New      string `json:"new"`
	}
)

// WriteJSON writes diagnostics under the id of their package and the name of their analyzer.
func (p *Package) WriteJSON(w io.Writer, id string, diagnostics []Diagnostic) error {
	byAnalyzer := map[string][]jsonDiagnostic{}
	for _, d := range diagnostics {
		out := jsonDiagnostic{
			Category: d.Rule,
			Posn:     d.Source.Where(d.Start),
			End:      d.Source.Where(d.End),
			Message:  d.Line(),
		}
		if d.Fix != nil {
			out.Fixes = []jsonFix{{Message: d.FixTitle(), Edits: p.jsonEdits(d.Fix.Edits)}}
		}
		byAnalyzer[d.Analyzer] = append(byAnalyzer[d.Analyzer], out)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(map[string]any{id: byAnalyzer})
}

func (p *Package) jsonEdits(edits []rules.Edit) []jsonEdit {
	var out []jsonEdit
	for _, edit := range edits {
		source := p.SourceAt(edit.Path)
		out = append(out, jsonEdit{
			Filename: source.Name,
			Start:    source.Offset(edit.Start),
			End:      source.Offset(edit.End),
			New:      edit.New,
		})
	}
	return out
}

// A Fixed is a source with its new content.
type Fixed struct {
	*Source
	Content []byte
}

// Fix returns the sources that the diagnostics' fixes change. It writes nothing.
func (p *Package) Fix(diagnostics []Diagnostic) ([]Fixed, error) {
	findings := make([]rules.Finding, len(diagnostics))
	for i, d := range diagnostics {
		findings[i] = d.Finding
	}
	plan := fix.NewPlan(p.site.roots.Top, true)
	plan.Add(findings)
	edits, err := plan.Preview()
	var all []Fixed
	for _, path := range slices.Sorted(maps.Keys(edits.Written)) {
		source := p.SourceAt(path)
		all = append(all, Fixed{Source: source, Content: keepFormatted(source.Raw, edits.Written[path])})
	}
	return all, err
}

// keepFormatted runs gofmt on a fixed file, since a longer name moves the columns
// that it aligns. A file that was not formatted before the fix is left as it is.
func keepFormatted(before, after []byte) []byte {
	if formatted, err := format.Source(before); err != nil || !bytes.Equal(formatted, before) {
		return after
	}
	formatted, err := format.Source(after)
	if err != nil {
		return after
	}
	return formatted
}

// WriteDiff writes the changes as `go fix -diff` shows them.
func WriteDiff(w io.Writer, all []Fixed) error {
	for _, fixed := range all {
		diff := udiff.Unified(fixed.Name+" (old)", fixed.Name+" (new)", string(fixed.Raw), string(fixed.Content))
		if _, err := io.WriteString(w, diff); err != nil {
			return err
		}
	}
	return nil
}

// WriteArchive writes the new contents as the zip file that the go command applies once its build is over.
func WriteArchive(w io.Writer, all []Fixed) error {
	archive := zip.NewWriter(w)
	for _, fixed := range all {
		entry, err := archive.Create(fixed.Name)
		if err == nil {
			_, err = entry.Write(fixed.Content)
		}
		if err != nil {
			return cmp.Or(err, archive.Close())
		}
	}
	return archive.Close()
}
