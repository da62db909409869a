package phrase

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// runeAt returns the character at an offset; at the end of text its size is 0.
func runeAt(text []byte, at int) (r rune, size int) {
	if at < len(text) && text[at] < utf8.RuneSelf {
		return rune(text[at]), 1
	}
	return utf8.DecodeRune(text[at:])
}

func runeBefore(text []byte, at int) (r rune, size int) {
	if at > 0 && text[at-1] < utf8.RuneSelf {
		return rune(text[at-1]), 1
	}
	return utf8.DecodeLastRune(text[:at])
}

// isLetter leaves out the scripts that put no space between words, in which any
// character may end one.
func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r)) &&
		!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lm, unicode.Variation_Selector)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNameRune(r rune) bool { return r == '_' || isDigit(r) || isLetter(r) }

// caseChanges reports a change from lower to upper case, or the end of an acronym.
func caseChanges(text []byte, at int) bool {
	next, size := runeAt(text, at)
	if !unicode.IsUpper(next) {
		return false
	}
	previous, _ := runeBefore(text, at)
	after, _ := runeAt(text, at+size)
	return unicode.IsLower(previous) || (unicode.IsUpper(previous) || isDigit(previous)) && unicode.IsLower(after)
}

// boundary reports whether one word may end, and another start, at an offset.
func boundary(text []byte, at int) bool {
	previous, _ := runeBefore(text, at)
	next, _ := runeAt(text, at)
	if isLetter(previous) && isLetter(next) {
		return caseChanges(text, at)
	}
	return !isDigit(previous) || !isDigit(next)
}

// longestEscape bounds the look back for an escape or a format verb.
const longestEscape = 24

// afterEscape reports whether an escape (\n), a format verb (%-10s) or a colour
// code (\e[1m) ends just before an offset.
func afterEscape(text []byte, at int) bool {
	from := max(0, at-longestEscape)
	i := bytes.LastIndexAny(text[from:at], "\\%\x1b")
	if i < 0 || from+i+1 == at {
		return false
	}
	body := string(text[from+i+1 : at])
	switch text[from+i] {
	case '%':
		return isVerb(body)
	case '\x1b':
		return isColour(body)
	}
	if before := text[from : from+i]; (len(before)-len(bytes.TrimRight(before, `\`)))%2 == 1 {
		return false
	}
	if code := strings.IndexByte(body, '['); code > 0 {
		return slices.Contains([]string{"e", "033", "x1b", "u001b"}, strings.ToLower(body[:code])) && isColour(body[code:])
	}
	hex := strings.Trim(body[1:], "0123456789abcdefABCDEF") == ""
	return len(body) == 1 && strings.ContainsAny(body, "abfnrtv0") || hex && (body[0] == 'x' && len(body) == 3 || body[0] == 'u' && len(body) == 5)
}

func isVerb(body string) bool {
	if body[0] == '(' { // Python's %(name)s
		body = body[strings.IndexByte(body, ')')+1:]
	}
	body = strings.TrimLeft(body, "-+#.*$[]0123456789")
	if len(body) > 1 {
		body = strings.TrimPrefix(strings.TrimLeft(body, "lh"), "z")
	}
	return len(body) == 1 && strings.ContainsAny(body, "bcdefgiopqrstuvwxEFGTUX")
}

func isColour(body string) bool {
	return body[0] == '[' && strings.TrimLeft(body[1:], "0123456789;") == "m"
}

// Identifier returns the bounds of a match with the letters, digits and
// underscores around it, less a leading escape or format verb. It takes time in
// proportion to the result, so ask once for all the matches in one identifier.
func Identifier(text []byte, m Match) (start, end int) {
	start, end = m.Start, m.End
	for r, size := runeBefore(text, start); isNameRune(r); r, size = runeBefore(text, start) {
		start -= size
	}
	if r, _ := runeBefore(text, start); r != ' ' {
		for at := min(m.Start, start+longestEscape); at > start; at-- {
			if afterEscape(text, at) {
				start = at
			}
		}
	}
	for r, size := runeAt(text, end); isNameRune(r); r, size = runeAt(text, end) {
		end += size
	}
	return start, end
}
