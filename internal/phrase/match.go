package phrase

import "strings"

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Match is one occurrence of a term.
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

// findStart is given that the pattern's rune i stands at an offset, and walks back to where
// the first rune would be. It accepts any gap on the way, and leaves the decision to match.
func (p *pattern) findStart(text []byte, i, at int) (int, bool) {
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
	at := start
	wordStart := start
	yAsI := false // the final y was found as i, as in "policies"
	for i, want := range p.runes {
		if at < len(text) && !p.joints[i] && 'a' <= want && want <= 'z' && rune(text[at]|caseBit) == want {
			at++ // Nearly every rune goes this way.
			continue
		}
		r, size := runeAt(text, at)
		if p.joints[i] {
			gapStart := at
			for lower(r) != want && inGap(r) {
				at += size
				r, size = runeAt(text, at)
			}
			gap := text[gapStart:at]
			if len(gap) > 0 && !m.acceptGap(gap) {
				return false
			}
			// A term of one word may be split once, and only by an underscore or a hyphen.
			if len(gap) > 0 && p.oneWord && (wordStart > start || !isTight(gap)) {
				return false
			}
			if len(gap) > 0 || !p.oneWord {
				m.Words = append(m.Words, Span{Start: wordStart, End: gapStart})
				wordStart = at
			}
		}
		if lower(r) != want {
			yAsI = i == len(p.runes)-1 && lower(r) == 'i' && p.endsInY()
			if !yAsI {
				return false
			}
		}
		at += size
	}
	m.Words = append(m.Words, Span{Start: wordStart, End: at})
	if yAsI || !isBoundary(text, at) {
		m.Ending = p.ending(text, at, yAsI)
		m.Partial = m.Ending == ""
	}
	m.End = at + len(m.Ending)
	if yAsI && m.Ending == "" {
		return false // "polici" is no form of "policy", even inside a longer word.
	}
	if !m.Partial {
		m.Partial = !isBoundary(text, start) && !afterEscape(text, start)
	}
	return !m.Partial || p.within
}

// shortTerm is the length up to which a term with an ending that English would
// not give it is likely another word: "card" is no form of "car", nor "planes" of "plan".
const shortTerm = 5

// ending returns the ending that starts at an offset and ends a word, or "" if none does.
func (p *pattern) ending(text []byte, at int, yAsI bool) string {
	for _, ending := range [...]string{"s", "es", "d", "ed", "ing"} {
		end := at + len(ending)
		if end > len(text) || !strings.EqualFold(string(text[at:end]), ending) {
			continue
		}
		if isBoundary(text, end) && p.takesEnding(ending, yAsI) {
			return ending
		}
	}
	return ""
}

// takesEnding reports whether the term with an ending is still a form of that term.
func (p *pattern) takesEnding(ending string, yAsI bool) bool {
	last := p.runes[len(p.runes)-1]
	switch {
	case yAsI:
		return ending == "es" || ending == "ed"
	case len(p.runes) > shortTerm:
		return true
	case ending == "d":
		return last == 'e'
	case ending == "es":
		return strings.ContainsRune("sxzho", last)
	}
	return true
}
