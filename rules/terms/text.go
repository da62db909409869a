package terms

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
)

func isNameRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return lexicon.IsAlphanumeric(r) || unicode.Is(unicode.Mn, r)
}

// isName reports whether text is made of letters, digits and underscores alone.
func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !isNameRune(r) })
}

func firstRune[T string | []byte](text T) rune {
	r, _ := utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
	return r
}

func lastRune(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}

func hasPrefix(text []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix {
			return true
		}
	}
	return false
}

func hasSuffix(text []byte, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(text) >= len(suffix) && string(text[len(text)-len(suffix):]) == suffix {
			return true
		}
	}
	return false
}

// indexWord returns where word first stands in text other than as part of a longer name, or -1.
func indexWord(text []byte, word string) int {
	return indexWordFunc(text, word, func(int) bool { return true })
}

func indexWordFunc(text []byte, word string, accept func(at int) bool) int {
	for at := 0; ; at++ {
		i := bytes.Index(text[at:], []byte(word))
		if i < 0 {
			return -1
		}
		at += i
		if isWhole(text, at, at+len(word)) && accept(at) {
			return at
		}
	}
}

// isWhole reports whether no name runs across either end of a range.
func isWhole(text []byte, start, end int) bool {
	return (!isNameRune(lastRune(text[:start])) || !isNameRune(firstRune(text[start:]))) &&
		(!isNameRune(lastRune(text[:end])) || !isNameRune(firstRune(text[end:])))
}
