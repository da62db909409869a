package rules

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A Pack is a named set of rules, read from one YAML file.
type Pack struct {
	Name    string
	Summary string
	Rules   []*Rule

	// Signs is nil for a pack that runs in any repository.
	Signs *Signs

	// Migrate says how `driftvet migrate` upgrades saved data, if the pack has any.
	Migrate Node

	exclude glob.List
}

// A Kind is one sort of rule, which a pack chooses by giving its key.
type Kind struct {
	Key string
	// Options are further keys that a rule of this kind may have.
	Options []string
	// Build returns the rule's [Rule.Checker].
	Build func(Spec) (Checker, error)
}

// A Spec is what a pack says to a kind.
type Spec struct {
	Pack    *Pack // with the rules that come before this one
	Rule    *Rule
	Body    Node            // the value of the kind's key
	Options map[string]Node // the options that were given
	// Read returns a file that the rule is made from, by its path below the root.
	// It is nil in a pack, which belongs to no one repository.
	Read func(path string) (*File, error)
}

// LoadPack reads a pack whose rules are of the given kinds; file is for messages.
func LoadPack(file string, data []byte, kinds []Kind) (*Pack, error) {
	root, err := ParseYAML(file, data)
	if err != nil {
		return nil, err
	}
	var form struct {
		Name    Word   `yaml:"name,required"`
		Summary string `yaml:"summary"`
		Exclude Globs  `yaml:"exclude"`
		Rules   Node   `yaml:"rules,required"`
		Signs   Node   `yaml:"signs"`
		Migrate Node   `yaml:"migrate"`
	}
	if err := root.Decode(&form); err != nil {
		return nil, err
	}
	if err := checkName("pack name", form.Name); err != nil {
		return nil, err
	}
	pack := &Pack{
		Name:    form.Name.Value,
		Summary: form.Summary,
		Migrate: form.Migrate,
		exclude: form.Exclude.List,
	}
	if err := pack.AddRules(form.Rules, kinds); err != nil {
		return nil, err
	}
	pack.Signs, err = pack.loadSigns(form.Signs)
	if err != nil {
		return nil, err
	}
	return pack, nil
}

// AddRules reads a list of rules into the pack.
func (p *Pack) AddRules(list Node, kinds []Kind) error {
	var nodes []Node
	if err := list.Decode(&nodes); err != nil {
		return err
	}
	for _, node := range nodes {
		rule, err := p.loadRule(node, kinds)
		if err != nil {
			return err
		}
		p.Rules = append(p.Rules, rule)
	}
	return nil
}

// Rule returns the pack's rule of that name (its id without the pack), or nil.
func (p *Pack) Rule(name string) *Rule {
	for _, rule := range p.Rules {
		if p.nameOf(rule) == name {
			return rule
		}
	}
	return nil
}

// nameOf returns a rule's id without the pack: "words" for "house/words".
func (p *Pack) nameOf(rule *Rule) string { return rule.ID[len(p.Name)+1:] }

// A ruleForm holds the keys that a rule of any kind may have.
type ruleForm struct {
	ID       Word     `yaml:"id,required"`
	Summary  string   `yaml:"summary"`
	Help     string   `yaml:"help"`
	Severity Severity `yaml:"severity"`
	Paths    Scope    `yaml:"paths"`
	Exclude  Globs    `yaml:"exclude"`
	When     Node     `yaml:"when"`
	AutoWhen Node     `yaml:"auto-when"`
	Baseline bool     `yaml:"baseline"`
	Suppress bool     `yaml:"suppress"`
	Examples Examples `yaml:"examples"`
}

func (p *Pack) loadRule(node Node, kinds []Kind) (*Rule, error) {
	var keysOfKinds []string
	for _, kind := range kinds {
		keysOfKinds = append(keysOfKinds, kind.Key)
		keysOfKinds = append(keysOfKinds, kind.Options...)
	}
	form := ruleForm{Severity: Error, Baseline: true, Suppress: true, Exclude: Globs{List: p.exclude}}
	forKind, err := node.decodeStruct(reflect.ValueOf(&form).Elem(), keysOfKinds)
	if err != nil {
		return nil, err
	}
	if err := checkName("rule id", form.ID); err != nil {
		return nil, err
	}
	if p.Rule(form.ID.Value) != nil {
		return nil, form.ID.Errorf("there is already a rule with the id %q", form.ID.Value)
	}
	when, err := p.Terms(form.When)
	if err != nil {
		return nil, err
	}
	autoWhen, err := p.Terms(form.AutoWhen)
	if err != nil {
		return nil, err
	}
	rule := &Rule{
		ID:         p.Name + "/" + form.ID.Value,
		Summary:    cmp.Or(strings.TrimSpace(form.Summary), form.ID.Value),
		Help:       strings.TrimSpace(form.Help),
		Severity:   form.Severity,
		Examples:   form.Examples,
		Origin:     fmt.Sprintf("%s:%d", node.file, node.yaml.Line),
		When:       when,
		AutoWhen:   autoWhen,
		NoBaseline: !form.Baseline,
		NoSuppress: !form.Suppress,
		paths:      form.Paths.List,
		exclude:    form.Exclude.List,
	}

	kind, err := chooseKind(rule, node, forKind, kinds)
	if err != nil {
		return nil, err
	}
	spec, err := p.specFor(rule, kind, forKind)
	if err != nil {
		return nil, err
	}
	rule.Kind = kind.Key
	rule.Checker, err = kind.Build(spec)
	return rule, err
}

