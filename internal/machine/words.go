package machine

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
)

func separatesWords(r rune) bool { return !lexicon.IsAlphanumeric(r) }

// nameWords is [lexicon.Words] for an identifier, so it also splits canMoveTo into three.
func nameWords(name string) []string { return lexicon.Words(strings.Join(phrase.Split(name), " ")) }

// amongAny reports whether a word is in one of the lists.
func amongAny(word string, lists ...string) bool {
	for _, list := range lists {
		if lexicon.Among(word, list) {
			return true
		}
	}
	return false
}

// allAmong reports whether each of the words is in one of the lists.
func allAmong(all []string, lists ...string) bool {
	for _, word := range all {
		if !amongAny(word, lists...) {
			return false
		}
	}
	return true
}

// isNegative reports whether a name says that it is about what is not allowed, as forbiddenMoves does.
func isNegative(name []string) bool {
	return lexicon.AnyAmong(name, noWords) ||
		lexicon.AnyAmong(name, "not cannot cant bad banned forbids rejects denies blocks conflicts")
}
