package phrase

import (
	"unicode"
	"unicode/utf8"
)

// isLetter reports whether a character continues a word. It leaves out the scripts that
// put no space between words, in which any character may end one.
func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|caseBit && r|caseBit <= 'z'
	}
	return (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r)) && !IsUnspaced(r) &&
		!unicode.In(r, unicode.Lm, unicode.Variation_Selector)
}

// IsUnspaced reports whether a character is of a script in which no space need follow a word.
func IsUnspaced(r rune) bool {
	return isVoicingMark(r) ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// isVoicingMark reports whether a character is one of the marks that turn ハ into バ and パ.
func isVoicingMark(r rune) bool { return r == '\u3099' || r == '\u309a' }

func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }

// continuesCharacter reports whether what stands at an offset is part of the character before it,
// as in decomposed text: an accent, a voicing mark, or the vowel or last consonant of a Korean syllable.
func continuesCharacter(text []byte, at int) bool {
	r, _ := utf8.DecodeRune(text[at:])
	return isAccent(r) || isVoicingMark(r) || ('\u1160' <= r && r <= '\u11ff')
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNameRune(r rune) bool { return r == '_' || isDigit(r) || isLetter(r) }

// caseChanges reports whether letter case starts a word at an offset, as it does at the
// G of payGate, of UIGate and of v2Gate.
func caseChanges(text []byte, at int) bool {
	next, size := utf8.DecodeRune(text[at:])
	if !unicode.IsUpper(next) {
		return false
	}
	previous, _ := utf8.DecodeLastRune(text[:at])
	for back := at; isAccent(previous); {
		back -= utf8.RuneLen(previous)
		previous, _ = utf8.DecodeLastRune(text[:back])
	}
	if unicode.IsLower(previous) {
		return true
	}
	after, _ := utf8.DecodeRune(text[at+size:])
	for ahead := at + size; isAccent(after); {
		ahead += utf8.RuneLen(after)
		after, _ = utf8.DecodeRune(text[ahead:])
	}
	return (unicode.IsUpper(previous) || isDigit(previous)) && unicode.IsLower(after)
}

// isBoundary reports whether one word may end, and another start, at an offset.
func isBoundary(text []byte, at int) bool {
	previous, _ := utf8.DecodeLastRune(text[:at])
	next, _ := utf8.DecodeRune(text[at:])
	if isLetter(previous) && isLetter(next) {
		return caseChanges(text, at)
	}
	return !isDigit(previous) || !isDigit(next)
}

// InsideName reports whether an offset lies between two characters of one identifier.
func InsideName(text []byte, at int) bool {
	previous, _ := utf8.DecodeLastRune(text[:at])
	next, _ := utf8.DecodeRune(text[at:])
	return isNameRune(previous) && isNameRune(next)
}

// escapesUnderscore reports whether \_ stands at an offset.
func escapesUnderscore(text []byte, at int) bool {
	return at+1 < len(text) && text[at] == '\\' && text[at+1] == '_'
}

// Identifier returns the bounds of a match with the letters, digits and underscores
// (escaped ones too) around it, less a leading escape or format verb. It takes time in
// proportion to the result, so ask once for all the matches in one identifier.
func Identifier(text []byte, m Match) (start, end int) {
	start = m.Start
	before, size := utf8.DecodeLastRune(text[:start])
	for isNameRune(before) || (before == '\\' && escapesUnderscore(text, start-1)) {
		start -= size
		before, size = utf8.DecodeLastRune(text[:start])
	}
	// In "\nis_pay_gate" the n belongs to the escape. After a space, no escape has begun.
	if before != ' ' {
		for at := min(m.Start, start+longestEscape); at > start; at-- {
			if afterEscape(text, at) {
				start = at
				break
			}
		}
	}
	end = m.End
	after, size := utf8.DecodeRune(text[end:])
	for isNameRune(after) || escapesUnderscore(text, end) {
		end += size
		after, size = utf8.DecodeRune(text[end:])
	}
	return start, end
}
