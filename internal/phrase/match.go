package phrase

import "strings"

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Match is one place where a term stands.
type Match struct {
	Term       int // its index in the set
	Start, End int // with the ending

	// Words are the term's words as found, without the ending. A term of one
	// word that was found split has two.
	Words []Span
	// Ending is "", "s", "es", "d", "ed" or "ing", whatever its letter case in
	// the text. Before "es" and "ed", a final y may have been found as i.
	Ending string

	Wrapped  bool // a line break, perhaps with a comment marker, joins two words
	Emphasis bool // marks of emphasis stand between two words
	Partial  bool // it starts or ends inside a word, as only a Within term may
}

// start walks back from the pattern's rune i, which stands at at, to where its
// first rune would be. It only proposes; match decides.
func (p *pattern) start(text []byte, i, at int) (int, bool) {
	for ; i > 0; i-- {
		r, size := runeBefore(text, at)
		for lower(r) != p.runes[i-1] {
			if !p.joints[i] || !inGap(r) {
				return 0, false
			}
			at -= size
			r, size = runeBefore(text, at)
		}
		at -= size
	}
	return at, true
}

// match reports whether the pattern stands at start, and fills in m, reusing m.Words.
func (p *pattern) match(text []byte, start int, m *Match) bool {
	*m = Match{Start: start, Words: m.Words[:0]}
	at, word, turnedY := start, start, false
	for i, want := range p.runes {
		if at < len(text) && !p.joints[i] && 'a' <= want && want <= 'z' && rune(text[at]|0x20) == want {
			at++ // nearly every rune goes this way
			continue
		}
		r, size := runeAt(text, at)
		if p.joints[i] {
			gap := at
			for lower(r) != want && inGap(r) {
				at += size
				r, size = runeAt(text, at)
			}
			if at > gap && (!m.joins(text[gap:at]) || p.oneWord && (word > start || !tight(text[gap:at]))) {
				return false
			}
			if at > gap || !p.oneWord {
				m.Words, word = append(m.Words, Span{word, gap}), at
			}
		}
		if lower(r) != want {
			if turnedY = i == len(p.runes)-1 && lower(r) == 'i' && p.endsInY(); !turnedY {
				return false
			}
		}
		at += size
	}
	m.Words = append(m.Words, Span{word, at})
	ends := !turnedY && boundary(text, at)
	if !ends {
		m.Ending = p.ending(text, at, turnedY)
		ends = m.Ending != ""
	}
	m.End = at + len(m.Ending)
	m.Partial = !ends || !boundary(text, start) && !afterEscape(text, start)
	return !m.Partial || p.within && (ends || !turnedY)
}

// shortTerm is the length up to which a term with an ending that English would
// not give it is likely another word: "card" is no form of "car", nor "planes" of "plan".
const shortTerm = 5

// ending returns the ending that follows the last word at at and ends a word, if any does.
func (p *pattern) ending(text []byte, at int, turnedY bool) string {
	last := p.runes[len(p.runes)-1]
	for _, ending := range [...]string{"s", "es", "d", "ed", "ing"} {
		end := at + len(ending)
		if end > len(text) || !strings.EqualFold(string(text[at:end]), ending) || !boundary(text, end) {
			continue
		}
		switch {
		case turnedY:
			if ending[0] != 'e' {
				continue
			}
		case len(p.runes) <= shortTerm && (ending == "d" && last != 'e' || ending == "es" && !strings.ContainsRune("sxzho", last)):
			continue
		}
		return ending
	}
	return ""
}
