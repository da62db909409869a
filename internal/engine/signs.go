package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// DropDormant returns the findings without those of the packs that were not named
// and have no sign under the root, in the same memory. It also returns the names
// of those packs.
//
// Looking for a sign may mean reading every file, so it is a step of its own, for
// the findings that would otherwise be reported.
func (o *Outcome) DropDormant(
	ctx context.Context, findings []rules.Finding,
) (kept []rules.Finding, packs []string, err error) {
	for _, pack := range o.Config.Dormant {
		needsSign := func(finding rules.Finding) bool {
			return config.PatternNames(pack.Name+"/*", finding.Rule) && pack.Signs.AreNeededFor(&finding)
		}
		if !slices.ContainsFunc(findings, needsSign) {
			continue
		}
		awake, err := o.HasSign(ctx, pack)
		if err != nil {
			return nil, nil, err
		}
		if !awake {
			findings = slices.DeleteFunc(findings, needsSign)
			packs = append(packs, pack.Name)
		}
	}
	return findings, packs, nil
}

// HasSign reports whether some file under the root that is not excluded is a sign of a pack.
func (o *Outcome) HasSign(ctx context.Context, pack *config.DormantPack) (bool, error) {
	r := o.run
	if r.judged[pack.Probe.ID] > 0 {
		return true, nil
	}
	probed := r.plan.rule(pack.Probe.ID) != nil
	var unsearched []string
	for _, path := range r.view.Under(".") {
		if r.view.Excluded(path) || r.config.Owns(path) {
			continue
		}
		if pack.IsSign(path) {
			return true, nil
		}
		if !probed || !tree.Contains(r.files, r.root.ToTop(path)) {
			unsearched = append(unsearched, r.root.ToTop(path))
		}
	}
	if r.view.err != nil {
		return false, r.view.err
	}
	return r.probe(ctx, pack, unsearched)
}

// probe searches files for a sign, until it sees one.
func (r *rootRun) probe(ctx context.Context, pack *config.DormantPack, files []string) (bool, error) {
	errSeen := errors.New("a sign was seen")
	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	r.Observer.Progress.Total.Add(int64(len(files)))
	always := func(_, _ string) bool { return true }
	_, err := r.forEachFile(searching, newPlan([]*rules.Rule{pack.Probe}), files, func(w *worker, into *collection) {
		if searching.Err() != nil {
			return
		}
		// A file that cannot be read is no sign, and is reported by any run that takes it in.
		_ = r.surveyFile(w, always, into)
		if len(into.judged) > 0 {
			stop(errSeen)
		}
	})
	if errors.Is(context.Cause(searching), errSeen) {
		return true, nil
	}
	return false, err
}
