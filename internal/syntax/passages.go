package syntax

import (
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// IsDocstring reports whether a stretch is a string that documents the code around it.
func IsDocstring(file *rules.File, s Stretch) bool {
	if s.Class != InString || s.Is(Part) || !Detect(file).Conventions().docstrings {
		return false
	}
	scan := scannerOf(file)
	endsStatement := scan.isOneOf(scan.pastBlanks(s.End), "\n#;\\\f")
	if !endsStatement || lexicon.StartsWith(file.Text[s.Start:], "b", "B", "f", "F") {
		return false
	}
	literal := NodeAt(file, s.Start)
	if literal == nil {
		return false
	}
	start, end := literal.Statement.Span()
	return start == s.Start && end == s.End
}

// IsFieldTag reports whether a stretch is the tag of a field, as `json:"name"` is in a Go struct.
func IsFieldTag(file *rules.File, s Stretch) bool {
	if s.Class != InString || !Detect(file).Conventions().fieldTags {
		return false
	}
	// A tag follows a type, which ends in a name or a closing bracket.
	scan := scannerOf(file)
	before := scan.previous(s.Start)
	if before.kind != nameToken && !scan.isOneOf(int(before.start), ")]}") {
		return false
	}
	w := windowAt(file, s.Start)
	return w.Is(w.Enclosing(w.At(s.Start))-1, "struct")
}

// ReadTogether reports whether two offsets, with only spaces and marks between them,
// lie in text that is read as one: a paragraph, a string, or comments.
func ReadTogether(file *rules.File, first, second int) bool {
	if Detect(file) == Markdown {
		return Document(file).Together(first, second) || file.Line(first) == file.Line(second)
	}
	before := At(file, first)
	after := At(file, second)
	if after.Class == InString {
		return before.Start == after.Start
	}
	return (before.Class == InComment) == (after.Class == InComment)
}
