package lexicon

import (
	"bytes"
	"iter"
	"regexp"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// FirstRune returns the rune that a text starts with, or [utf8.RuneError] if it is empty.
func FirstRune[T string | []byte](text T) rune {
	r, _ := utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
	return r
}

// LastRune returns the rune that a text ends in, or [utf8.RuneError] if it is empty.
func LastRune(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}

// StartsUpper reports whether a text starts with a capital.
func StartsUpper[T string | []byte](text T) bool { return unicode.IsUpper(FirstRune(text)) }

// StartsWith reports whether a text starts with one of the prefixes.
func StartsWith[T string | []byte](text T, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix {
			return true
		}
	}
	return false
}

// EndsWith reports whether a text ends in one of the suffixes.
func EndsWith[T string | []byte](text T, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if len(text) >= len(suffix) && string(text[len(text)-len(suffix):]) == suffix {
			return true
		}
	}
	return false
}

// InsideName reports whether an offset lies between two runes of one name.
func InsideName(text []byte, offset int) bool {
	return IsNameRune(LastRune(text[:offset])) && IsNameRune(FirstRune(text[offset:]))
}

// IsWhole reports whether no name runs across either end of a range.
func IsWhole(text []byte, start, end int) bool {
	return !InsideName(text, start) && !InsideName(text, end)
}

// Occurrences yields each offset at which a word stands in a text, other than as
// part of a longer name. The word must not be empty.
func Occurrences(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			distance := prefilter.Index(text[at:], word)
			if distance < 0 {
				return
			}
			at += distance
			if IsWhole(text, at, at+len(word)) && !yield(at) {
				return
			}
		}
	}
}

// HasWord reports whether a word stands in a text, other than as part of a longer name.
func HasWord(text []byte, word string) bool {
	for range Occurrences(text, word) {
		return true
	}
	return false
}

// Names yields the start and end of each run of letters, digits and underscores in a text.
func Names(text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for rest := text; ; {
			rest = bytes.TrimLeftFunc(rest, func(r rune) bool { return !IsNameRune(r) })
			start := len(text) - len(rest)
			rest = bytes.TrimLeftFunc(rest, IsNameRune)
			if start == len(text) || !yield(start, len(text)-len(rest)) {
				return
			}
		}
	}
}

// LazyRegexp compiles an expression when it is first used, since most runs use few of them.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
