// Package terms is the kind of rule that keeps retired words out of names, code and
// prose; see docs/terms.md.
//
// A file goes through these steps:
//
//  1. The matches of the terms are grouped into hits, one for each identifier or phrase (find.go).
//  2. The site of a hit, which is its shape and the syntax around it, gives a verdict:
//     whether a fix is safe, unsafe or impossible (verdict.go, intext.go, incode.go).
//  3. The new name is spelled in the style of the old one (spell.go, style.go).
//  4. The change becomes a fix, unless there is an objection to that very text (objection.go, fix.go).
//
// Whether a name can be renamed in all files is not decided here. Each finding only
// says what role its use plays, in a [rules.Rename].
package terms

import (
	"sync"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the terms kind.
func Kind() rules.Kind {
	return rules.Kind{
		Key:     "terms",
		Options: []string{"history", "yields-to", "no-fix-if-assigned-from"},
		Build:   build,
	}
}

// A term is one retired name, as a pack gives it.
type term struct {
	Old         string   `yaml:"old,required"`
	New         string   `yaml:"new"`
	NewProse    string   `yaml:"new-prose"`
	Note        string   `yaml:"note"`
	Except      []string `yaml:"except"`
	WithinWords bool     `yaml:"within-words"`
	Ambiguous   bool     `yaml:"ambiguous"`
	SavedKey    bool     `yaml:"saved-key"`
	MigratesTo  []string `yaml:"migrates-to"`
	ReadNote    string   `yaml:"read-note"`
	StaysInData bool     `yaml:"stays-in-data"`

	phrase        phrase.Term
	knownNewWords [8]atomic.Pointer[[]string] // by the arguments of newWords
	inNewNames    func() *phrase.Set          // finds the new words in any name
	successors    func() *phrase.Set          // what a migration read must assign; nil if there can be none
}

// A checker is one rule of this kind.
type checker struct {
	terms  []*term
	sought []phrase.Term   // by term: what the matcher looks for
	cues   []string        // the same, for the engine's search
	added  map[string]bool // the words of each term, to catch one that is given twice
	keep   []string        // exceptions to every term

	readsHistory     bool // it checks changelogs too
	countsNearMisses bool // it also counts the longer words that hold a term
	applies          func(path string) bool

	scratches sync.Pool // of *scratch, since several files are checked at once

	// These are functions so that nothing is compiled until a file needs it.
	retired    func() *phrase.Set
	exceptions func() *exceptions
	yieldsTo   func() *phrase.Set // nil if the rule has no yields-to
	flags      func() *phrase.Set // nil if the rule has no no-fix-if-assigned-from
}

func newChecker() *checker {
	c := &checker{added: map[string]bool{}, applies: func(string) bool { return true }}
	c.scratches.New = func() any { return &scratch{names: knownNames{}} }
	c.retired = sync.OnceValue(func() *phrase.Set { return phrase.Compile(c.sought) })
	c.exceptions = sync.OnceValue(func() *exceptions { return compileExceptions(c.terms, c.keep) })
	return c
}

// roles returns the ways in which the rule looks at a tree: at the text of files, and at their names.
func (c *checker) roles() rules.Checker {
	return rules.Checker{File: c, Tree: c, Witness: c.witness(), Explain: c.Explain, Terms: c.cues}
}

// Cues returns the terms.
func (c *checker) Cues() []string { return c.cues }

// Reads leaves out changelogs and their like, unless the rule asks for them.
func (c *checker) Reads(path string) bool { return c.readsHistory || !isHistory(path) }
