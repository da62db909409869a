package report

import (
	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/rules"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// gitlab writes a Code Quality report.
func (w *writer) gitlab() {
	fingerprints := baseline.Fingerprints(w.Findings)
	w.jsonArray(len(w.Findings), func(i int) any {
		f := &w.Findings[i]
		issue := &gitlabIssue{
			Description: f.Message,
			CheckName:   f.Rule,
			Fingerprint: fingerprints[i],
			Severity:    "minor",
		}
		if f.Severity == rules.Error {
			issue.Severity = "major"
		}
		issue.Location.Path = f.Path
		issue.Location.Lines.Begin = max(f.Start.Line, 1) // A finding about a whole file needs a line too.
		return issue
	})
	w.WriteByte('\n')
}
