package phrase

import (
	"bytes"
	"slices"
	"strings"
)

// longestEscape bounds the look back for an escape or a format verb.
const longestEscape = 24

// afterEscape reports whether an escape (\n), a format verb (%-10s) or a colour
// code (\e[1m) ends just before an offset. Each ends in a letter or a digit, and
// yet a word starts after it.
func afterEscape(text []byte, at int) bool {
	recent := text[max(0, at-longestEscape):at]
	opener := bytes.LastIndexAny(recent, "\\%\x1b")
	if opener < 0 || opener == len(recent)-1 {
		return false
	}
	body := string(recent[opener+1:])
	switch recent[opener] {
	case '%':
		return isVerb(body)
	case '\x1b':
		return isColour(body)
	}
	// In \\n the backslash is itself escaped.
	earlierBackslashes := opener - len(bytes.TrimRight(recent[:opener], `\`))
	return earlierBackslashes%2 == 0 && isEscape(body)
}

// isEscape reports whether what follows a backslash is one whole escape: n, x0a, u000a or 033[1m.
func isEscape(body string) bool {
	bracket := strings.IndexByte(body, '[')
	if bracket > 0 {
		spellsEscapeKey := slices.Contains([]string{"e", "033", "x1b", "u001b"}, strings.ToLower(body[:bracket]))
		return spellsEscapeKey && isColour(body[bracket:])
	}
	if len(body) == 1 {
		return strings.ContainsAny(body, "abfnrtv0")
	}
	if len(body) == 2 && body[0] == 'f' { // a manual page's change of font, such as \fB
		return strings.ContainsAny(body[1:], "BIPR")
	}
	digits := body[1:]
	if strings.Trim(digits, "0123456789abcdefABCDEF") != "" {
		return false
	}
	return (body[0] == 'x' && len(digits) == 2) || (body[0] == 'u' && len(digits) == 4)
}

// isVerb reports whether what follows a percent sign is one whole format verb: -10s, lld or (name)s.
func isVerb(body string) bool {
	if body[0] == '(' { // Python's %(name)s
		body = body[strings.IndexByte(body, ')')+1:]
	}
	body = strings.TrimLeft(body, "-+#.*$[]0123456789") // flags, width and precision
	if len(body) > 1 {
		body = strings.TrimPrefix(strings.TrimLeft(body, "lh"), "z") // C's sizes
	}
	return len(body) == 1 && strings.ContainsAny(body, "bcdefgiopqrstuvwxEFGTUX")
}

// isColour reports whether what follows the escape character is a terminal's colour code, such as [1;31m.
func isColour(body string) bool {
	return body[0] == '[' && strings.TrimLeft(body[1:], "0123456789;") == "m"
}
