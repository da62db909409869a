package rename

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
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
	return strings.Join(lexicon.Words(name), "")
}
