package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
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
		prefix := pack.Name + "/"
		needsSign := func(finding rules.Finding) bool {
			return strings.HasPrefix(finding.Rule, prefix) && pack.Signs.AreNeededFor(&finding)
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
	return o.run.hasSign(ctx, pack, o.run.judged[pack.Probe.ID] > 0)
}

// hasSign is [Outcome.HasSign], given whether the pack's probe met a sign in the files of the run.
func (r *rootRun) hasSign(ctx context.Context, pack *config.DormantPack, metInRun bool) (bool, error) {
	if metInRun {
		return true, nil
	}
	counts := func(path string) bool { return !r.view.Excluded(path) && !r.config.Owns(path) }
	paths := r.view.unpruned()
	if slices.ContainsFunc(pack.SignsAmong(paths), counts) {
		return true, nil
	}
	var searched, unsearched []string
	if r.plan.rule(pack.Probe.ID) != nil {
		searched = r.view.belowRoot(r.files)
	}
	for _, path := range paths {
		// Both lists are sorted, and most often the same.
		for len(searched) > 0 && searched[0] < path {
			searched = searched[1:]
		}
		if len(searched) > 0 && searched[0] == path {
			searched = searched[1:]
		} else if counts(path) {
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
	if len(files) == 0 {
		return false, nil
	}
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

// markWaitingRules marks the rules that can report nothing without a sign, so that the files
// which only they would read are put off. In a run over part of a root, reading those files
// is quicker than looking for a sign in all the others.
func (r *rootRun) markWaitingRules() {
	if !r.SkipDormant || r.Memo != nil || r.Change != nil || !r.covers(r.root.Folder) {
		return
	}
	for _, rule := range r.plan.rules {
		pack := r.dormantPackOf(rule.Rule)
		rule.waits = pack != nil && pack.Signs.AreAlwaysNeeded() && rule.Rule != pack.Probe && !rule.hasNoCues
	}
}

// dormantPackOf returns the pack of a rule if that is dormant, or else nil.
func (r *rootRun) dormantPackOf(rule *rules.Rule) *config.DormantPack {
	for _, pack := range r.config.Dormant {
		if pack.Name == rule.Pack() {
			return pack
		}
	}
	return nil
}

// onlyWaitingRulesHit reports whether all the cues in the file in hand are those of waiting rules.
func (w *worker) onlyWaitingRulesHit() bool {
	hitAndAwake := func(rule *plannedRule) bool { return w.hit[rule.index] && !rule.waits }
	return !w.hit[w.plan.directiveIndex()] && !slices.ContainsFunc(w.plan.rules, hitAndAwake)
}

// checkPutOff checks the files that were put off, if a pack that waits turns out to have a sign.
func (r *rootRun) checkPutOff(ctx context.Context) error {
	putOff := r.collected.putOff
	if len(putOff) == 0 {
		return nil
	}
	awake, err := r.anyWaitingPackHasSign(ctx)
	if !awake {
		return err
	}
	for _, rule := range r.plan.rules {
		rule.waits = false
	}
	r.Observer.Progress.Total.Add(int64(len(putOff)))
	parts, err := r.forEachFile(ctx, r.plan, putOff, func(w *worker, into *collection) {
		i, _ := slices.BinarySearch(r.files, w.path)
		if r.Cache != nil {
			r.cleanKeys[i] = putOffKey(r.cleanKeys[i])
		}
		r.checkAndKeepKey(w, i, into)
	})
	r.collected.merge(parts...)
	return err
}

func (r *rootRun) anyWaitingPackHasSign(ctx context.Context) (bool, error) {
	for _, pack := range r.config.Dormant {
		isWaiting := func(rule *plannedRule) bool { return rule.waits && rule.Pack() == pack.Name }
		if !slices.ContainsFunc(r.plan.rules, isWaiting) {
			continue
		}
		awake, err := r.hasSign(ctx, pack, slices.Contains(r.collected.judged, pack.Probe.ID))
		if awake || err != nil {
			return awake, err
		}
	}
	return false, nil
}
