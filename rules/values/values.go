// Package values is the kind of rule that keeps a name to a closed set of strings.
package values

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the kind "values"; see docs/values.md.
func Kind() rules.Kind { return rules.Kind{Key: "values", Build: build} }

// A Checker is the [rules.FileChecker] of a values rule.
type Checker struct {
	sets    []set
	names   []string // one for each set
	matcher func() *phrase.Set
}

// A set is the values that a name may hold.
type set struct {
	name    string
	allow   []string
	renamed []renamedValue
	note    string
	// ofFlag says that the name is a boolean that is named after one of the values.
	ofFlag bool
}

type renamedValue struct{ old, now string }

// A form is one entry of a rule as its YAML gives it.
type form struct {
	Name    rules.Node    `yaml:"name,required"`
	Allow   []string      `yaml:"allow,required"`
	Renamed []rules.Entry `yaml:"renamed"`
	Flags   rules.Node    `yaml:"flags"`
	Note    string        `yaml:"note"`
}

func (f form) set() (set, error) {
	if len(f.Allow) == 0 {
		return set{}, f.Name.Errorf("this name is allowed no value; list some under \"allow\"")
	}
	var renamed []renamedValue
	for _, entry := range f.Renamed {
		value := renamedValue{old: entry.Key.Value}
		if err := entry.Value.Decode(&value.now); err != nil {
			return set{}, err
		}
		if slices.Contains(f.Allow, value.old) {
			return set{}, entry.Key.Errorf("the value %q is both allowed and renamed", value.old)
		}
		if !slices.Contains(f.Allow, value.now) {
			return set{}, entry.Key.Errorf("%s", suggest.Unknown("allowed value", value.now, f.Allow))
		}
		renamed = append(renamed, value)
	}
	return set{allow: f.Allow, renamed: renamed, note: strings.TrimSpace(f.Note)}, nil
}

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []form
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &Checker{}
	for _, written := range forms {
		allowed, err := written.set()
		if err != nil {
			return rules.Checker{}, err
		}
		names, err := spec.Pack.Terms(written.Name)
		if err != nil {
			return rules.Checker{}, err
		}
		for _, name := range names {
			allowed.name = name
			c.names = append(c.names, name)
			c.sets = append(c.sets, allowed)
		}
		flags, err := spec.Pack.Terms(written.Flags)
		if err != nil {
			return rules.Checker{}, err
		}
		allowed.ofFlag = true
		for _, flag := range flags {
			c.names = append(c.names, flag)
			c.sets = append(c.sets, allowed)
		}
	}
	if len(c.names) == 0 {
		return rules.Checker{}, spec.Body.Errorf("the rule %s has no name to check", spec.Rule.ID)
	}
	c.matcher = sync.OnceValue(func() *phrase.Set { return phrase.Of(c.names...) })
	return rules.Checker{
		File:    c,
		Terms:   c.names,
		Typed:   true,
		Seeks:   "use of its names",
		Explain: c.Explain,
	}, nil
}

// Cues returns the names.
func (c *Checker) Cues() []string { return c.names }

// Reads leaves out prose; any other file may name its language in a #! line.
func (*Checker) Reads(path string) bool { return !syntax.ByPath(path).IsProse() }

// A Verdict says what is wrong with a value, and what it is now called if that is known.
type Verdict struct{ Message, Replacement string }

// Judge reports whether an identifier or key ends in one of the rule's names,
// and the value is one that it may not hold.
func (c *Checker) Judge(name, value string) (verdict Verdict, stale bool) {
	for _, m := range c.matcher().Find([]byte(name)) {
		if m.End == len(name) && !c.sets[m.Term].ofFlag {
			return c.sets[m.Term].verdict(name, value)
		}
	}
	return Verdict{}, false
}

func (s set) verdict(name, value string) (v Verdict, stale bool) {
	if value == "" || slices.Contains(s.allow, value) {
		return v, false
	}
	v.Replacement = s.replacement(value)
	if v.Replacement == "" && s.describes(name, value) {
		return v, false
	}
	use := "one of " + quote.List(s.allow)
	if v.Replacement != "" {
		use = quote.Text(v.Replacement)
	} else if len(s.allow) == 1 {
		use = quote.Text(s.allow[0])
	}
	if s.ofFlag {
		name = s.name
	}
	v.Message = fmt.Sprintf("%s is not a value of %s; use %s, and migrate the saved values",
		quote.Text(value), quote.Text(name), use)
	if s.note != "" {
		v.Message += "; " + s.note
	}
	return v, true
}

// replacement returns what a stale value is now called, or "".
// It also knows one that is off only by letter case or spacing.
func (s set) replacement(value string) string {
	for _, renamed := range s.renamed {
		if renamed.old == value {
			return renamed.now
		}
	}
	value = strings.TrimSpace(value)
	for _, allowed := range s.allow {
		if strings.EqualFold(allowed, value) {
			return allowed
		}
	}
	for _, renamed := range s.renamed {
		if strings.EqualFold(renamed.old, value) {
			return renamed.now
		}
	}
	return ""
}

// Explain lists the sets.
func (c *Checker) Explain() string {
	var b strings.Builder
	for i, s := range c.sets {
		if s.ofFlag {
			fmt.Fprintf(&b, "- `%s` is not set from a comparison with an old value\n", c.names[i])
			continue
		}
		fmt.Fprintf(&b, "- `%s` may be `%s`", c.names[i], strings.Join(s.allow, "`, `"))
		for _, renamed := range s.renamed {
			fmt.Fprintf(&b, "; `%s` is now `%s`", renamed.old, renamed.now)
		}
		b.WriteString("\n")
	}
	return b.String()
}
