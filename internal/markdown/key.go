package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// Key returns what two labels, titles or words share if they differ only in
// letter case, spacing and punctuation: "duedate" for "Due date" and "due-date:".
func Key(label string) string {
	key := make([]byte, 0, 64)
	for _, r := range fold(label) {
		if inKey(r) {
			key = utf8.AppendRune(key, r)
		}
	}
	return string(key)
}

// inKey reports whether a character counts in a key. "+" and "#" do, so that C, C++ and C# differ.
func inKey(r rune) bool {
	if lexicon.IsAlphanumeric(r) || r == '+' || r == '#' {
		return true
	}
	// An accent or a vowel sign is part of its letter. A variation selector only styles an emoji.
	return r >= utf8.RuneSelf && unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
}

// fold returns text in lower case, with ordinary letters for such forms as the full-width "Ａ".
func fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	// U+2139, the information emoji, would otherwise become the letter i.
	text = strings.ReplaceAll(text, "ℹ", "")
	// Going through upper case unites letters that have two lower cases, such as σ and ς.
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, norm.NFKC.String(text))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// cutKey reports whether folded text starts with something that has the key, and
// returns what follows that: " (new)" for the text "due-date (new)" and the key "duedate".
func cutKey(text, key string) (rest string, ok bool) {
	for i, r := range text {
		if key == "" {
			return text[i:], true
		}
		want, size := utf8.DecodeRuneInString(key)
		if r == want {
			key = key[size:]
		} else if inKey(r) {
			return "", false
		}
	}
	return "", key == ""
}
