// Package marktest tests a checker on sources whose findings are marked in place.
package marktest

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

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
			start, end := f.Start.Offset, f.End.Offset
			got = got[:start] + "«" + got[start:end] + "»" + got[end:]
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

// Garbled draws a text made of runs of the words and punctuation of a source:
// half-typed code, which reaches deeper than random bytes do.
func Garbled(t *rapid.T, marked []byte) []byte {
	pieces := regexp.MustCompile(`\w+|\s+|.`).FindAll(Text(marked), -1)
	var text []byte
	for range rapid.IntRange(1, 12).Draw(t, "runs") {
		start := rapid.IntRange(0, len(pieces)-1).Draw(t, "start")
		end := min(len(pieces), start+rapid.IntRange(1, 40).Draw(t, "length"))
		text = append(text, bytes.Join(pieces[start:end], nil)...)
	}
	return text
}

// CheckSound fails if a checker finds an empty span, or one span twice, in a text.
func CheckSound(t interface{ Fatalf(string, ...any) }, checker rules.FileChecker, path string, text []byte) {
	seen := map[int]bool{}
	for _, f := range checker.CheckFile(&rules.File{Path: path, Text: text}) {
		if f.Text == "" || seen[f.Start.Offset] {
			t.Fatalf("an empty or repeated finding in %q: %+v", text, f)
		}
		seen[f.Start.Offset] = true
	}
}
