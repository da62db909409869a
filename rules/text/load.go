package text

import (
	"regexp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/expr"
	"github.com/driftvet/driftvet/internal/pick"
	"github.com/driftvet/driftvet/rules"
)

// An entryForm is one entry of a rule as YAML gives it.
type entryForm struct {
	Node rules.Node `yaml:",self"`
	pick.Form

	Forbid  *rules.Word `yaml:"forbid"`
	Replace *rules.Word `yaml:"replace"`
	Require *rules.Word `yaml:"require"`

	OneOf    []string    `yaml:"one-of"`
	Pattern  *rules.Word `yaml:"pattern"`
	Sorted   bool        `yaml:"sorted"`
	Unique   bool        `yaml:"unique"`
	AtLeast  int         `yaml:"at-least"`
	AtMost   *int        `yaml:"at-most"`
	Optional bool        `yaml:"optional"`

	Note string `yaml:"note"`
}

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []entryForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{rule: spec.Rule}
	for _, form := range forms {
		e, err := form.load()
		if err != nil {
			return rules.Checker{}, err
		}
		c.entries = append(c.entries, e)
	}
	return rules.Checker{File: c, Account: c.account, Literals: c.literals(), HeadLines: c.headLines()}, nil
}

func (f entryForm) load() (*entry, error) {
	if err := f.refuseMisfits(); err != nil {
		return nil, err
	}
	e := &entry{
		forbids: f.Forbid != nil,
		replace: f.Replace,
		oneOf:   f.OneOf,
		sorted:  f.Sorted,
		unique:  f.Unique,
		atLeast: f.AtLeast,
		atMost:  f.AtMost,
		note:    strings.TrimSpace(f.Note),
	}
	e.optional = f.Optional || e.forbids || e.wantsNone()
	switch {
	case f.Forbid != nil:
		f.Match = f.Forbid
	case f.Require != nil:
		f.Match = f.Require
		e.atLeast = 1
	}
	var err error
	e.picker, err = f.Picker(f.Node)
	if err != nil {
		return nil, err
	}
	e.picker.WholeMatch = f.Forbid != nil || f.Require != nil
	if f.Require != nil {
		e.picker = e.picker.First()
	}
	if e.picker.WholeMatch && e.picker.Expr.MatchesAnywhere() {
		return nil, f.Match.Errorf("the expression %s matches even where there is no text, so every file has it",
			pick.Show(f.Match.Value))
	}
	if f.Pattern != nil {
		e.pattern, err = regexp.Compile(f.Pattern.Value)
		if err != nil {
			return nil, f.Pattern.Errorf("the pattern %s is not valid: %w", pick.Show(f.Pattern.Value), expr.Explain(err))
		}
	}
	return e, pick.CheckTemplate(f.Replace, e.picker.Expr)
}

// refuseMisfits refuses an entry that would check nothing, or less than it seems to.
func (f entryForm) refuseMisfits() error {
	expressions := slices.DeleteFunc([]*rules.Word{f.Forbid, f.Require, f.Match}, func(w *rules.Word) bool {
		return w == nil
	})
	hasDemand := f.OneOf != nil || f.Pattern != nil || f.Sorted || f.Unique || f.AtLeast > 0 || f.AtMost != nil
	isWholeDemand := f.Forbid != nil || f.Require != nil
	const demands = `"one-of", "pattern", "sorted", "unique", "at-least" or "at-most"`
	switch {
	case len(expressions) > 1:
		return f.Node.Errorf(`give only one of "forbid", "require" and "match"; make it two entries`)
	case len(expressions) == 0 && f.Key == nil:
		return f.Node.Errorf(`give "forbid", "require", "match" or "key"`)
	case isWholeDemand && (hasDemand || f.As != nil):
		return f.Node.Errorf(`"forbid" and "require" take no "as", %s; use "match" for those`, demands)
	case !isWholeDemand && !hasDemand && (f.Match != nil || f.Optional):
		return f.Node.Errorf(`this entry demands nothing; add %s, or use "forbid" or "require"`, demands)
	case f.Replace != nil && f.Forbid == nil:
		return f.Replace.Errorf(`"replace" needs "forbid" to go with it`)
	case f.Optional && f.Key == nil:
		return f.Node.Errorf(`"optional" needs "key" to go with it`)
	case f.AtLeast < 0 || (f.AtMost != nil && *f.AtMost < f.AtLeast):
		return f.Node.Errorf(`"at-least" must be 0 or more, and "at-most" no less than that`)
	case f.Pattern != nil && f.Pattern.Value == "":
		return f.Pattern.Errorf("the pattern is empty, so every value would match it")
	}
	return nil
}
