// Package lexicon says what words are made of, and finds them in texts and in lists. A
// list is a string with a space between its words, which as a constant costs nothing at start-up.
package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsAlphanumeric reports whether a rune is a letter or a digit, in any script.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Among reports whether a word is in a list.
func Among(word, list string) bool {
	if word == "" {
		return false
	}
	for start := 0; ; start++ {
		distance := strings.Index(list[start:], word)
		if distance < 0 {
			return false
		}
		start += distance
		end := start + len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ") // two words of the list are not one
		}
	}
}

// AnyAmong reports whether one of the words is in a list.
func AnyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Among(word, list) })
}

// IsNameRune reports whether a rune can be part of an identifier: a letter with its
// accents, a digit or an underscore.
func IsNameRune(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return isNameByte[r]
	}
	return isNameRuneBeyondASCII(r)
}

// isNameRuneBeyondASCII is apart so that IsNameRune can be inlined.
func isNameRuneBeyondASCII(r rune) bool { return IsAlphanumeric(r) || unicode.Is(unicode.Mn, r) }

var isNameByte = func() (table [utf8.RuneSelf]bool) {
	for b := range table {
		table[b] = b == '_' || IsAlphanumeric(rune(b))
	}
	return table
}()

// IsName reports whether a text is made of letters, digits and underscores alone.
func IsName(text string) bool {
	for _, r := range text {
		if !IsNameRune(r) {
			return false
		}
	}
	return text != ""
}
