package davincicheck

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// An Audit narrows the pack's rules to one change, or holds that change to
// completion whether it claims it or not.
type Audit struct {
	Change     string // empty for all
	Completion bool

	// Unsettled is set by the run if the last gate record of some change is not PASS.
	Unsettled bool
}

// Apply makes a rule of this pack part of the audit, and reports whether it is one.
func (a *Audit) Apply(rule *rules.Rule) bool {
	c, ok := rule.Checker.Tree.(*checker)
	if ok {
		c.audit = a
	}
	return ok
}

func (a *Audit) note(p *project) {
	a.Unsettled = a.Unsettled || slices.ContainsFunc(p.judgedChanges(), func(c *change) bool {
		r := c.record()
		return r != nil && (r.Unreadable || r.Statuses.Worst() != gate.Pass)
	})
}
