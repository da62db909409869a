package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes text safe for a terminal or a CI log. Line feeds and tabs stay.
// Other control characters, those that reorder text, bytes that are not UTF-8,
// and whatever would make a CI runner obey a line become escapes such as \x1b.
func Plain(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = plainLine(line)
	}
	return strings.Join(lines, "\n")
}

// OneLine is [Plain] for a file's name or text that must not pass for a line of its own.
func OneLine(s string) string { return Plain(strings.ReplaceAll(s, "\n", `\n`)) }

// plainLine is Plain for text that must stay on one line.
func plainLine(s string) string {
	s = visible(s)
	// A runner trims the line, and its comparisons pass over what has no width.
	rest := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsSpace(r) || zeroWidth(r) })
	if after, ok := strings.CutPrefix(rest, ":"); ok && strings.HasPrefix(strings.TrimLeftFunc(after, zeroWidth), ":") {
		s = s[:len(s)-len(rest)] + `\x3a` + after
	}
	return disarm(s, `\x5b`)
}

// inline is plainLine for text that does not start its line.
func inline(s string) string { return disarm(visible(s), `\x5b`) }

// visible escapes what a terminal would obey or hide, all but tabs.
func visible(s string) string {
	return replaceRunes(s, func(r rune, raw string) string {
		if r < utf8.RuneSelf || len(raw) == 1 {
			return fmt.Sprintf(`\x%02x`, raw[0])
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}

// replaceRunes passes each unsafe character, and each byte that is not UTF-8, through escape.
func replaceRunes(s string, escape func(r rune, raw string) string) string {
	var b strings.Builder
	done := 0
	for i := 0; i < len(s); {
		if c := s[i]; ' ' <= c && c <= '~' || c == '\t' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || unsafeRune(r) {
			b.WriteString(s[done:i])
			b.WriteString(escape(r, s[i:i+size]))
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return s
	}
	b.WriteString(s[done:])
	return b.String()
}

func unsafeRune(r rune) bool {
	switch r {
	case '\u2028', '\u2029', '\ufeff', '\ufffe', '\uffff':
		return true
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

func zeroWidth(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me)
}

// disarm puts bracket in place of the "[" of GitHub's "##[" and Azure's
// "##vso[", which start a command anywhere in a line.
func disarm(s, bracket string) string {
	if !strings.Contains(s, "#") {
		return s
	}
	parts := strings.Split(s, "[")
	var b strings.Builder
	for _, part := range parts[:len(parts)-1] {
		b.WriteString(part)
		before := strings.TrimSuffix(strings.TrimRightFunc(part, zeroWidth), "vso")
		if before, ok := strings.CutSuffix(before, "#"); ok && strings.HasSuffix(strings.TrimRightFunc(before, zeroWidth), "#") {
			b.WriteString(bracket)
		} else {
			b.WriteByte('[')
		}
	}
	b.WriteString(parts[len(parts)-1])
	return b.String()
}
