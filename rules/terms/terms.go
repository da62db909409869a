// Package terms is the kind of rule that keeps retired words out of names, code
// and prose. It spells the replacement in the style that it found, and judges by
// the place whether a fix is safe, unsafe or impossible; see docs/terms.md.
package terms

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the terms kind.
func Kind() rules.Kind {
	return rules.Kind{Key: "terms", Options: []string{"history", "yields-to", "no-fix-if-assigned-from"}, Build: build}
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

	phrase     phrase.Term
	successors func() *phrase.Set // what a migration read must assign
}

type checker struct {
	terms   []*term
	cues    []string
	known   map[string]bool // the terms, as phrase spells them
	keep    []string        // exceptions to every term
	history bool
	applies func(path string) bool
	// nearMisses makes it also return the longer words that hold a term.
	nearMisses bool

	// Nothing is compiled until a file needs it.
	set            func() *phrase.Set
	exceptions     func() *exceptions
	stronger, flag func() *phrase.Set // nil when not given
}

func newChecker() *checker {
	c := &checker{known: map[string]bool{}, applies: func(string) bool { return true }}
	c.set = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.cues...) })
	c.exceptions = sync.OnceValue(func() *exceptions { return compileExceptions(c.terms, c.keep) })
	return c
}

// roles returns the ways in which the rule looks at a tree: at the text of files, and at their names.
func (c *checker) roles() rules.Checker {
	return rules.Checker{File: c, Tree: c, Explain: c.Explain, Terms: c.cues}
}

func lazySet(texts []string) func() *phrase.Set {
	if len(texts) == 0 {
		return nil
	}
	return sync.OnceValue(func() *phrase.Set { return phrase.Of(texts...) })
}

func build(spec rules.Spec) (rules.Checker, error) {
	var nodes []rules.Node
	if err := spec.Body.Decode(&nodes); err != nil {
		return rules.Checker{}, err
	}
	if len(nodes) == 0 {
		return rules.Checker{}, spec.Body.Errorf("there are no terms, so the rule %s would check nothing", spec.Rule.ID)
	}
	c := newChecker()
	c.applies = spec.Rule.Applies
	for _, node := range nodes {
		t := &term{}
		var into any = t
		if !node.IsMapping() {
			into = &t.Old
		}
		if err := node.Decode(into); err != nil {
			return rules.Checker{}, err
		}
		if err := c.add(t); err != nil {
			return rules.Checker{}, node.Errorf("%w", err)
		}
	}
	if err := spec.Options["history"].Decode(&c.history); err != nil {
		return rules.Checker{}, err
	}
	stronger, err := spec.Pack.Terms(spec.Options["yields-to"])
	if err != nil {
		return rules.Checker{}, err
	}
	flag, err := spec.Pack.Terms(spec.Options["no-fix-if-assigned-from"])
	c.stronger, c.flag = lazySet(stronger), lazySet(flag)
	return c.roles(), err
}

func (c *checker) add(t *term) error {
	t.phrase = phrase.Parse(t.Old)
	t.phrase.Within = t.phrase.Within || t.WithinWords
	t.Old, t.Note = strings.Trim(t.Old, "* \t\r\n"), strings.Join(strings.Fields(t.Note), " ")
	t.New, t.NewProse = strings.Trim(t.New, "* \t\r\n"), strings.TrimSpace(t.NewProse)
	key := strings.Join(t.phrase.Words, " ")
	switch {
	case !strings.ContainsFunc(t.Old, lexicon.IsAlphanumeric):
		return fmt.Errorf("the term %s has no letter or digit", quote.Text(t.Old))
	case c.known[key]:
		return fmt.Errorf("the term %s is given twice; case style makes no difference", quote.Text(t.Old))
	case t.New == t.Old:
		return fmt.Errorf("the term %s is its own new name", quote.Text(t.Old))
	case t.MigratesTo != nil && !t.SavedKey:
		return fmt.Errorf(`the term %s has "migrates-to", which needs "saved-key: true"`, quote.Text(t.Old))
	}
	for _, text := range slices.Concat([]string{t.New, t.NewProse}, t.Except, t.MigratesTo) {
		if text != "" && !strings.ContainsFunc(text, lexicon.IsAlphanumeric) {
			return fmt.Errorf("%s, given for the term %s, has no letter or digit", quote.Text(text), quote.Text(t.Old))
		}
	}
	if t.SavedKey && t.New != "" {
		t.MigratesTo = append(t.MigratesTo, t.New)
	}
	t.successors = lazySet(t.MigratesTo)
	c.known[key] = true
	c.terms = append(c.terms, t)
	c.cues = append(c.cues, phrase.Term{Words: t.phrase.Words, Within: t.phrase.Within || c.nearMisses}.String())
	return nil
}

// AdHoc returns the rule local/retired for terms given as OLD or OLD=NEW, less
// the names and phrases to keep. A longer word that holds a term with no stars
// around it gives a finding with NearMiss set.
func AdHoc(retire, keep []string) (*rules.Rule, error) {
	c := newChecker()
	c.keep, c.nearMisses = keep, true
	for _, text := range retire {
		t := &term{}
		t.Old, t.New, _ = strings.Cut(text, "=")
		if strings.Contains(t.New, "=") {
			return nil, fmt.Errorf("--retire %s has more than one =; give each OLD=NEW its own --retire", quote.Text(text))
		}
		if err := c.add(t); err != nil {
			return nil, fmt.Errorf("--retire %s: %w", quote.Text(text), err)
		}
	}
	for _, text := range keep {
		if !strings.ContainsFunc(text, lexicon.IsAlphanumeric) {
			return nil, fmt.Errorf("--keep %s has no letter or digit", quote.Text(text))
		}
	}
	return &rules.Rule{
		ID: "local/retired", Summary: "A term given with --retire", Severity: rules.Error, Kind: Kind().Key, Checker: c.roles(),
		Help: "Use the new name. --fix mends comments and prose, and with --unsafe-fixes identifiers and strings too.",
	}, nil
}

// Cues returns the terms.
func (c *checker) Cues() []string { return c.cues }

// Reads leaves out changelogs and their like, unless the rule asks for them.
func (c *checker) Reads(path string) bool { return c.history || !isHistory(path) }

// Explain returns the table of terms.
func (c *checker) Explain() string {
	rows := [][]string{{"retired", "use", "notes"}}
	for _, t := range c.terms {
		var notes []string
		for _, note := range []struct {
			holds bool
			text  string
		}{
			{t.NewProse != "", "in prose, " + quote.Text(t.NewProse)},
			{t.phrase.Within, "also within words"},
			{t.Ambiguous, "may be ordinary English"},
			{t.SavedKey, "a saved key"},
			{len(t.Except) > 0, "except " + strings.Join(t.Except, ", ")},
			{t.Note != "", t.Note},
		} {
			if note.holds {
				notes = append(notes, note.text)
			}
		}
		rows = append(rows, []string{t.Old, t.New, strings.Join(notes, "; ")})
	}
	return quote.Table(rows)
}
