package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// This file deals with findings that rest on what another file shows. Their rule still
// judges one file at a time, and a file that has one is never cached as clean. The
// premise is looked for in all of the snapshot, so the scope of a run makes no difference.

// witnesses gives, for each premise that holds, the first place that shows it.
type witnesses map[string]string

// checkPremises drops the findings whose premise no file shows. It adds those
// that a change brings about in other files, by being the first to show a premise.
func (r *rootRun) checkPremises(ctx context.Context, caused *collection) error {
	for _, rule := range r.plan.rules {
		if rule.Checker.Witness == nil {
			continue
		}
		if err := r.checkPremisesOf(ctx, rule, caused); err != nil {
			return err
		}
	}
	return nil
}

func (r *rootRun) checkPremisesOf(ctx context.Context, rule *plannedRule, caused *collection) error {
	var changed []string
	if r.Change != nil {
		changed = r.filesFor(rule.Rule, r.view.Changed())
	}
	inChange, err := r.witnessesIn(ctx, rule.Rule, changed)
	if err != nil {
		return err
	}
	hasPremise := func(f rules.Finding) bool { return f.Premise != "" && f.Rule == rule.ID }
	anyHasPremise := func(list []rules.Finding) bool { return slices.ContainsFunc(list, hasPremise) }
	if len(inChange) == 0 && !slices.ContainsFunc(r.collected.lists, anyHasPremise) {
		return nil
	}

	isChanged := func(path string) bool { return tree.Contains(changed, path) }
	unchanged := slices.DeleteFunc(r.filesFor(rule.Rule, r.view.Under(".")), isChanged)
	shown, err := r.witnessesIn(ctx, rule.Rule, unchanged)
	if err != nil {
		return err
	}
	maps.DeleteFunc(inChange, func(premise, _ string) bool { return shown[premise] != "" })
	maps.Copy(shown, inChange)
	for i, list := range r.collected.lists {
		if anyHasPremise(list) {
			r.collected.lists[i] = shown.uphold(list)
		}
	}
	if len(inChange) == 0 {
		return nil
	}

	found, err := r.findIn(ctx, rule.Checker.File, unchanged)
	found = slices.DeleteFunc(found, func(f rules.Finding) bool { return inChange[f.Premise] == "" })
	for i := range found {
		found[i].Relocate(r.root.ToRoot)
	}
	r.collectInScope(rule, inChange.uphold(found), caused)
	return err
}

// uphold returns the findings that need no premise or have theirs shown. A [Memo] may
// share the list, so it is left as it is.
func (w witnesses) uphold(findings []rules.Finding) []rules.Finding {
	var upheld []rules.Finding
	for _, finding := range findings {
		if finding.Premise != "" {
			if w[finding.Premise] == "" {
				continue
			}
			finding.Message += " at " + w[finding.Premise]
		}
		upheld = append(upheld, finding)
	}
	return upheld
}

// Witnesses returns the premises that hold under the outcome's root, by the id of their rule.
func (o *Outcome) Witnesses(ctx context.Context) (map[string]map[string]string, error) {
	r := o.run
	byRule := map[string]map[string]string{}
	for _, rule := range o.Config.Rules {
		if rule.Checker.Witness == nil {
			continue
		}
		shown, err := r.witnessesIn(ctx, rule, r.filesFor(rule, r.view.Under(".")))
		if err != nil {
			return nil, err
		}
		byRule[rule.ID] = shown
	}
	return byRule, nil
}

// filesFor returns those of some paths below the root that a rule may look at, as paths from the top.
func (r *rootRun) filesFor(rule *rules.Rule, paths []string) []string {
	var files []string
	for _, path := range paths {
		if rule.Applies(path) && !r.view.Excluded(path) && !r.config.Owns(path) {
			files = append(files, r.root.ToTop(path))
		}
	}
	return files
}

func (r *rootRun) witnessesIn(ctx context.Context, rule *rules.Rule, files []string) (witnesses, error) {
	marks, err := r.findIn(ctx, rule.Checker.Witness, files)
	shown := witnesses{}
	for _, mark := range slices.Backward(marks) {
		shown[mark.Premise] = fmt.Sprintf("%s:%d", r.root.ToRoot(mark.Path), mark.Start.Line)
	}
	return shown, err
}

// findIn runs a checker on some files, apart from the run's own search.
func (r *rootRun) findIn(ctx context.Context, checker rules.FileChecker, files []string) ([]rules.Finding, error) {
	if len(files) == 0 {
		return nil, nil
	}
	r.Observer.Progress.Total.Add(int64(len(files)))
	always := func(_, _ string) bool { return true }
	search := newPlan([]*rules.Rule{{Checker: rules.Checker{File: checker}}})
	parts, err := r.forEachFile(ctx, search, files, func(w *worker, into *collection) {
		// A file that cannot be read shows nothing, and is reported by any run that takes it in.
		_ = r.surveyFile(w, always, into)
	})
	var found collection
	found.merge(parts...)
	return found.findings(), err
}