// chooseKind returns the one kind whose key is among a rule's entries.
func chooseKind(rule *Rule, node Node, entries map[string]Entry, kinds []Kind) (Kind, error) {
	var keys []string
	var given []Kind
	for _, kind := range kinds {
		keys = append(keys, kind.Key)
		if _, ok := entries[kind.Key]; ok {
			given = append(given, kind)
		}
	}
	switch len(given) {
	case 0:
		return Kind{}, node.Errorf("the rule %s has no kind; give it one of: %s", rule.ID, strings.Join(keys, ", "))
	case 1:
		return given[0], nil
	}
	first, second := given[0].Key, given[1].Key
	return Kind{}, entries[second].Key.Errorf("the rule %s has both %q and %q; make it two rules",
		rule.ID, first, second)
}

// specFor sorts a rule's entries into the body and the options of its kind,
// and refuses the options of other kinds.
func (p *Pack) specFor(rule *Rule, kind Kind, entries map[string]Entry) (Spec, error) {
	body := entries[kind.Key]
	if body.Value.IsEmpty() {
		return Spec{}, body.Key.Errorf("%q is empty, so the rule %s would check nothing", kind.Key, rule.ID)
	}
	spec := Spec{Pack: p, Rule: rule, Body: body.Value, Options: map[string]Node{}}
	// The keys are sorted so that, of several mistakes, the same one is named each time.
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[key]
		if slices.Contains(kind.Options, key) {
			spec.Options[key] = entry.Value
		} else if key != kind.Key {
			return Spec{}, entry.Key.Errorf("a %s rule has no key %q", kind.Key, key)
		}
	}
	return spec, nil
}

// Terms reads a list of terms, in which {rule: ID} stands for the terms of an
// earlier rule of the pack.
func (p *Pack) Terms(list Node) ([]string, error) {
	var items []Node
	if err := list.Decode(&items); err != nil {
		return nil, err
	}
	var terms []string
	for _, item := range items {
		if item.IsMapping() {
			more, err := p.termsOf(item)
			if err != nil {
				return nil, err
			}
			terms = append(terms, more...)
			continue
		}
		var term string
		if err := item.Decode(&term); err != nil {
			return nil, err
		}
		if err := phrase.InYAML.Check(term); err != nil {
			return nil, item.Errorf("the term %w", err)
		}
		terms = append(terms, term)
	}
	return terms, nil
}

// termsOf returns the terms that one {rule: ID} stands for.
func (p *Pack) termsOf(reference Node) ([]string, error) {
	var form struct {
		Rule Word `yaml:"rule,required"`
	}
	if err := reference.Decode(&form); err != nil {
		return nil, err
	}
	name := form.Rule.Value
	rule := p.Rule(name)
	if rule == nil {
		var choices []string
		for _, earlier := range p.Rules {
			if len(earlier.Checker.Terms) > 0 {
				choices = append(choices, p.nameOf(earlier))
			}
		}
		return nil, form.Rule.Errorf("%s", suggest.Unknown("earlier rule with terms", name, choices))
	}
	if len(rule.Checker.Terms) == 0 {
		return nil, form.Rule.Errorf("the %s rule %q has no terms; list the terms here instead", rule.Kind, name)
	}
	return rule.Checker.Terms, nil
}

// checkName allows only the characters that a directive, a glob and every
// report format can hold without escapes.
func checkName(what string, name Word) error {
	forbidden := func(r rune) bool { return !lexicon.IsAlphanumeric(r) && !strings.ContainsRune("-_.", r) }
	if name.Value == "" || strings.ContainsFunc(name.Value, forbidden) {
		return name.Errorf("the %s %s may hold only letters, digits, -, _ and .", what, quote.Text(name.Value))
	}
	return nil
}
