package report

import (
	"strconv"
	"strings"
)

// github writes a workflow command for each finding.
func (w *writer) github() {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for i := range w.Findings {
		f := &w.Findings[i]
		w.put("::", f.Severity.String(), " file=", visible(property.Replace(f.Path)))
		if f.Start.Line > 0 {
			w.put(",line=", strconv.Itoa(f.Start.Line), ",endLine=", strconv.Itoa(f.End.Line))
			// An annotation of several lines may have no columns.
			if f.End.Line == f.Start.Line {
				w.put(",col=", strconv.Itoa(f.Start.Column), ",endColumn=", strconv.Itoa(f.End.Column))
			}
		}
		// The job's log shows only the message, so that has the place too.
		w.put(",title=", inline(property.Replace(f.Rule)), "::", inline(data.Replace(place(f)+": "+f.Message+" ["+f.Rule+"]")), "\n")
	}
}
