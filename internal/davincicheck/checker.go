// Package davincicheck runs the rules of the da-vinci pack. It finds the projects
// in a tree, reads their registries, designs and gate records once for all rules,
// and reports where these disagree.
package davincicheck

import (
	"maps"
	"slices"

	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/layout"
)

// A projectCheck is the part of a rule that is written in Go.
type projectCheck func(*project) []rules.Finding

// checksByName returns what a rule of the pack may give as its "check".
func checksByName() map[string]projectCheck {
	return map[string]projectCheck{
		"screenshots":         eachChange((*change).exportsOutside),
		"pen-invalid":         (*project).invalidPens,
		"pen-unregistered":    (*project).unregisteredPens,
		"pen-missing":         (*project).missingPens,
		"gate-format":         eachRecord((*change).gateFormat),
		"gate-contradiction":  eachRecord((*change).gateContradictions),
		"gate-blocked":        eachChange((*change).gateBlocked),
		"screen-missing":      eachRecord((*change).missingScreens),
		"binding-unresolved":  eachChange((*change).unresolvedBindings),
		"document-unreadable": (*project).unreadableDocuments,
		"incomplete":          (*project).incomplete,
	}
}

// A checker runs one rule: its layout, its check, or both.
type checker struct {
	layout        rules.TreeChecker
	layoutMessage string // replaces the message of each finding of the layout
	check         projectCheck
	audit         *Audit // nil outside `driftvet audit`
}

// Build makes the checker of one rule of the pack.
func Build(spec rules.Spec) (rules.Checker, error) {
	var form struct {
		Layout  rules.Node `yaml:"layout"`
		Message string     `yaml:"message"`
		Check   rules.Node `yaml:"check"`
	}
	if err := spec.Body.Decode(&form); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{layoutMessage: form.Message}
	if form.Layout.Given() {
		spec.Body = form.Layout
		placement, err := layout.Kind().Build(spec)
		if err != nil {
			return rules.Checker{}, err
		}
		c.layout = placement.Tree
	}
	if form.Check.Given() {
		checks := checksByName()
		names := append(slices.Sorted(maps.Keys(checks)), rewritten)
		i, err := form.Check.OneOf("check", names)
		if err != nil {
			return rules.Checker{}, err
		}
		if names[i] == rewritten {
			return rules.Checker{Tree: rewriteChecker{}, Account: c.account, JudgesChange: true}, nil
		}
		c.check = checks[names[i]]
	}
	return rules.Checker{Tree: c, Account: c.account}, nil
}

func (c *checker) projectsIn(tree rules.Tree) []*project {
	return rules.Derive(tree.Memo(), func() []*project { return findProjects(tree, c.audit) })
}

func (c *checker) account(tree rules.Tree) rules.Account {
	projects := c.projectsIn(tree)
	if len(projects) == 0 {
		return rules.Account{Idle: []string{"there is no .da-vinci folder"}}
	}
	var account rules.Account
	for _, p := range projects {
		account.Files += len(p.focus)
	}
	return account
}

func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, p := range c.projectsIn(tree) {
		if c.layout != nil {
			for _, finding := range c.layout.CheckTree(narrowedTree{Tree: tree, focus: p.focus}) {
				finding.Message = c.layoutMessage
				p.offerMove(&finding)
				findings = append(findings, finding)
			}
		}
		if c.check != nil {
			findings = append(findings, c.check(p)...)
		}
	}
	return findings
}

// A narrowedTree is a tree with a smaller focus. It saves the layout kind from
// matching its patterns against all the paths that lie in no project.
type narrowedTree struct {
	rules.Tree
	focus []string
}

func (t narrowedTree) Focus() []string { return t.focus }

// eachChange runs a check on every change that is in scope.
func eachChange(check func(*change) []rules.Finding) projectCheck {
	return func(p *project) []rules.Finding {
		var findings []rules.Finding
		for _, c := range p.changesInScope() {
			findings = append(findings, check(c)...)
		}
		return findings
	}
}

// eachRecord runs a check on the judged gate records of every change.
func eachRecord(check func(*change, *record) []rules.Finding) projectCheck {
	return eachChange(func(c *change) []rules.Finding {
		var findings []rules.Finding
		for _, r := range c.history().judged {
			findings = append(findings, check(c, r)...)
		}
		return findings
	})
}
