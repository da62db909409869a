package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A knownName holds what follows from the text of a hit alone, wherever it stands. One name
// may recur thousands of times, so each of these is worked out once.
type knownName struct {
	text  string
	match matchInName

	isSpelled  bool // respell has been asked for its new name, and has given these two
	newName    string
	hasNewName bool

	message      recalled[string] // by the replacement
	staysRetired recalled[bool]   // by the new name
	showsWords   recalled[bool]   // by the new name; see mayHave

	uses [4]*rules.Rename // the latest that differ, the newest first
}

// keep returns a copy of a use. Where findings may share one, it returns the same copy for as long as it can.
func (n *knownName) keep(use *rules.Rename, mayShare bool) *rules.Rename {
	if !mayShare {
		return new(*use)
	}
	for _, kept := range n.uses {
		if kept != nil && isSameUse(kept, use) {
			return kept
		}
	}
	copy(n.uses[1:], n.uses[:])
	n.uses[0] = new(*use)
	return n.uses[0]
}

func isSameUse(a, b *rules.Rename) bool {
	return a.Old == b.Old && a.New == b.New && a.Role == b.Role && a.OrFile == b.OrFile && a.Borrowed == b.Borrowed &&
		a.Obstacle == b.Obstacle && a.Release == b.Release && a.Key == b.Key && a.Within == b.Within &&
		slices.Equal(a.Ties, b.Ties) && a.Group == b.Group
}

type matchInName struct{ term, start, end int }

// A recalled is the latest result of a function, with the text that it was given.
type recalled[T any] struct {
	isSet  bool
	given  string
	result T
}

func (r *recalled[T]) of(given string, compute func() T) T {
	if !r.isSet || r.given != given {
		*r = recalled[T]{isSet: true, given: given, result: compute()}
	}
	return r.result
}

// knownNames holds them by their text.
type knownNames map[string]*knownName

// mostKnownNames bounds their memory. Names that recur are soon known again.
const mostKnownNames = 1 << 13

// nameAt returns what is known of the text of a hit. It starts afresh for a hit
// whose new name may depend on more than that text.
func (c *fileCheck) nameAt(h hit) *knownName {
	text := c.file.Text[h.start:h.end]
	first := &h.matches[0]
	match := matchInName{term: first.Term, start: first.Start - h.start, end: first.End - h.start}
	followsEscape := lexicon.IsNameRune(lexicon.LastRune(c.file.Text[:h.start])) // as in "\npay_gate"
	if len(h.matches) > 1 || followsEscape || len(text) > longestName || c.terms[first.Term].onlyLosesCapitals() {
		return &knownName{text: string(text)}
	}
	name := c.names[string(text)]
	if name == nil || name.match != match {
		if len(c.names) >= mostKnownNames {
			clear(c.names)
		}
		name = &knownName{text: string(text), match: match}
		c.names[name.text] = name
	}
	return name
}

// changeAt is respell for a site. Words depend on those around them, but a name does not.
func (c *fileCheck) changeAt(at *site, asWords bool) (change, bool) {
	if asWords {
		return c.respell(c.file.Text, at.hit, true)
	}
	name := at.name
	if !name.isSpelled {
		spelled, ok := c.respell(c.file.Text, at.hit, false)
		name.isSpelled = true
		name.newName = spelled.text
		name.hasNewName = ok
	}
	return change{text: name.newName, start: at.start, end: at.end}, name.hasNewName
}
