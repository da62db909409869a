// Package guard is the kind of rule that says what may decide a behaviour: a
// flag that must not, and a test that must.
//
// It follows each function's statements in order and keeps a few facts about
// every local, so it sees through a boolean that is set in one place and tested
// in another. It follows a call only to a function of the same file.
package guard

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the kind "guard"; see docs/guard.md.
func Kind() rules.Kind { return rules.Kind{Key: "guard", Build: build} }

// A form is a rule as its YAML gives it.
type form struct {
	Flag  rules.Node `yaml:"flag"`
	Test  []testForm `yaml:"test"`
	Rival *struct {
		Equals   []string   `yaml:"equals"`
		Constant rules.Node `yaml:"constant"`
	} `yaml:"rival"`
	NoCopy *struct {
		From rules.Node `yaml:"from,required"`
		To   rules.Node `yaml:"to,required"`
	} `yaml:"no-copy"`
	NoDecision *struct {
		Functions   rules.Node `yaml:"functions"`
		Calls       rules.Node `yaml:"calls"`
		Controls    rules.Node `yaml:"controls"`
		Assignments rules.Node `yaml:"assignments"`
		Choices     rules.Node `yaml:"choices"`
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
	roleControl       // ...nor the arguments of such a call on it, in any function
	roleChoice        // ...nor which constant it gets
	roleRival         // it stands for a value that must not pass
	roleGuarded       // every use of it needs the test
)

// tests is a set of the rule's comparisons, one bit each.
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
	members  map[string]tests // the same, by the value's words; see squeezed
	rivals   map[string]bool  // the values that must not pass, by their words
	rival    string           // the first of them, in words
	test     string           // the first test, in words
	advice   string

	matcher, cues func() *phrase.Set
}

func build(spec rules.Spec) (rules.Checker, error) {
	var written form
	if err := spec.Body.Decode(&written); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{
		values:  map[string]tests{},
		members: map[string]tests{},
		rivals:  map[string]bool{},
		advice:  strings.TrimSpace(written.Advice),
	}
	err := cmp.Or(
		c.add(spec, written.Flag, meaning{role: roleFlag}),
		c.add(spec, written.NeedsTest, meaning{role: roleGuarded}),
		c.addTests(spec, written.Test),
	)
	if written.NoCopy != nil {
		err = cmp.Or(
			err,
			c.add(spec, written.NoCopy.From, meaning{role: roleFrom}),
			c.add(spec, written.NoCopy.To, meaning{role: roleTo}),
		)
	}
	if written.NoDecision != nil {
		err = cmp.Or(
			err,
			c.add(spec, written.NoDecision.Functions, meaning{role: roleFunction}),
			c.add(spec, written.NoDecision.Calls, meaning{role: roleCall}),
			c.add(spec, written.NoDecision.Assignments, meaning{role: roleTarget}),
			c.add(spec, written.NoDecision.Controls, meaning{role: roleControl}),
			c.add(spec, written.NoDecision.Choices, meaning{role: roleChoice}),
		)
	}
	if written.Rival != nil {
		if len(written.Rival.Equals) == 0 {
			return rules.Checker{}, spec.Body.Errorf(`the "rival" of the rule %s needs "equals"`, spec.Rule.ID)
		}
		c.rival = strconv.Quote(written.Rival.Equals[0])
		for _, value := range written.Rival.Equals {
			c.rivals[squeezed(value)] = true
		}
		err = cmp.Or(err, c.add(spec, written.Rival.Constant, meaning{role: roleRival}))
	}
	if err != nil {
		return rules.Checker{}, err
	}
	complaint := c.incomplete()
	if complaint != "" {
		return rules.Checker{}, spec.Body.Errorf("the rule %s %s", spec.Rule.ID, complaint)
	}
	c.matcher = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.terms...) })
	c.cues = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.Cues()...) })
	return rules.Checker{File: c, Explain: c.Explain, Terms: c.Cues()}, nil
}

func (c *checker) add(spec rules.Spec, list rules.Node, m meaning) error {
	terms, err := spec.Pack.Terms(list)
	for _, term := range terms {
		c.terms = append(c.terms, term)
		c.meanings = append(c.meanings, m)
	}
	return err
}

