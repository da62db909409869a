// Package change is the kind of rule that says how files may change: which are
// frozen, which may only grow, and which must change together.
package change

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/driftvet/driftvet/internal/subject"
	"github.com/driftvet/driftvet/rules"
)

// Kind returns the change kind, whose checker is a [rules.TreeChecker].
func Kind() rules.Kind { return rules.Kind{Key: "change", Build: build} }

// A demand is what an entry asks of its files. It is spelled as the entry's key.
type demand string

const (
	frozen     demand = "frozen"
	appendOnly demand = "append-only"
	together   demand = "if"
	forbid     demand = "forbid"
)

type checker struct {
	rule    *rules.Rule
	entries []*entry
}

type entry struct {
	subject.Entry
	demand

	from, to *regexp.Regexp // if from is not nil, only the parts between them are frozen

	// These narrow the changes that "if" and "forbid" are about. Each may be nil.
	only  []action
	match *regexp.Regexp

	also *rules.Patterns
}

func (c *checker) CheckTree(root rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, e := range c.entries {
		findings = append(findings, e.check(root, c.rule)...)
	}
	return findings
}

func (e *entry) check(root rules.Tree, rule *rules.Rule) []rules.Finding {
	if root.Changed() == nil {
		return nil
	}
	var findings []rules.Finding
	for _, path := range e.Focus(root) {
		if !e.Globs.Match(path) || !rule.Applies(path) {
			continue
		}
		revision := revisionOf(root, path)
		if revision == nil {
			continue
		}
		if finding, ok := e.judge(revision); ok {
			findings = append(findings, finding)
		}
	}
	if e.demand == together && len(findings) > 0 && e.companionChanged(root) {
		return nil
	}
	return findings
}

func (e *entry) judge(r *revision) (rules.Finding, bool) {
	switch e.demand {
	case frozen:
		if e.from != nil {
			return e.judgeParts(r)
		}
		return e.judgeFrozen(r)
	case appendOnly:
		return e.judgeAppendOnly(r)
	}
	return e.judgeAction(r)
}

// judgeAction reports a change that "if" or "forbid" is about.
func (e *entry) judgeAction(r *revision) (rules.Finding, bool) {
	if e.only != nil && !slices.Contains(e.only, r.action) {
		return rules.Finding{}, false
	}
	what := "this file was " + string(r.action)
	line := noLine
	if e.match != nil {
		var changed bool
		line, changed = r.changedLineThatMatches(e.match)
		if !changed {
			return rules.Finding{}, false
		}
		what = fmt.Sprintf("a line that matches %s was added, edited or deleted", e.match)
	}
	if e.demand == forbid {
		return r.finding(line, e.Message(what+", which is not allowed here", "undo that")), true
	}
	problem := fmt.Sprintf("%s, and %s did not change", what, e.also)
	return r.finding(line, e.Message(problem, "change them together")), true
}

// companionChanged looks at the whole change, since the companion may be excluded or outside the run.
func (e *entry) companionChanged(root rules.Tree) bool {
	// In a merge, what the other side brings counts too: the two may have come together there.
	first := root.Before()[0]
	return slices.ContainsFunc(root.Changed(), func(path string) bool {
		return e.also.Match(path) && !versionIn(root, path).equals(versionIn(first, path))
	})
}

// freezes reports whether a fix that rewrote or moved a file could break the rule.
func (c *checker) freezes(path string) bool {
	return slices.ContainsFunc(c.entries, func(e *entry) bool {
		forbidsEdits := e.demand == forbid && e.match == nil && (e.only == nil || slices.Contains(e.only, edited))
		return (e.demand == frozen || e.demand == appendOnly || forbidsEdits) && e.Globs.Match(path)
	})
}

// account counts the files that the entries watch, and names each entry that watches none.
func (c *checker) account(root rules.Tree) rules.Account {
	var account rules.Account
	watched := map[string]bool{}
	for _, e := range c.entries {
		var files []string
		for _, path := range e.Focus(root) {
			if e.Globs.Match(path) && c.rule.Applies(path) {
				watched[path] = true
				files = append(files, path)
			}
		}
		hasPart := func(path string) bool { return len(e.partsOf(versionIn(root, path).lines())) > 0 }
		switch {
		case e.demand == forbid: // It may be about files that must never come.
		case len(files) == 0:
			account.Idle = append(account.Idle, e.String()+" matches no file")
		case e.from != nil && !slices.ContainsFunc(files, hasPart):
			account.Idle = append(account.Idle, fmt.Sprintf("%s has no line that matches %s", e, e.from))
		}
	}
	account.Files = len(watched)
	return account
}
