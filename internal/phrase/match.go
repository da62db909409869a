package phrase

import "unicode/utf8"

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Match is one occurrence of a term.
type Match struct {
	Term       int // its index in the set
	Start, End int // with the ending

	// Words are the term's words as found, without the ending. A term of one
	// word that was found split has two.
	Words []Span
	// Ending is "", "s", "es", "d", "ed" or "ing", whatever its letter case in the text. The
	// last word is all that stands before it, as "polici", "terminat" and "skipp" do.
	Ending string

	Wrapped  bool // a line break, perhaps with a comment marker, joins two words
	Emphasis bool // marks of emphasis stand between two words
	Partial  bool // it starts or ends inside a word, as only a Within term may

	isAddress bool // it counts in a URL too
}

// findStart is given that the pattern's rune i stands at an offset, and walks back to where
// the first rune would be. It accepts any gap on the way, and leaves the decision to match.
func (p *pattern) findStart(text []byte, i, at int) (int, bool) {
	if i > p.stem { // Past the stem, each rune is one byte, whichever ending it belongs to.
		at = max(0, at-(i-p.stem))
		i = p.stem
	}
	for ; i > 0; i-- {
		r, size := utf8.DecodeLastRune(text[:at])
		for lower(r) != p.runes[i-1] {
			if !p.joints[i] || !inGap(r) {
				return 0, false
			}
			at -= size
			r, size = utf8.DecodeLastRune(text[:at])
		}
		at -= size
	}
	return at, true
}

// match reports whether the pattern stands at start, and fills in m, reusing m.Words.
func (p *pattern) match(text []byte, start int, m *Match) bool {
	*m = Match{Term: p.term, Start: start, Words: m.Words[:0], isAddress: p.isAddress}
	at := start
	wordStart := start
	for i, want := range p.runes[:p.stem] {
		if at < len(text) && !p.joints[i] && 'a' <= want && want <= 'z' && rune(text[at]|caseBit) == want {
			at++ // Nearly every rune goes this way.
			continue
		}
		r, size := utf8.DecodeRune(text[at:])
		if p.joints[i] {
			gapStart := at
			for lower(r) != want && inGap(r) {
				at += size
				r, size = utf8.DecodeRune(text[at:])
			}
			if at > gapStart || !p.splittable {
				if lower(r) != want || !p.acceptsGap(text[gapStart:at], m) {
					return false
				}
				m.Words = append(m.Words, Span{Start: wordStart, End: gapStart})
				wordStart = at
			}
		}
		if lower(r) != want {
			return false
		}
		at += size
	}
	if !p.matchEnd(text, at, m) {
		return false
	}
	m.Words = append(m.Words, Span{Start: wordStart, End: m.End - len(m.Ending)})
	if !m.Partial {
		m.Partial = !isBoundary(text, start) && !afterEscape(text, start)
	}
	return !m.Partial || p.within
}

// acceptsGap reports whether a gap may follow the words that a match has so far, and one more.
func (p *pattern) acceptsGap(gap []byte, m *Match) bool {
	switch {
	case p.splittable:
		// A term of one word may be split once, and only by an underscore or a hyphen.
		return len(m.Words) == 0 && isTight(gap)
	case p.onlyJoints != nil && jointOf(gap) != p.onlyJoints[len(m.Words)]:
		return false
	}
	return len(gap) == 0 || m.acceptGap(gap)
}

// matchEnd matches what follows the stem: the rest of the last word, and any ending.
func (p *pattern) matchEnd(text []byte, at int, m *Match) bool {
	added := endingAt(text, at, p.replacing)
	if added == 0 {
		for _, want := range p.runes[p.stem:] {
			if at == len(text) || rune(text[at]|caseBit) != want {
				return false
			}
			at++
		}
		if continuesCharacter(text, at) {
			return false
		}
		if !isBoundary(text, at) {
			added = endingAt(text, at, p.endings)
			m.Partial = added == 0
		}
	}
	m.End = at + added
	if added > 0 {
		m.Ending = plainEnding(text[at:m.End])
	}
	return true
}
