// Package marktest tests a checker on sources whose findings are marked in place.
package marktest

import (
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

var unmark = strings.NewReplacer("«", "", "»", "")

// Text returns a source without its marks.
func Text(marked []byte) []byte { return []byte(unmark.Replace(string(marked))) }

// Check fails unless the checker finds exactly the spans between « and », with
// either sort of line end.
func Check(t *testing.T, checker rules.FileChecker, path string, marked []byte) {
	t.Helper()
	for _, want := range []string{string(marked), strings.ReplaceAll(string(marked), "\n", "\r\n")} {
		got := unmark.Replace(want)
		var findings []rules.Finding
		if checker.Reads(path) {
			findings = checker.CheckFile(&rules.File{Path: path, Text: []byte(got)})
		}
		rules.Sort(findings)
		for _, f := range slices.Backward(findings) {
			got = got[:f.Start.Offset] + "«" + got[f.Start.Offset:f.End.Offset] + "»" + got[f.End.Offset:]
		}
		if got == want {
			continue
		}
		wantLines := strings.Split(want, "\n")
		for i, line := range strings.Split(got, "\n") {
			if line != wantLines[i] {
				t.Errorf("%s:%d:\n got %s\nwant %s", path, i+1, line, wantLines[i])
			}
		}
		return
	}
}
