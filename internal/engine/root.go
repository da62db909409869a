package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A rootRun is the part of a run under one root.
type rootRun struct {
	*run
	root    *config.Root
	config  *config.Config
	plan    *plan
	view    *view
	isTerse bool // see [Request.Terse]

	focus []string // the paths that the run is about, sorted; a change may have deleted some
	files []string // those of focus that are to be searched

	// These have one entry for each of files.
	irregular []bool   // it is a link or a special file, and must not be opened
	cleanKeys []uint64 // its key in the cache, or 0 unless it gave nothing; nil with no cache

	streamed  []string // the files, below the root, that tree rules were shown and the view does not keep
	collected collection
	judged    map[string]int // by a rule's id: in how many files it met what it seeks
}

// check runs every rule of the root.
func (r *rootRun) check(ctx context.Context) (*Outcome, error) {
	running := slices.DeleteFunc(slices.Clone(r.config.Rules), func(rule *rules.Rule) bool {
		return r.Only != nil && !rule.Checker.IsZero() && !r.Only(rule)
	})
	r.isTerse = r.Terse != nil && r.Terse(r.root)
	r.plan = newPlan(slices.Concat(running, r.probesFor(running)))
	r.markWaitingRules()

	// The findings of rules that look beyond one file may lie in files that are not searched.
	var crossFile collection
	parts, err := r.checkTreeAndFiles(ctx, &crossFile)
	if err != nil {
		return nil, err
	}
	r.collected.merge(parts...)
	if err := r.checkPutOff(ctx); err != nil {
		return nil, err
	}
	if err := r.checkPremises(ctx, &crossFile); err != nil {
		return nil, err
	}
	if err := r.checkFolders(ctx, &crossFile); err != nil {
		return nil, err
	}
	r.collectExtra(&crossFile)
	r.collected.merge(crossFile)
	r.collectDirectivesFor(crossFile.findings())
	r.collected.merge(r.view.unreadable)

	r.judged = map[string]int{}
	for _, id := range r.collected.judged {
		r.judged[id]++
	}
	r.noteDoubts()

	outcome := &Outcome{
		Root:       r.root,
		Config:     r.config,
		Rules:      running,
		Unread:     r.collected.unread,
		Files:      len(r.files) - r.collected.passedOver,
		NearMisses: r.collected.nearMisses,
		run:        r,
	}
	if r.Observer.Unpacking != nil {
		r.Observer.Unpacking(r.collected.countPacked())
	}
	r.suppress(outcome)
	r.collected = collection{} // the outcome has its own copy of the findings
	return outcome, r.view.err
}

// checkTreeAndFiles collects the findings of tree rules, and returns what the files gave one by one.
func (r *rootRun) checkTreeAndFiles(ctx context.Context, ofTree *collection) ([]collection, error) {
	if !r.plan.needsWholeFiles() {
		if err := r.checkTree(ctx, ofTree); err != nil {
			return nil, err
		}
		return r.checkSparingly(ctx, ofTree.findings())
	}
	var treeErr error
	var treeRules sync.WaitGroup
	treeRules.Go(func() { treeErr = r.checkTree(ctx, ofTree) })
	parts, err := r.checkFiles(ctx)
	treeRules.Wait()
	return parts, cmp.Or(err, treeErr)
}

// probesFor returns the probes of the dormant packs that have a running rule.
// A sign among the run's own files spares a search of all the others.
func (r *rootRun) probesFor(running []*rules.Rule) []*rules.Rule {
	var probes []*rules.Rule
	for _, pack := range r.config.Dormant {
		if slices.ContainsFunc(running, func(rule *rules.Rule) bool { return rule.Pack() == pack.Name }) {
			probes = append(probes, pack.Probe)
		}
	}
	return probes
}

// checkTree runs the rules that look at the whole tree.
func (r *rootRun) checkTree(ctx context.Context, into *collection) (err error) {
	defer catchFault(&err)
	for _, rule := range r.plan.rules {
		if rule.Checker.Tree != nil && ctx.Err() == nil {
			r.collectInScope(rule, rule.Checker.Tree.CheckTree(r.view), into)
		}
	}
	return ctx.Err()
}

// collectExtra takes those of the request's extra findings that are under this root.
func (r *rootRun) collectExtra(into *collection) {
	for _, finding := range r.Extra {
		rule := r.plan.rule(finding.Rule)
		if rule != nil && tree.Contains(r.files, finding.Path) {
			finding.Relocate(r.root.ToRoot)
			r.collectInScope(rule, []rules.Finding{finding}, into)
		}
	}
}

// collectInScope is for a rule that may report any file. It takes the findings
// that the rule could have made had it been shown only the files of the run.
func (r *rootRun) collectInScope(rule *plannedRule, findings []rules.Finding, into *collection) {
	outOfScope := func(finding rules.Finding) bool { return !r.inScope(rule, finding.Path) }
	into.add(rule, r.root, slices.DeleteFunc(findings, outOfScope))
}

// inScope reports whether a rule may report the file at a path below the root.
func (r *rootRun) inScope(rule *plannedRule, path string) bool {
	switch {
	case !rule.Applies(path), !r.covers(r.root.ToTop(path)):
		return false
	case r.view.Excluded(path):
		return rule.Checker.NamesDependencies && r.view.isDependency(path)
	case rule.Checker.File != nil && r.config.Owns(path):
		return false
	case !rule.isConditional():
		return true
	}
	file := r.view.Read(path)
	return file != nil && rule.conditionsHoldIn(file)
}
