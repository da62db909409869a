package terms

import (
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A letterCase says which letters of a word are capitals.
type letterCase uint8

const (
	lower letterCase = iota // "gate", and a word with no letters
	title                   // "Gate", and a single capital
	upper                   // "GATE"
	mixed                   // "GitHub"
)

func caseOf(word string) letterCase {
	var capitals, smallLetters int
	for _, r := range word {
		if unicode.IsUpper(r) {
			capitals++
		} else if unicode.IsLower(r) {
			smallLetters++
		}
	}
	switch {
	case capitals == 0:
		return lower
	case capitals == 1 && lexicon.StartsUpper(word):
		return title
	case smallLetters == 0:
		return upper
	}
	return mixed
}

func capitalize(word string) string {
	r, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToTitle(r)) + word[size:]
}

// isHump reports whether a word of a camel-case name starts at an offset, as at the G of "payGate".
func isHump(text []byte, offset int) bool {
	return unicode.IsLower(lexicon.LastRune(text[:offset])) && lexicon.StartsUpper(text[offset:])
}

// wordEnd returns the end of the word of a name that starts at an offset: its next hump or non-letter.
func wordEnd(text []byte, start int) int {
	const longestWord = 64
	end := start
	for end-start < longestWord {
		r, size := utf8.DecodeRune(text[end:])
		if !unicode.IsLetter(r) || (end > start && isHump(text, end)) {
			break
		}
		end += size
	}
	return end
}
