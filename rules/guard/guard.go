// Package guard is the kind of rule that says what may decide a behaviour: a
// flag that must not, and a test that must.
//
// It follows each function's statements in order and keeps a few facts about
// every local, so it sees through a boolean that is set in one place and tested
// in another. It does not follow calls.
package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the kind "guard"; see docs/guard.md.
func Kind() rules.Kind { return rules.Kind{Key: "guard", Build: build} }

type form struct {
	Flag   rules.Node `yaml:"flag"`
	Test   []testForm `yaml:"test"`
	NoCopy *struct {
		From rules.Node `yaml:"from,required"`
		To   rules.Node `yaml:"to,required"`
	} `yaml:"no-copy"`
	NoDecision *struct {
		Functions   rules.Node `yaml:"functions"`
		Calls       rules.Node `yaml:"calls"`
		Assignments rules.Node `yaml:"assignments"`
	} `yaml:"no-decision"`
	NeedsTest rules.Node `yaml:"needs-test"`
	Advice    string     `yaml:"advice"`
}

type testForm struct {
	Self     rules.Node `yaml:",self"`
	Name     rules.Node `yaml:"name"`
	Equals   []string   `yaml:"equals"`
	Constant rules.Node `yaml:"constant"`
}

// A role is what a name means to a rule.
type role uint16

const (
	roleFlag     role = 1 << iota
	roleTest          // it is the test all by itself
	roleFrom          // its flag must not be copied...
	roleTo            // ...to this
	roleFunction      // the flag must decide nothing in it
	roleCall          // ...nor its arguments, in such a function
	roleTarget        // ...nor whether it is assigned
	roleGuarded       // every use of it needs the test
)

// A tests is a set of the rule's comparisons, one bit each.
type tests uint32

const maxTests = 32

// A meaning is all that a name means to a rule.
type meaning struct {
	role              role
	subject, constant tests // the comparisons of which it is the one side, or the other
}

type checker struct {
	terms    []string
	meanings []meaning        // one for each term
	values   map[string]tests // the comparisons in which a string is the value
	test     string           // the first test, in words
	advice   string

	matcher, cues func() *phrase.Set
}

func build(spec rules.Spec) (rules.Checker, error) {
	var f form
	if err := spec.Body.Decode(&f); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{values: map[string]tests{}, advice: strings.TrimSpace(f.Advice)}
	err := cmp.Or(c.add(spec, f.Flag, meaning{role: roleFlag}), c.add(spec, f.NeedsTest, meaning{role: roleGuarded}), c.addTests(spec, f.Test))
	if no := f.NoCopy; no != nil {
		err = cmp.Or(err, c.add(spec, no.From, meaning{role: roleFrom}), c.add(spec, no.To, meaning{role: roleTo}))
	}
	if no := f.NoDecision; no != nil {
		err = cmp.Or(err, c.add(spec, no.Functions, meaning{role: roleFunction}),
			c.add(spec, no.Calls, meaning{role: roleCall}), c.add(spec, no.Assignments, meaning{role: roleTarget}))
	}
	if err != nil {
		return rules.Checker{}, err
	}
	if complaint := c.incomplete(); complaint != "" {
		return rules.Checker{}, spec.Body.Errorf("the rule %s %s", spec.Rule.ID, complaint)
	}
	c.matcher = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.terms...) })
	c.cues = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.Cues()...) })
	return rules.Checker{File: c, Explain: c.Explain, Terms: c.Cues()}, nil
}

func (c *checker) add(spec rules.Spec, list rules.Node, m meaning) error {
	terms, err := spec.Pack.Terms(list)
	for _, term := range terms {
		c.terms, c.meanings = append(c.terms, term), append(c.meanings, m)
	}
	return err
}

func (c *checker) addTests(spec rules.Spec, forms []testForm) error {
	for i, test := range forms {
		if i == maxTests {
			return test.Self.Errorf("a rule may have at most %d tests", maxTests)
		}
		bit, first := tests(1)<<i, len(c.terms)
		name := meaning{subject: bit}
		if len(test.Equals) == 0 && !test.Constant.Given() {
			name = meaning{role: roleTest}
		}
		if err := c.add(spec, test.Name, name); err != nil {
			return err
		}
		if len(c.terms) == first {
			return test.Self.Errorf("the key %q is missing or empty", "name")
		}
		if err := c.add(spec, test.Constant, meaning{constant: bit}); err != nil {
			return err
		}
		for _, value := range test.Equals {
			c.values[value] |= bit
		}
		if i == 0 {
			c.test = c.terms[first]
			if len(test.Equals) > 0 {
				c.test += fmt.Sprintf(" is %q", test.Equals[0])
			}
		}
	}
	return nil
}

// incomplete says why the rule could never report what its keys promise, if so.
func (c *checker) incomplete() string {
	has := func(r role) bool { return len(c.named(r)) > 0 }
	switch aboutFlag := has(roleFrom | roleTo | roleFunction | roleTarget); {
	case has(roleCall) && !has(roleFunction):
		return `has "calls", which count only within "functions"; add those`
	case has(roleFrom) != has(roleTo):
		return `needs a name under both "from" and "to"`
	case !aboutFlag && !has(roleGuarded):
		return `guards nothing; give it "no-copy", "no-decision" or "needs-test"`
	case aboutFlag && !has(roleFlag):
		return `needs a "flag" for its "no-copy" or "no-decision"`
	case has(roleGuarded) && c.test == "":
		return `needs a "test" for its "needs-test"`
	}
	return ""
}

// named returns the terms that have any of the roles.
func (c *checker) named(r role) []string {
	var terms []string
	for i, m := range c.meanings {
		if m.role&r != 0 {
			terms = append(terms, c.terms[i])
		}
	}
	return terms
}

// Cues leaves out the common words: with no flag and no guarded name there is no finding.
func (c *checker) Cues() []string { return c.named(roleFlag | roleGuarded) }

var languages = []syntax.Language{syntax.Python, syntax.Go, syntax.JavaScript}

// Reads takes a file of no known language too, for its #! line.
func (*checker) Reads(path string) bool {
	language := syntax.ByPath(path)
	return language == syntax.Unknown || slices.Contains(languages, language)
}

func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	if !slices.Contains(languages, syntax.Detect(file)) {
		return nil
	}
	w := &walker{Source: syntax.Of(file), rule: c, file: file, closures: map[int]*syntax.Statement{}, reported: map[int]bool{}}
	if w.findCues() {
		w.findMeanings()
		w.function(&function{name: -1}, false, func() { w.block(w.Top().Body) })
	}
	return w.findings
}

// Explain lists the names that the rule looks for.
func (c *checker) Explain() string {
	var b strings.Builder
	for _, line := range []struct {
		role
		label string
	}{
		{roleFlag, "The flag"},
		{roleFrom, "Never copied from"},
		{roleTo, "Never copied to"},
		{roleFunction, "Decides nothing in functions named"},
		{roleCall, "Is not passed there to"},
		{roleTarget, "Never decides an assignment to"},
		{roleGuarded, "Used only behind the test"},
	} {
		if terms := c.named(line.role); len(terms) > 0 {
			fmt.Fprintf(&b, "- %s: `%s`\n", line.label, strings.Join(terms, "`, `"))
		}
	}
	if c.test != "" {
		fmt.Fprintf(&b, "- The test: %s\n", c.test)
	}
	return b.String()
}
