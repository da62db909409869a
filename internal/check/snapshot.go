package check

import (
	"context"
	"slices"

	"github.com/driftvet/driftvet/internal/compare"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/rules"
)

// A Request is the engine's, with what the steps after the engine need to know.
type Request struct {
	engine.Request
	// NoBaseline reports what the roots' baselines hold too.
	NoBaseline bool
	// Renaming says that identifiers are about to be renamed, so files outside the
	// run must be read for uses that would be left behind.
	Renaming bool
	// Rename says how far a rename goes.
	Rename rename.Options
}

// A Result is what is to be reported.
type Result struct {
	Findings []rules.Finding // sorted
	Rules    []*rules.Rule   // those that ran

	// RuleFiles are the absolute paths of the files that the rules were read from.
	RuleFiles []string

	Unread []engine.Unread
	Idle   []Idle
	// Gaps say what the rules could not be told of the past, or may have misread, a sentence each.
	Gaps []string
	// Dormant are the packs that would have had a finding, had there been a sign of their project.
	Dormant []string
	// NothingApplied says that whole roots were checked, and no rule had anything to judge in any.
	NothingApplied bool

	Files      int // how many were read
	Suppressed int
	Baselined  int
	NearMisses int // how many longer words hold a term of --retire
}

// Snapshot checks one snapshot, for a caller that has its own. It runs the
// engine, drops the findings that are not new, and decides which names can be
// renamed. The paths of the result are relative to the top of the snapshot.
func Snapshot(ctx context.Context, request Request) (*Result, error) {
	var baselines *compare.Baselines
	if !request.NoBaseline {
		baselines = compare.OpenBaselines(request.Roots)
		defer baselines.Close()
	}
	outcomes, err := engine.Run(ctx, request.Request)
	if err != nil {
		return nil, err
	}
	statuses, err := compare.Statuses(ctx, request.Request, outcomes, baselines)
	if err != nil {
		return nil, err
	}
	var results []*Result
	for i, outcome := range outcomes {
		root := newRootResult(outcome, statuses[i])
		root.Findings, root.Dormant, err = outcome.DropDormant(ctx, root.Findings)
		if err != nil {
			return nil, err
		}
		root.account()
		if err := root.decideRenames(ctx, request); err != nil {
			return nil, err
		}
		results = append(results, &root.Result)
	}
	return merge(results), nil
}

// A rootResult is the result for one root, while it is being made.
type rootResult struct {
	Result
	outcome *engine.Outcome
	// staying are findings that are not reported, and that a rename must not leave behind.
	staying []stayingFinding
}

type stayingFinding struct {
	rules.Finding
	why *rename.Stay
}

// newRootResult keeps the outcome's new findings. It takes over their memory, so the outcome is left with none.
func newRootResult(outcome *engine.Outcome, statuses []compare.Status) *rootResult {
	r := &rootResult{outcome: outcome, Result: Result{
		Findings:   outcome.Findings[:0],
		Rules:      outcome.Rules,
		RuleFiles:  outcome.Config.Files,
		Unread:     outcome.Unread,
		Gaps:       outcome.Gaps(),
		Files:      outcome.Files,
		Suppressed: len(outcome.Suppressed),
		NearMisses: outcome.NearMisses,
	}}
	for i := range outcome.Suppressed {
		r.leave(&outcome.Suppressed[i], suppressed)
	}
	for i, status := range statuses {
		finding := &outcome.Findings[i]
		switch status {
		case compare.New:
			r.Findings = r.Findings[:len(r.Findings)+1]
			if len(r.Findings) <= i { // A finding is large, and mostly all are new.
				r.Findings[len(r.Findings)-1] = *finding
			}
		case compare.Inherited:
			r.leave(finding, inherited)
		case compare.Baselined:
			r.Baselined++
			r.leave(finding, baselined)
		}
	}
	outcome.Findings = nil
	return r
}

// relocate passes every path of the result through move.
func (r *Result) relocate(move func(path string) string) {
	for i := range r.Findings {
		r.Findings[i].Relocate(move)
	}
	for i := range r.Unread {
		r.Unread[i].Path = move(r.Unread[i].Path)
	}
	for i := range r.Idle {
		r.Idle[i].Root = move(r.Idle[i].Root)
	}
}

// leave notes a finding that the run will not mend.
func (r *rootResult) leave(finding *rules.Finding, why *rename.Stay) {
	if finding.Rename != nil {
		r.staying = append(r.staying, stayingFinding{Finding: *finding, why: why})
	}
}

// merge returns one result for several, and takes over their findings.
func merge(results []*Result) *Result {
	if len(results) == 1 {
		return results[0]
	}
	all := &Result{NothingApplied: len(results) > 0}
	for _, result := range results {
		all.Findings = append(all.Findings, result.Findings...)
		for _, rule := range result.Rules {
			sameID := func(other *rules.Rule) bool { return other.ID == rule.ID }
			if !slices.ContainsFunc(all.Rules, sameID) {
				all.Rules = append(all.Rules, rule)
			}
		}
		all.RuleFiles = append(all.RuleFiles, result.RuleFiles...)
		all.Unread = append(all.Unread, result.Unread...)
		all.Idle = append(all.Idle, result.Idle...)
		all.Gaps = slices.Compact(append(all.Gaps, result.Gaps...))
		all.Dormant = append(all.Dormant, result.Dormant...)
		all.NothingApplied = all.NothingApplied && result.NothingApplied
		all.Files += result.Files
		all.Suppressed += result.Suppressed
		all.Baselined += result.Baselined
		all.NearMisses += result.NearMisses
	}
	rules.Sort(all.Findings)
	return all
}
