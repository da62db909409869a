package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/fix"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// mostRounds bounds the planning of fixes, since two rules may undo each other for ever.
const mostRounds = 10

// planFixes gives an outcome its plan. One fix may overlap another, or give cause
// for one, so it checks the files as the plan would leave them and mends those in
// turn, until a further run would change nothing.
func (w *workspace) planFixes(ctx context.Context, outcome *Outcome) error {
	outcome.Plan = outcome.newPlan(w.Fixes >= AllFixes)
	outcome.AfterFixes = outcome.Result
	if err := w.planRounds(ctx, outcome); err != nil {
		return err
	}
	outcome.Plan.KeepGoFormatted()
	return nil
}

func (o *Outcome) newPlan(unsafe bool) *fix.Plan {
	plan := fix.NewPlan(o.Base, unsafe)
	plan.StartFrom(o.unsaved)
	return plan
}

// PlanOf returns a plan with the fixes of just some of the outcome's findings.
func (o *Outcome) PlanOf(findings []rules.Finding) *fix.Plan {
	plan := o.newPlan(true)
	plan.Add(findings)
	plan.KeepGoFormatted()
	return plan
}

func (w *workspace) planRounds(ctx context.Context, outcome *Outcome) error {
	for round := 0; ; round++ {
		added := outcome.Plan.Add(outcome.AfterFixes.Findings)
		if len(added) == 0 {
			return nil
		}
		if round == mostRounds {
			return fmt.Errorf("nothing was fixed, as the rules undo each other: after %d rounds, %s still has a fix at %s:%d",
				round, added[0].Rule, added[0].Path, added[0].Start.Line)
		}
		for _, pack := range packsToName(outcome.Plan.Findings(), outcome.Rules) {
			outcome.namePack(pack)
		}
		// A rename does what its plan shows, so it goes on only for fixes that overlapped.
		if w.Fixes == Renames && len(added) == countFixes(outcome.AfterFixes.Findings) {
			return nil
		}
		edits, failure := outcome.Plan.Preview()
		if failure != nil {
			return nil // the plan reports that when it is printed or applied
		}
		if err := w.checkAfterFixes(ctx, outcome, edits); err != nil {
			return err
		}
	}
}

func countFixes(findings []rules.Finding) int {
	count := 0
	for i := range findings {
		if findings[i].Fix != nil {
			count++
		}
	}
	return count
}

// checkAfterFixes checks the files as the edits would leave them. If the edits
// take away the last sign of a pack that still has findings, it keeps that pack awake.
func (w *workspace) checkAfterFixes(ctx context.Context, outcome *Outcome, edits tree.Edits) error {
	for {
		named := len(outcome.PacksToName)
		selection := w.selection
		if named > 0 {
			selection = selection.WithNamedPacks(outcome.PacksToName)
		}
		after, err := w.check(ctx, selection, edits)
		if err != nil {
			return err
		}
		outcome.AfterFixes = after
		for _, pack := range after.Dormant {
			if !slices.Contains(outcome.Dormant, pack) {
				outcome.namePack(pack)
			}
		}
		if len(outcome.PacksToName) == named {
			return nil
		}
	}
}

func (o *Outcome) namePack(pack string) {
	if !slices.Contains(o.PacksToName, pack) {
		o.PacksToName = append(o.PacksToName, pack)
	}
}

// packsToName returns the packs that rename an identifier and have a rule under
// auto-when, which the rename could otherwise switch off.
func packsToName(mended []*rules.Finding, ran []*rules.Rule) []string {
	var packs []string
	for _, rule := range ran {
		pack := rule.Pack()
		renamedByPack := func(finding *rules.Finding) bool {
			return finding.Rename != nil && config.PatternNames(pack+"/*", finding.Rule)
		}
		if rule.AutoWhen != nil && !slices.Contains(packs, pack) && slices.ContainsFunc(mended, renamedByPack) {
			packs = append(packs, pack)
		}
	}
	return packs
}
