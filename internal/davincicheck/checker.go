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

func checks() map[string]func(*project) []rules.Finding {
	return map[string]func(*project) []rules.Finding{
		"screenshots":        eachChange((*change).screenshotsOutside),
		"pen-invalid":        (*project).invalidPens,
		"pen-unregistered":   (*project).unregisteredPens,
		"pen-missing":        (*project).missingPens,
		"gate-format":        eachRecord((*change).gateFormat),
		"gate-contradiction": eachRecord((*change).gateContradictions),
		"gate-blocked":       eachRecord((*change).gateBlocked),
		"screen-missing":     eachRecord((*change).missingScreens),
		"binding-unresolved": eachChange((*change).unresolvedBindings),
		"incomplete":         (*project).incomplete,
	}
}

type checker struct {
	layout  rules.TreeChecker
	message string
	check   func(*project) []rules.Finding
	audit   *Audit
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
	c := &checker{message: form.Message}
	if form.Layout.Given() {
		spec.Body = form.Layout
		placement, err := layout.Kind().Build(spec)
		if err != nil {
			return rules.Checker{}, err
		}
		c.layout = placement.Tree
	}
	if form.Check.Given() {
		known := checks()
		names := slices.Sorted(maps.Keys(known))
		i, err := form.Check.OneOf("check", names)
		if err != nil {
			return rules.Checker{}, err
		}
		c.check = known[names[i]]
	}
	return rules.Checker{Tree: c}, nil
}

func (c *checker) CheckTree(tree rules.Tree) []rules.Finding {
	var findings []rules.Finding
	for _, p := range rules.Derive(tree.Memo(), func() []*project { return findProjects(tree, c.audit) }) {
		if c.layout != nil {
			for _, finding := range c.layout.CheckTree(focused{tree, p.focus}) {
				finding.Message = c.message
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

// focused spares the layout kind the paths that lie in no project.
type focused struct {
	rules.Tree
	paths []string
}

func (f focused) Focus() []string { return f.paths }

func eachChange(check func(*change) []rules.Finding) func(*project) []rules.Finding {
	return func(p *project) []rules.Finding {
		var findings []rules.Finding
		for _, c := range p.judgedChanges() {
			findings = append(findings, check(c)...)
		}
		return findings
	}
}

func eachRecord(check func(*change, *record) []rules.Finding) func(*project) []rules.Finding {
	return eachChange(func(c *change) []rules.Finding {
		if r := c.record(); r != nil {
			return check(c, r)
		}
		return nil
	})
}
