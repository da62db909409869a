package lexicon

import (
	"bytes"
	"slices"
)

// AllAmong reports whether each of the words is in a list. It is true of no words.
func AllAmong(words []string, list string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !Among(word, list) })
}

// ContainsAny reports whether one of the parts stands anywhere in a text.
func ContainsAny(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
}
