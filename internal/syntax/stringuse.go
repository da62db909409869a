package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A StringUse is what code does with a string.
type StringUse uint8

// The uses.
const (
	AsValue StringUse = iota
	AsKey             // of data, which something outside the code may know
	AsImportPath
)

// UseOfString says what code does with a string. It parses the statement only where the
// bytes around the string do not tell, as they do for a message in a call.
func UseOfString(file *rules.File, literal Stretch, offset int) StringUse {
	switch language := Detect(file); {
	case language == JSON && isFollowedBy(file, literal, ":"):
		return AsKey
	case language == JSON && isFollowedBy(file, literal, ",]}"):
		return AsValue
	case language != JavaScript && language.Code() == JavaScript && LanguageAt(file, offset) == language:
		return AsValue // of an attribute in a page
	case isPlainValue(file, literal):
		return AsValue
	case isIncluded(file, literal):
		return AsImportPath
	}
	return NodeAt(file, offset).stringUse()
}

func (n *Node) stringUse() StringUse {
	switch {
	case n.namesData():
		return AsKey
	case n.Is(Literal, Fragment) && n.window().isImportPath(int(n.from)):
		return AsImportPath
	}
	return AsValue
}

// isFollowedBy reports whether one of some marks is next after a string.
func isFollowedBy(file *rules.File, literal Stretch, marks string) bool {
	s := scannerOf(file)
	return s.isOneOf(s.pastSpace(literal.End), marks)
}

// isIncluded reports whether a string is the path of C's #include.
func isIncluded(file *rules.File, literal Stretch) bool {
	return Detect(file) == C && lexicon.EndsWith(file.Text[:literal.Start], "\n#include ")
}

// withPlainValues are the languages in which the marks around a string can show that it is only a value.
// Rust is not among them, for serde(rename = "key").
const withPlainValues languageSet = 1<<C | 1<<Go | 1<<JavaScript | 1<<Python | 1<<Java | 1<<CSharp

// isPlainValue reports whether the bytes around a string show that it is neither a key nor an import.
func isPlainValue(file *rules.File, literal Stretch) bool {
	language := Detect(file)
	if !withPlainValues.has(language) || literal.Is(Part) {
		return false
	}
	s := scannerOf(file)
	before, after := s.aroundStrings(file, literal)
	if !s.isOneOf(after, ",);}") {
		return false
	}
	switch string(s.spelling(before)) {
	case "=":
		return true
	case ",":
		const reach = 200 // back to the start of Go's delete(m, "key")
		return language != Go || !lexicon.HasWord(s.text[max(0, literal.Start-reach):literal.Start], "delete")
	case "(":
		callee := s.previous(int(before.start))
		return callee.kind == nameToken && !takesKeyOrPath(language, string(s.spelling(callee)))
	}
	return false
}

// aroundStrings returns what stands before a string, and the offset of what follows it. It passes
// over a few strings on either side, and over the macros that C has among them.
func (s *scanner) aroundStrings(file *rules.File, literal Stretch) (before lexeme, after int) {
	const mostParts = 8
	isPart := func(p lexeme) bool {
		isMacro := p.kind == nameToken && Detect(file) == C && 'A' <= s.text[p.start] && s.text[p.start] <= 'Z'
		return isMacro || (p.kind == stringToken && p.flags == 0)
	}
	before = s.previous(literal.Start)
	for i := 0; i < mostParts && isPart(before); i++ {
		before = s.previous(int(before.start))
	}
	after = s.pastSpace(literal.End)
	for i := 0; i < mostParts && s.isOneOf(after, `"'`); i++ {
		next := At(file, after)
		if next.Class != InString || next.Flags != 0 {
			break
		}
		after = s.pastSpace(next.End)
	}
	return before, after
}

// takesKeyOrPath reports whether a string that follows a word and a bracket may be a key or an import.
func takesKeyOrPath(language Language, word string) bool {
	return slices.Contains(keyReaders, word) || slices.Contains(keyWriters, word) || language.Reserves(word) ||
		lexicon.Among(word, "import include require import_module __import__")
}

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
