// Package text is the kind of rule that forbids or requires what a regular expression
// matches, or holds the values that it picks to a list, a pattern, an order or a count.
package text

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// Kind returns the text kind, whose checker is a [rules.FileChecker].
func Kind() rules.Kind { return rules.Kind{Key: "text", Build: build} }

type checker struct {
	rule    *rules.Rule
	entries []*entry
}

// Cues is empty, since the checker has literals in their place.
func (*checker) Cues() []string { return nil }

func (c *checker) Reads(path string) bool {
	return slices.ContainsFunc(c.entries, func(e *entry) bool { return e.picker.Reads(path) })
}

func (c *checker) CheckFile(file *rules.File) []rules.Finding {
	var findings []rules.Finding
	faulted := false // a file that does not parse is reported once
	for _, e := range c.entries {
		if !e.picker.Reads(file.Path) {
			continue
		}
		picked := e.picker.Pick(file)
		switch {
		case picked.Fault == nil:
			findings = append(findings, e.judge(file, picked)...)
		case !faulted:
			findings = append(findings, *picked.Fault)
			faulted = true
		}
	}
	return findings
}

// literals returns those of which a file must hold one to have a finding, or nil if there are none.
func (c *checker) literals() []rules.Literal {
	var literals []rules.Literal
	for _, e := range c.entries {
		if !e.picker.IsPlain() || e.atLeast > 0 || e.picker.Expr.Literals() == nil {
			return nil
		}
		literals = append(literals, e.picker.Expr.Literals()...)
	}
	return literals
}

// headLines returns how many of a file's first lines decide about it, or 0 if all may.
func (c *checker) headLines() int {
	most := 0
	for _, e := range c.entries {
		if e.picker.HeadLines() == 0 {
			return 0
		}
		most = max(most, e.picker.HeadLines())
	}
	return most
}
