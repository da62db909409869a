package davincicheck

import (
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// An Audit narrows the pack's rules to one change, or requires that change to be
// complete whether it claims so or not.
type Audit struct {
	Change     string // the id of the change; empty for all
	Completion bool

	// GateNotPassed is set by the run if a judged gate record of some change is not PASS.
	GateNotPassed bool
}

// Apply makes a rule of this pack part of the audit, and reports whether it is one.
func (a *Audit) Apply(rule *rules.Rule) bool {
	c, ok := rule.Checker.Tree.(*checker)
	if ok {
		c.audit = a
	}
	return ok
}

// begin prepares a project for the audit, and notes how its last gate records stand.
func (a *Audit) begin(p *project) {
	if a.Change != "" && p.changeWithID(a.Change) == nil {
		p.addChange(a.Change) // Its folder is empty, so the tree does not show it.
	}
	// An audit needs every design, so they are parsed while it reads the documents.
	for _, name := range p.designs() {
		parse := p.penParser(name)
		go parse()
	}
	for _, c := range p.changesInScope() {
		for _, r := range c.history().judged {
			if r.Unreadable || r.Statuses.Worst() != gate.Pass {
				a.GateNotPassed = true
				return
			}
		}
	}
}
