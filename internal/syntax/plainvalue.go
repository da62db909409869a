package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// withPlainValues are the languages in which the marks around a string can show that it is only a value.
// Go is not among them for delete(m, "key"), nor Rust for serde(rename = "key").
const withPlainValues languageSet = 1<<C | 1<<JavaScript | 1<<Python | 1<<Java | 1<<CSharp

// IsPlainValue reports whether the bytes around a string show that it is neither a key nor the path of
// an import, as those of a message in a call do. It parses nothing; after false, ask [NodeAt].
func IsPlainValue(file *rules.File, literal Stretch) bool {
	language := Detect(file)
	if !withPlainValues.has(language) || literal.Is(Part) {
		return false
	}
	s := scannerOf(file)
	if !s.isOneOf(s.pastSpace(literal.End), ",);}") {
		return false
	}
	before := s.previous(literal.Start)
	switch string(s.spelling(before)) {
	case ",", "=":
		return true
	case "(":
		callee := s.previous(int(before.start))
		return callee.kind == Name && !takesKeyOrPath(language, string(s.spelling(callee)))
	}
	return false
}

// takesKeyOrPath reports whether a string that follows a word and a bracket may be a key or an import.
func takesKeyOrPath(language Language, word string) bool {
	return slices.Contains(keyReaders, word) || slices.Contains(keyWriters, word) || language.Reserves(word) ||
		lexicon.Among(word, "import include require import_module __import__")
}
