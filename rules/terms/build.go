package terms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// inYAML is how a rule's terms are written.
var inYAML = phrase.InYAML.WithPair("{old: %s, new: %s}")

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
		if err := c.add(t, inYAML); err != nil {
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
	if !node.IsMapping() {
		return t, node.Decode(&t.Old)
	}
	err := node.Decode(t)
	// "- toll booth: checkout" is a pair, and no mistyped key.
	var entries []rules.Entry
	if err != nil && node.Decode(&entries) == nil && len(entries) == 1 && entries[0].Value.Decode(&t.New) == nil {
		key := entries[0].Key.Value
		if _, isKey := suggest.Nearest(key, []string{"old", "new", "note"}); !isKey && t.New != "" {
			return nil, node.Errorf("a term has no key %s; write "+inYAML.Pair, quote.Text(key), key, t.New)
		}
	}
	return t, err
}

// AdHoc returns the rule local/retired for terms given as OLD or OLD=NEW, less
// the names and phrases to keep. A longer word that holds a term with no stars
// around it is counted in [rules.File.NearMisses].
func AdHoc(retire, keep []string) (*rules.Rule, error) {
	c := newChecker()
	c.keep = keep
	c.countsNearMisses = true
	notation := phrase.OfFlag("--retire").WithPair("'%s=%s'")
	for _, text := range retire {
		old, replacement, _ := strings.Cut(text, "=")
		if strings.HasPrefix(replacement, ">") {
			return nil, fmt.Errorf("--retire %w", notation.Check(text))
		}
		if strings.Contains(replacement, "=") {
			const advice = "give each OLD=NEW its own --retire"
			return nil, fmt.Errorf("--retire %s has more than one =; %s", quote.Text(text), advice)
		}
		if err := c.add(&term{Old: old, New: replacement}, notation); err != nil {
			return nil, fmt.Errorf("--retire %s: %w", quote.Text(text), err)
		}
	}
	for _, text := range keep {
		if err := checkException(text, phrase.OfFlag("--keep")); err != nil {
			return nil, fmt.Errorf("--keep %w", err)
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
func (c *checker) add(t *term, notation phrase.Notation) error {
	if err := notation.Check(t.Old); err != nil {
		return fmt.Errorf("the term %w", err)
	}
	t.normalize()
	words := strings.Join(slices.Concat(t.phrase.Words, t.phrase.Joints), "\x00")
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
	t.inNewNames = sync.OnceValue(func() *phrase.Set { return phrase.Of("*" + t.New + "*") })
	cue := t.phrase
	cue.Within = cue.Within || c.countsNearMisses
	c.sought = append(c.sought, cue)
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
	t.pinJoints()
}

func (t *term) validate() error {
	switch {
	case t.New == t.Old:
		return fmt.Errorf("the term %s is its own new name", quote.Text(t.Old))
	case (t.ReadNote != "" || t.StaysInData) && !t.SavedKey:
		const problem = `the term %s has "read-note" or "stays-in-data", which need "saved-key: true"`
		return fmt.Errorf(problem, quote.Text(t.Old))
	case t.MigratesTo != nil && !t.SavedKey:
		return fmt.Errorf(`the term %s has "migrates-to", which needs "saved-key: true"`, quote.Text(t.Old))
	}
	var err error
	for _, name := range []string{t.New, t.NewProse} {
		if name != "" {
			err = cmp.Or(err, phrase.CheckText(name))
		}
	}
	for _, entry := range t.Except {
		err = cmp.Or(err, checkException(entry, phrase.InYAML))
	}
	for _, name := range t.MigratesTo {
		err = cmp.Or(err, phrase.InYAML.Check(name))
	}
	if err != nil {
		return fmt.Errorf("for the term %s, %w", quote.Text(t.Old), err)
	}
	return nil
}

// lazySet returns a function that compiles some terms on its first call, or nil if there are none.
func lazySet(texts []string) func() *phrase.Set {
	if len(texts) == 0 {
		return nil
	}
	return sync.OnceValue(func() *phrase.Set { return phrase.Of(texts...) })
}
