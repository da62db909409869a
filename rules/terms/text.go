package terms

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// table lays out rows, the first of which is the header, as aligned Markdown.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], "|", `\|`)
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	var b strings.Builder
	for n, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(&b, "| %-*s ", widths[i], cell)
		}
		b.WriteString("|\n")
		if n == 0 {
			for _, width := range widths {
				b.WriteString("|" + strings.Repeat("-", width+2))
			}
			b.WriteString("|\n")
		}
	}
	return b.String()
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNameRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return isAlphanumeric(r) || unicode.Is(unicode.Mn, r)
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

// isListed reports whether a word is in a list of words with a space around each.
func isListed(word, list string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(list, " "+word+" ")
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
