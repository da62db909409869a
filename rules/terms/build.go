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

// build reads a rule from its pack.
func build(spec rules.Spec) (rules.Checker, error) {
	var nodes []rules.Node
	if err := spec.Body.Decode(&nodes); err != nil {
		return rules.Checker{}, err
	}
	if len(nodes) == 0 {
		err := spec.Body.Errorf("there are no terms, so the rule %s would check nothing", spec.Rule.ID)
		return rules.Checker{}, err
	}
	c := newChecker()
	c.applies = spec.Rule.Applies
	for _, node := range nodes {
		t, err := decodeTerm(node)
		if err != nil {
			return rules.Checker{}, err
		}
		if err := c.add(t); err != nil {
			return rules.Checker{}, node.Errorf("%w", err)
		}
	}
	if err := spec.Options["history"].Decode(&c.readsHistory); err != nil {
		return rules.Checker{}, err
	}
	yieldsTo, err := spec.Pack.Terms(spec.Options["yields-to"])
	if err != nil {
		return rules.Checker{}, err
	}
	flags, err := spec.Pack.Terms(spec.Options["no-fix-if-assigned-from"])
	if err != nil {
		return rules.Checker{}, err
	}
	c.yieldsTo = lazySet(yieldsTo)
	c.flags = lazySet(flags)
	return c.roles(), nil
}

// decodeTerm reads a term, which is a mapping or just its old words.
func decodeTerm(node rules.Node) (*term, error) {
	t := &term{}
	if node.IsMapping() {
		return t, node.Decode(t)
	}
	return t, node.Decode(&t.Old)
}

// AdHoc returns the rule local/retired for terms given as OLD or OLD=NEW, less
// the names and phrases to keep. A longer word that holds a term with no stars
// around it gives a finding with NearMiss set.
func AdHoc(retire, keep []string) (*rules.Rule, error) {
	c := newChecker()
	c.keep = keep
	c.countsNearMisses = true
	for _, text := range retire {
		old, replacement, _ := strings.Cut(text, "=")
		if strings.Contains(replacement, "=") {
			const advice = "give each OLD=NEW its own --retire"
			return nil, fmt.Errorf("--retire %s has more than one =; %s", quote.Text(text), advice)
		}
		if err := c.add(&term{Old: old, New: replacement}); err != nil {
			return nil, fmt.Errorf("--retire %s: %w", quote.Text(text), err)
		}
	}
	for _, text := range keep {
		if !hasLetterOrDigit(text) {
			return nil, fmt.Errorf("--keep %s has no letter or digit", quote.Text(text))
		}
	}
	return &rules.Rule{
		ID:      "local/retired",
		Summary: "A term given with --retire",
		Help: "Use the new name. --fix mends comments and prose," +
			" and with --unsafe-fixes identifiers and strings too.",
		Severity: rules.Error,
		Kind:     Kind().Key,
		Checker:  c.roles(),
	}, nil
}

// add gives the rule one more term, if it is a valid one.
func (c *checker) add(t *term) error {
	t.normalize()
	words := strings.Join(t.phrase.Words, " ")
	if c.added[words] {
		return fmt.Errorf("the term %s is given twice; case style makes no difference", quote.Text(t.Old))
	}
	if err := t.validate(); err != nil {
		return err
	}
	if t.SavedKey && t.New != "" {
		t.MigratesTo = append(t.MigratesTo, t.New)
	}
	t.successors = lazySet(t.MigratesTo)
	cue := phrase.Term{Words: t.phrase.Words, Within: t.phrase.Within || c.countsNearMisses}
	c.added[words] = true
	c.terms = append(c.terms, t)
	c.cues = append(c.cues, cue.String())
	return nil
}

// normalize parses the old words, and takes off stray white space and the stars that mean "within words".
func (t *term) normalize() {
	const padding = "* \t\r\n"
	t.phrase = phrase.Parse(t.Old)
	t.phrase.Within = t.phrase.Within || t.WithinWords
	t.Old = strings.Trim(t.Old, padding)
	t.New = strings.Trim(t.New, padding)
	t.NewProse = strings.TrimSpace(t.NewProse)
	t.Note = strings.Join(strings.Fields(t.Note), " ")
}

func (t *term) validate() error {
	switch {
	case !hasLetterOrDigit(t.Old):
		return fmt.Errorf("the term %s has no letter or digit", quote.Text(t.Old))
	case t.New == t.Old:
		return fmt.Errorf("the term %s is its own new name", quote.Text(t.Old))
	case t.MigratesTo != nil && !t.SavedKey:
		return fmt.Errorf(`the term %s has "migrates-to", which needs "saved-key: true"`, quote.Text(t.Old))
	}
	for _, text := range slices.Concat([]string{t.New, t.NewProse}, t.Except, t.MigratesTo) {
		if text != "" && !hasLetterOrDigit(text) {
			return fmt.Errorf("%s, given for the term %s, has no letter or digit", quote.Text(text), quote.Text(t.Old))
		}
	}
	return nil
}

func hasLetterOrDigit(text string) bool { return strings.ContainsFunc(text, lexicon.IsAlphanumeric) }

// lazySet returns a function that compiles some terms on its first call, or nil if there are none.
func lazySet(texts []string) func() *phrase.Set {
	if len(texts) == 0 {
		return nil
	}
	return sync.OnceValue(func() *phrase.Set { return phrase.Of(texts...) })
}
