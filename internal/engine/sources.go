package engine

import (
	"context"
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Remade returns the ids of the rules that are made from a file which the run's change touches.
func (o *Outcome) Remade() []string {
	r := o.run
	var ids []string
	for _, source := range o.Config.Sources {
		runs := slices.ContainsFunc(o.Rules, func(rule *rules.Rule) bool { return rule.ID == source.Rule })
		if runs && r.Change != nil && tree.Contains(r.Change.Paths, source.Path) && r.covers(source.Path) {
			ids = append(ids, source.Rule)
		}
	}
	return ids
}

// checkRemade adds what the remade rules find in the rest of the root, since a
// change to a machine's source makes untouched copies of it stale.
func (o *Outcome) checkRemade(ctx context.Context) error {
	ids := o.Remade()
	if len(ids) == 0 {
		return nil
	}
	r := o.run
	request := Request{Tree: r.Tree, Roots: r.Roots}
	request.Paths = []string{o.Root.Folder}
	request.Only = func(rule *rules.Rule) bool { return slices.Contains(ids, rule.ID) }
	outcomes, err := Run(ctx, request)
	for _, whole := range outcomes {
		if whole.Root != o.Root {
			continue
		}
		isRemade := func(finding rules.Finding) bool { return slices.Contains(ids, finding.Rule) }
		o.Findings = slices.DeleteFunc(o.Findings, isRemade)
		for _, finding := range whole.Findings {
			if isRemade(finding) {
				o.Findings = append(o.Findings, finding)
			}
		}
		rules.Sort(o.Findings)
	}
	return err
}
