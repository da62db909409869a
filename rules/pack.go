package rules

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A Pack is a named set of rules, read from one YAML file.
type Pack struct {
	Name    string
	Summary string
	Rules   []*Rule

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
		Migrate Node   `yaml:"migrate"`
	}
	if err := root.Decode(&form); err != nil {
		return nil, err
	}
	if err := checkName("pack name", form.Name); err != nil {
		return nil, err
	}
	pack := &Pack{Name: form.Name.Value, Summary: form.Summary, Migrate: form.Migrate, exclude: form.Exclude.List}
	if err := pack.AddRules(form.Rules, kinds); err != nil {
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
		if rule.ID[len(p.Name)+1:] == name {
			return rule
		}
	}
	return nil
}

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
	Examples Examples `yaml:"examples"`
}

func (p *Pack) loadRule(node Node, kinds []Kind) (*Rule, error) {
	var further []string
	for _, kind := range kinds {
		further = append(append(further, kind.Key), kind.Options...)
	}
	form := ruleForm{Severity: Error, Baseline: true, Exclude: Globs{p.exclude}}
	rest := map[string]Entry{}
	if err := node.decodeStruct(reflect.ValueOf(&form).Elem(), further, rest); err != nil {
		return nil, err
	}
	if err := checkName("rule id", form.ID); err != nil {
		return nil, err
	}
	if p.Rule(form.ID.Value) != nil {
		return nil, form.ID.Errorf("there is already a rule with the id %q", form.ID.Value)
	}
	rule := &Rule{
		ID: p.Name + "/" + form.ID.Value, Summary: strings.TrimSpace(form.Summary), Help: strings.TrimSpace(form.Help),
		Severity: form.Severity, Examples: form.Examples, NoBaseline: !form.Baseline,
		paths: form.Paths.List, exclude: form.Exclude.List,
	}
	if rule.Summary == "" {
		rule.Summary = form.ID.Value
	}
	var err error
	if rule.When, err = p.Terms(form.When); err != nil {
		return nil, err
	}
	if rule.AutoWhen, err = p.Terms(form.AutoWhen); err != nil {
		return nil, err
	}
	return rule, p.build(rule, node, rest, kinds)
}

// build hands the rest of a rule's keys to the one kind that they name.
func (p *Pack) build(rule *Rule, node Node, rest map[string]Entry, kinds []Kind) error {
	var keys, given []string
	for _, kind := range kinds {
		keys = append(keys, kind.Key)
		if _, ok := rest[kind.Key]; ok {
			given = append(given, kind.Key)
		}
	}
	if len(given) == 0 {
		return node.Errorf("the rule %s has no kind; give it one of: %s", rule.ID, strings.Join(keys, ", "))
	}
	if len(given) > 1 {
		return rest[given[1]].Key.Errorf("the rule %s has both %q and %q; make it two rules", rule.ID, given[0], given[1])
	}
	kind := kinds[slices.Index(keys, given[0])]
	spec := Spec{Pack: p, Rule: rule, Body: rest[kind.Key].Value, Options: map[string]Node{}}
	if body := spec.Body.yaml; !spec.Body.Given() || body.Kind != yaml.ScalarNode && len(body.Content) == 0 {
		return rest[kind.Key].Key.Errorf("%q is empty, so the rule %s would check nothing", kind.Key, rule.ID)
	}
	for _, key := range slices.Sorted(maps.Keys(rest)) { // so that the same mistake is named each time
		entry := rest[key]
		if slices.Contains(kind.Options, key) {
			spec.Options[key] = entry.Value
		} else if key != kind.Key {
			return entry.Key.Errorf("a %s rule has no key %q", kind.Key, key)
		}
	}
	var err error
	rule.Kind = kind.Key
	rule.Checker, err = kind.Build(spec)
	return err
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
		if !strings.ContainsFunc(term, lexicon.IsAlphanumeric) {
			return nil, item.Errorf("the term %s has no letter or digit", quote.Text(term))
		}
		terms = append(terms, term)
	}
	return terms, nil
}

func (p *Pack) termsOf(reference Node) ([]string, error) {
	var form struct {
		Rule Word `yaml:"rule,required"`
	}
	if err := reference.Decode(&form); err != nil {
		return nil, err
	}
	var earlier []string
	for _, rule := range p.Rules {
		name := rule.ID[len(p.Name)+1:]
		checker := rule.Checker.File
		if checker != nil && len(checker.Cues()) > 0 {
			if name == form.Rule.Value {
				return checker.Cues(), nil
			}
			earlier = append(earlier, name)
		}
	}
	return nil, form.Rule.Errorf("%s", suggest.Unknown("earlier rule with terms", form.Rule.Value, earlier))
}

// checkName keeps ids to what a directive, a glob and every report can hold as it is.
func checkName(what string, name Word) error {
	odd := func(r rune) bool { return !lexicon.IsAlphanumeric(r) && !strings.ContainsRune("-_.", r) }
	if name.Value == "" || strings.ContainsFunc(name.Value, odd) {
		return name.Errorf("the %s %s may hold only letters, digits, -, _ and .", what, quote.Text(name.Value))
	}
	return nil
}
