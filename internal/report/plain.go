package report

import (
	"encoding/binary"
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
		lines[i] = wholeLine(line)
	}
	return strings.Join(lines, "\n")
}

// OneLine is [Plain] for a file's name or text that must not pass for a line of its own.
func OneLine(s string) string { return Plain(strings.ReplaceAll(s, "\n", `\n`)) }

// wholeLine is Plain for text that starts a line and must stay on it.
// GitHub obeys a line that starts with "::", so the first colon of one is escaped.
func wholeLine(s string) string {
	s = escapeControls(s)
	// A runner trims the line, and its comparisons pass over what has no width.
	trimmed := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.IsSpace(r) || zeroWidth(r) })
	afterColon, ok := strings.CutPrefix(trimmed, ":")
	if ok && strings.HasPrefix(strings.TrimLeftFunc(afterColon, zeroWidth), ":") {
		indent := s[:len(s)-len(trimmed)]
		s = indent + `\x3a` + afterColon
	}
	return escapeCommands(s, `\x5b`)
}

// midLine is wholeLine for text that does not start its line.
func midLine(s string) string { return escapeCommands(escapeControls(s), `\x5b`) }

// escapeControls escapes what a terminal would obey or hide, all but tabs.
func escapeControls(s string) string {
	return replaceUnsafe(s, func(r rune, raw string) string {
		if len(raw) == 1 { // an ASCII control, or a byte that is not UTF-8
			return fmt.Sprintf(`\x%02x`, raw[0])
		}
		return fmt.Sprintf(`\u%04x`, r)
	})
}

// replaceUnsafe passes each unsafe character, and each byte that is not UTF-8, through escape.
func replaceUnsafe(s string, escape func(r rune, raw string) string) string {
	var b strings.Builder
	copied := 0 // how much of s is in b
	for i := printablePrefix(s); i < len(s); {
		c := s[i]
		if (' ' <= c && c <= '~') || c == '\t' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if size == 1 || unsafeRune(r) {
			b.WriteString(s[copied:i])
			b.WriteString(escape(r, s[i:i+size]))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

// printablePrefix returns how many bytes at the start of s are surely printable ASCII. It tests eight at once.
func printablePrefix(s string) int {
	const ones = 0x0101010101010101
	size := 0
	for ; size+8 <= len(s); size += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[size : size+8]))
		// A byte below the space, or above the tilde, gets its high bit from one of these.
		if (word|(word-ones*' ')|(word+ones))&(ones*0x80) != 0 {
			break
		}
	}
	return size
}

// unsafeRune reports whether a character could break a line, reorder it, or make XML invalid.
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

// escapeCommands puts escapedBracket in place of the "[" of GitHub's "##[" and
// Azure's "##vso[", which start a command anywhere in a line.
func escapeCommands(s, escapedBracket string) string {
	if !strings.Contains(s, "#") {
		return s
	}
	parts := strings.Split(s, "[")
	var b strings.Builder
	for _, part := range parts[:len(parts)-1] {
		b.WriteString(part)
		if endsInCommandPrefix(part) {
			b.WriteString(escapedBracket)
		} else {
			b.WriteByte('[')
		}
	}
	b.WriteString(parts[len(parts)-1])
	return b.String()
}

// endsInCommandPrefix reports whether s ends in "##" or "##vso", characters of no width aside.
func endsInCommandPrefix(s string) bool {
	s = strings.TrimRightFunc(s, zeroWidth)
	s = strings.TrimSuffix(s, "vso")
	s, ok := strings.CutSuffix(s, "#")
	return ok && strings.HasSuffix(strings.TrimRightFunc(s, zeroWidth), "#")
}
