// Package agree is the kind of rule that holds files to each other: each value of one
// side is among those of another, or all values are the same.
package agree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the agree kind, whose checker is a [rules.TreeChecker].
func Kind() rules.Kind { return rules.Kind{Key: "agree", Build: build} }

// An entryForm is one entry of a rule as YAML gives it.
type entryForm struct {
	Node    rules.Node   `yaml:",self"`
	Each    []sourceForm `yaml:"each"`
	Among   []sourceForm `yaml:"among"`
	Same    []sourceForm `yaml:"same"`
	AnyCase bool         `yaml:"any-case"`
	Note    string       `yaml:"note"`
}

// An entry has either each and among, or same.
type entry struct {
	each, among, same side
	anyCase           bool
	note              string
}

type checker struct{ entries []*entry }

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []entryForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{}
	for _, form := range forms {
		isInclusion := len(form.Each) > 0 && len(form.Among) > 0 && form.Same == nil
		isEquality := len(form.Same) > 0 && form.Each == nil && form.Among == nil
		if !isInclusion && !isEquality {
			return rules.Checker{}, form.Node.Errorf(`give either "each" with "among", or "same"`)
		}
		each, eachErr := loadSide(form.Each)
		among, amongErr := loadSide(form.Among)
		same, sameErr := loadSide(form.Same)
		if err := cmp.Or(eachErr, amongErr, sameErr); err != nil {
			return rules.Checker{}, err
		}
		note := strings.TrimSpace(form.Note)
		c.entries = append(c.entries, &entry{each: each, among: among, same: same, anyCase: form.AnyCase, note: note})
	}
	return rules.Checker{Tree: c, Account: c.account}, nil
}

func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, e := range c.entries {
		if e.same != nil {
			findings = append(findings, e.checkSame(tree)...)
		} else {
			findings = append(findings, e.checkAmong(tree)...)
		}
	}
	return findings
}

// compared returns what stands for a value when it is held against another.
func (e *entry) compared(v value) string {
	if e.anyCase {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("-_ ", r) {
				return -1
			}
			return unicode.ToLower(r)
		}, v.text)
	}
	return v.text
}

func (e *entry) checkAmong(tree rules.Tree) []rules.Finding {
	// While the other side stays as it is, no file outside the run can gain a finding.
	amongIsTouched := e.among.isTouched(tree)
	each := e.each.read(tree, amongIsTouched)
	if len(each.values) == 0 && !amongIsTouched {
		return each.faults
	}
	among := e.among.read(tree, true)
	findings := slices.Concat(each.faults, among.faults)
	if len(among.faults) > 0 {
		if amongIsTouched {
			return findings
		}
		return append(findings, unjudged(each.values, among.faults[0].Path)...)
	}
	known := make(map[string]bool, len(among.values))
	for _, v := range among.values {
		known[e.compared(v)] = true
	}
	lack := " is not " + e.among.String() + "; "
	for _, v := range each.values {
		if known[e.compared(v)] {
			continue
		}
		message := quote.Text(v.text) + lack + cmp.Or(e.note, "add it there, or correct it here")
		if v.inPath {
			message = "the name " + quote.Text(v.text) + lack + cmp.Or(e.note, "add it there, or rename the file")
		}
		findings = append(findings, v.finding(tree, message))
	}
	return findings
}

// unjudged says, once for each file, that its values could not be held against a file that does
// not parse. The finding on that file may be old or outside the run, and these values must not pass for that.
func unjudged(values []value, other string) []rules.Finding {
	var findings []rules.Finding
	for i, v := range values {
		if v.path != other && (i == 0 || values[i-1].path != v.path) {
			findings = append(findings, rules.OnFile(v.path, "its values cannot be checked until "+other+" is mended"))
		}
	}
	return findings
}

func (e *entry) checkSame(tree rules.Tree) []rules.Finding {
	if !e.same.isTouched(tree) {
		return nil
	}
	all := e.same.read(tree, true)
	counts := map[string]int{}
	for _, v := range all.values {
		counts[e.compared(v)]++
	}
	// Of values that are equally common, the first is taken to be right.
	var commonest value
	most := 0
	for _, v := range all.values {
		if counts[e.compared(v)] > most {
			commonest = v
			most = counts[e.compared(v)]
		}
	}
	where := commonest.path
	if most > 0 && !commonest.inPath {
		where += fmt.Sprintf(":%d", commonest.finding(tree, "").Start.Line)
	}
	if most > 1 {
		where += fmt.Sprintf(" and %d more", most-1)
	}
	advice := cmp.Or(e.note, "make them the same")
	ending := fmt.Sprintf(" differs from %s in %s; %s", quote.Text(commonest.text), where, advice)
	findings := slices.Concat(all.faults, all.absent)
	for _, v := range all.values {
		if e.compared(v) != e.compared(commonest) {
			findings = append(findings, v.finding(tree, quote.Text(v.text)+ending))
		}
	}
	return findings
}

func (c *checker) account(tree rules.Tree) rules.Account {
	var account rules.Account
	var judged []string
	for _, e := range c.entries {
		for _, s := range slices.Concat(e.each, e.among, e.same) {
			files := s.allFiles(tree)
			judged = append(judged, files...)
			cause := s.idleCause(tree, files)
			if cause != "" && !slices.Contains(account.Idle, cause) {
				account.Idle = append(account.Idle, cause)
			}
		}
	}
	slices.Sort(judged)
	account.Files = len(slices.Compact(judged))
	return account
}