func (c *checker) addTests(spec rules.Spec, forms []testForm) error {
	for i, test := range forms {
		if i == maxTests {
			return test.Self.Errorf("a rule may have at most %d tests", maxTests)
		}
		bit := tests(1) << i
		first := len(c.terms)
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
			c.members[squeezed(value)] |= bit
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
	has := func(r role) bool { return len(c.termsWith(r)) > 0 }
	decisions := has(roleFunction | roleTarget | roleControl)
	aboutFlag := has(roleFrom|roleTo|roleChoice) || (decisions && c.rival == "")
	switch {
	case has(roleCall) && !has(roleFunction|roleControl):
		return `has "calls", which count only within "functions" or on "controls"; add those`
	case has(roleControl) && !has(roleCall):
		return `needs "calls" for its "controls"`
	case c.rival != "" && (!decisions || len(c.values) == 0):
		return `needs "no-decision", and a "test" with "equals", for its "rival"`
	case has(roleFrom) != has(roleTo):
		return `needs a name under both "from" and "to"`
	case !aboutFlag && !decisions && !has(roleGuarded):
		return `guards nothing; give it "no-copy", "no-decision" or "needs-test"`
	case aboutFlag && !has(roleFlag):
		return `needs a "flag" for its "no-copy" or "no-decision"`
	case has(roleGuarded) && c.test == "":
		return `needs a "test" for its "needs-test"`
	}
	return ""
}

// termsWith returns the terms that have any of the roles.
func (c *checker) termsWith(r role) []string {
	var terms []string
	for i, m := range c.meanings {
		if m.role&r != 0 {
			terms = append(terms, c.terms[i])
		}
	}
	return terms
}

// Cues leaves out the common words: a finding needs the flag, a guarded name, or a
// comparison that lets the rival pass.
func (c *checker) Cues() []string {
	cues := c.termsWith(roleFlag | roleGuarded)
	for i, m := range c.meanings {
		if c.rival != "" && m.subject != 0 {
			cues = append(cues, c.terms[i])
		}
	}
	return cues
}

// Reads takes a file of no known language too, for its #! line.
func (*checker) Reads(path string) bool {
	language := syntax.ByPath(path)
	return language == syntax.Unknown || language.ShowsFlow()
}

// CheckFile walks the statements of a file that holds a cue.
func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	if !syntax.Detect(file).ShowsFlow() {
		return nil
	}
	cues := c.findCues(file)
	if len(cues) == 0 {
		return nil
	}
	outside := &function{}
	w := &walker{
		rule:     c,
		file:     file,
		cues:     cues,
		reported: map[int]bool{},
		state:    state{function: outside},
		scope:    scope{locals: map[string]fact{}, end: len(file.Text)},
	}
	for statements := range syntax.Statements(file) {
		w.definitions = &definitions{statements: statements}
		w.findMentions(statements)
		w.block(statements)
	}
	w.reportDecision(outside)
	return w.findings
}

// Explain lists the names that the rule looks for.
func (c *checker) Explain() string {
	var b strings.Builder
	for _, line := range []struct {
		role
		label string
	}{
		{role: roleFlag, label: "The flag"},
		{role: roleFrom, label: "Never copied from"},
		{role: roleTo, label: "Never copied to"},
		{role: roleFunction, label: "Decides nothing in functions named"},
		{role: roleCall, label: "Is not passed there to"},
		{role: roleTarget, label: "Never decides an assignment to"},
		{role: roleControl, label: "Nor in any function, to such a call on"},
		{role: roleChoice, label: "Never picks a constant for"},
		{role: roleGuarded, label: "Used only behind the test"},
	} {
		terms := c.termsWith(line.role)
		if len(terms) > 0 {
			fmt.Fprintf(&b, "- %s: `%s`\n", line.label, strings.Join(terms, "`, `"))
		}
	}
	if c.test != "" {
		fmt.Fprintf(&b, "- The test: %s\n", c.test)
	}
	if c.rival != "" {
		fmt.Fprintf(&b, "- The value that must not pass: %s\n", c.rival)
	}
	return b.String()
}
