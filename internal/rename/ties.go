package rename

import (
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// tieNames joins the names that change together or not at all.
func (d Decisions) tieNames(uses []Use) {
	keys := map[string]string{} // by its letters, the first key that has them
	for use := range own(uses) {
		for _, other := range use.Ties {
			d.tie(use.Name, other)
		}
		if use.Key == "" || !d.options.Keys {
			continue
		}
		// A serializer may turn the field day_pass into "dayPass", and "a.day_pass" may be a path of keys.
		letters := lettersOf(use.Old)
		if keys[letters] == "" {
			keys[letters] = use.Name
		}
		d.tie(use.Name, keys[letters])
	}
}

// tie gives two names one decision, if a program depends on the second.
func (d Decisions) tie(name, other string) {
	second := d.byName[other]
	if second == nil || second.binding == nil {
		return
	}
	root := d.byName[name].root()
	if root != second.root() {
		root.tiedTo = second.root()
	}
}

// lettersOf returns a name without its case style.
func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if !lexicon.IsAlphanumeric(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// HoldBorrowed holds each name that the code only reads as a member and never defines:
// it belongs to a dependency, or to data from elsewhere. The uses must be all that there are.
func (d Decisions) HoldBorrowed(uses []Use) {
	if d.options.Keys {
		return
	}
	defined := map[*decision]bool{}
	for _, known := range d.byName {
		if known.defined {
			defined[known.root()] = true
		}
	}
	for use := range own(uses) {
		if use.Role == rules.AsCode && !defined[d.byName[use.Name].root()] {
			d.block(use.Blocked("it is read from an object, and nothing here defines it", releaseByKeys))
		}
	}
}
