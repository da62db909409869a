package check

import (
	"cmp"
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// spareFrozen takes the fix from each finding whose fix would edit or move a file that
// a rule freezes. Where a program depends on the name there, it stays everywhere.
func (r *rootResult) spareFrozen() {
	freezes := func(rule *rules.Rule) bool { return rule.Checker.Frozen != nil }
	if !slices.ContainsFunc(r.outcome.Config.Rules, freezes) {
		return
	}
	bindingRoles := []rules.Role{rules.AsCode, rules.AsKey, rules.AsFileName}
	for i := range r.Findings {
		finding := &r.Findings[i]
		if finding.Fix == nil {
			continue
		}
		reason := r.whyFrozen(finding.Fix)
		if reason == "" {
			continue
		}
		finding.Fix = nil
		finding.Message += "; no fix, as " + reason
		if finding.Rename != nil && slices.Contains(bindingRoles, finding.Rename.Role) {
			blocked := *finding.Rename
			blocked.Obstacle = cmp.Or(blocked.Obstacle, reason)
			finding.Rename = &blocked
		}
	}
}

// whyFrozen names a frozen file that a fix touches, or returns "".
func (r *rootResult) whyFrozen(fix *rules.Fix) string {
	var paths []string
	for _, edit := range fix.Edits {
		paths = append(paths, edit.Path)
	}
	for _, move := range fix.Moves {
		paths = append(paths, move.From)
	}
	for _, path := range slices.Compact(paths) {
		path = r.outcome.Root.ToRoot(path)
		rule := r.outcome.Config.FrozenBy(path)
		if rule != "" {
			return rule + " freezes " + path
		}
	}
	return ""
}
