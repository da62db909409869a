package syntax

import (
	"bytes"
	"fmt"

	"github.com/driftvet/driftvet/rules"
)

// A doubt is a sign that the scanner may have misread a file.
type doubt struct {
	at     int
	reason string // it reads on from "line 3"
}

const (
	nestsTooDeeply = "nests too deeply"
	openString     = "opens a string that is not closed"
	openComment    = "opens a comment that is not closed"
	openBracket    = "opens a bracket that is not closed"
)

// doubtAt keeps the doubt that arose first, as later ones tend to follow from it.
func (s *scanner) doubtAt(at int, reason string) {
	if s.doubt.reason == "" {
		s.doubt = doubt{at: at, reason: reason}
	}
}

// Unsure returns why code in a file may have been taken for a comment or a string, or the other
// way round, such as "line 3 opens a string that is not closed". It returns "" if nothing suggests
// that. It scans the whole file, since a quote that was misread shows only further on.
func Unsure(file *rules.File) string {
	language := Detect(file)
	if language == Unknown {
		return "its language is not known"
	}
	if language.IsProse() {
		return ""
	}
	s := scannedTo(file, len(file.Text))
	if len(s.brackets) > 0 && !s.looseBrackets {
		s.doubtAt(int(s.brackets[0].at), openBracket)
	}
	if s.doubt.reason == "" {
		return ""
	}
	return fmt.Sprintf("line %d %s", 1+bytes.Count(file.Text[:s.doubt.at], []byte("\n")), s.doubt.reason)
}

// NoteDoubt is for a rule that passes over a name unless it is code. It sets [rules.File.Doubt]
// if the name at an offset may be code that was taken for a string or a comment.
func NoteDoubt(file *rules.File, offset int) {
	class := At(file, offset).Class
	if file.Doubt == "" && (class == InString || class == InComment) {
		file.Doubt = Unsure(file)
	}
}
