package lexicon

import (
	"strings"
	"unicode/utf8"
)

// Words returns the runs of letters and digits in a text, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !IsAlphanumeric(r) })
}

// IsNameByte reports whether a byte can be part of an identifier. Any byte beyond ASCII can.
func IsNameByte(b byte) bool {
	return b >= utf8.RuneSelf || b == '_' || ('a' <= b|0x20 && b|0x20 <= 'z') || ('0' <= b && b <= '9')
}
