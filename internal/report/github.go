package report

import (
	"strconv"
	"strings"
)

// github writes a workflow command for each finding.
func (w *writer) github() {
	// A command is "::error name=value,name=value::message", and its two parts have different escapes.
	messageEscapes := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	valueEscapes := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for i := range w.Findings {
		f := &w.Findings[i]
		w.print("::", f.Severity.String(), " file=", escapeControls(valueEscapes.Replace(f.Path)))
		if f.Start.Line > 0 {
			w.print(",line=", strconv.Itoa(f.Start.Line), ",endLine=", strconv.Itoa(f.End.Line))
			// An annotation of several lines may have no columns.
			if f.End.Line == f.Start.Line {
				w.print(",col=", strconv.Itoa(f.Start.Column), ",endColumn=", strconv.Itoa(f.End.Column))
			}
		}
		// The job's log shows only the message, so that has the location too.
		message := location(f) + ": " + f.Message + " [" + f.Rule + "]"
		w.print(",title=", midLine(valueEscapes.Replace(f.Rule)))
		w.print("::", midLine(messageEscapes.Replace(message)), "\n")
	}
}
