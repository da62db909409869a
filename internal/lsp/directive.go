package lsp

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/suppress"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// reasonPlace stands where the user is to write the reason for a directive.
const reasonPlace = "TODO: say why"

// commentForms are the ways to write a comment, in the order in which they are tried.
var commentForms = []string{"# %s", "// %s", "-- %s", "/* %s */", "{/* %s */}", "<!-- %s -->", ".. %s", "%% %s"}

// An insertion is text to put at an offset.
type insertion struct {
	offset int
	text   string
}

// directiveFor returns a directive that suppresses a finding. It tries each form
// of comment in each place, and takes the first that syntax reads as a comment and
// that covers the finding. So it adds none to a file whose language is not known.
func directiveFor(file *rules.File, finding *rules.Finding) (insertion, bool) {
	directive := suppress.Cue + " " + finding.Rule + " " + reasonPlace
	for _, place := range placesFor(file, finding.Start.Offset) {
		for _, form := range commentForms {
			candidate := place(fmt.Sprintf(form, directive))
			if suppresses(file, candidate, finding) {
				return candidate, true
			}
		}
	}
	return insertion{}, false
}

// placesFor returns the ways to insert a comment for an offset that change nothing else.
func placesFor(file *rules.File, offset int) []func(comment string) insertion {
	var places []func(string) insertion
	// Inside a string of several lines, the place is above the string.
	for _, at := range []int{offset, syntax.At(file, offset).Start} {
		start, end := file.LineBounds(at)
		if mayStandAbove(file, start) {
			line := file.Text[start:end]
			indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
			places = append(places, func(comment string) insertion {
				return insertion{offset: start, text: string(indent) + comment + textfile.LineEnd(file.Text)}
			})
		}
	}
	_, end := file.LineBounds(offset)
	if syntax.Detect(file).IsProse() && !bytes.HasSuffix(file.Text[:end], []byte(`\`)) {
		places = append(places, func(comment string) insertion { return insertion{offset: end, text: " " + comment} })
	}
	return places
}

// mayStandAbove reports whether a line with a comment may be put in front of the line that starts at an offset.
func mayStandAbove(file *rules.File, start int) bool {
	if start == 0 {
		// These mean something only at the very start of a file.
		startsWith := func(mark string) bool { return bytes.HasPrefix(file.Text, []byte(mark)) }
		return !slices.ContainsFunc([]string{"#!", "<?", "---"}, startsWith)
	}
	from, to := file.LineBounds(start - 1)
	above := bytes.TrimSpace(file.Text[from:to])
	if syntax.Detect(file).IsProse() {
		return len(above) == 0 // Anywhere else it would split a paragraph, a list or a table.
	}
	return !bytes.HasSuffix(above, []byte(`\`))
}

// suppresses reports whether an insertion is a comment with a directive that covers a finding.
func suppresses(file *rules.File, candidate insertion, finding *rules.Finding) bool {
	at := candidate.offset
	edited := &rules.File{Path: file.Path, Text: slices.Concat(file.Text[:at], []byte(candidate.text), file.Text[at:])}
	offset := finding.Start.Offset
	if at <= offset {
		offset += len(candidate.text)
	}
	line := edited.Line(offset)
	coversFinding := func(lines suppress.Lines) bool { return lines.First <= line && line <= lines.Last }
	for _, directive := range suppress.Parse(edited) {
		isOurs := at <= directive.Start && directive.Start < at+len(candidate.text)
		if isOurs && syntax.At(edited, directive.Start).Class == syntax.InComment {
			return slices.ContainsFunc(directive.Covers, coversFinding)
		}
	}
	return false
}
