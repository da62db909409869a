// Package engine shows the files of one snapshot to the rules that run there,
// and returns the findings that no directive or config suppresses.
//
// It knows no kind of rule, only the three ways in which a [rules.Checker] may
// look at files. It does not know which findings are old either: package compare
// works that out afterwards, and package check puts the two steps together.
//
// Paths are relative to the top of the snapshot. Only what a rule sees is
// relative to the rule's root.
package engine

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/history"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Request says what to check.
type Request struct {
	Tree tree.Snapshot
	// Roots gives the configs. When two trees are compared, both get the newer one's.
	Roots *config.Roots
	Scope

	// Extra are findings that were made outside the engine, as go vet's are, each
	// with its Rule. They meet the same excludes, conditions and suppressions.
	Extra []rules.Finding

	// Cache and Memo spare a run the work of earlier ones. Either may be nil.
	Cache *cache.Cache
	Memo  *Memo
	// NoCache keeps what rules ask of the whole repository out of the cache too.
	NoCache bool
	// SkipDormant spares the work of findings that [Outcome.DropDormant] would drop. It is
	// for a caller that need not know which packs would have had one.
	SkipDormant bool

	// Terse, if not nil, picks the roots whose findings are only to be listed; see [rules.File.Terse].
	// Several of those findings may point to one Fix or Rename.
	Terse func(*config.Root) bool

	Observer Observer
}

// A Scope says which files and rules a run is about.
type Scope struct {
	Paths []string // files and folders

	// Change, if not nil, narrows the run to the changed paths. What the change
	// causes in other files under Paths is reported too.
	Change *tree.Change
	// Spare, if not nil, picks changed files that need not be searched.
	Spare func(path string) bool

	// Only, if not nil, picks the rules that run.
	Only func(*rules.Rule) bool
	// NoExcludes checks what the configs exclude too.
	NoExcludes bool
}

// Covers reports whether a path is one of the scope's, or lies under one.
func (s Scope) Covers(path string) bool {
	return slices.ContainsFunc(s.Paths, func(own string) bool { return tree.Within(path, own) })
}

// An Observer hears of a run while it goes on. Any field may be nil.
type Observer struct {
	Progress *Progress
	// Skipped is told of each file that is not read. Several goroutines call it.
	Skipped func(path, reason string)
	// Unpacking is told how many terse findings are about to take their full size.
	Unpacking func(count int)
}

// Progress counts files while a run goes on.
type Progress struct {
	Done, Total atomic.Int64
	Commits     history.Progress
}

// An Outcome is what a run found under one root.
type Outcome struct {
	Root   *config.Root
	Config *config.Config
	Rules  []*rules.Rule // those that ran

	Findings   []rules.Finding // sorted
	Suppressed []rules.Finding // by a directive or the config's `ignore`

	Unread []Unread // in the order of their paths

	Files      int // how many were read
	NearMisses int // how many longer words hold a term of --retire

	run *rootRun
}

// Run checks a snapshot, and returns an outcome for each root that the scope
// reaches. An error means that the job could not be done.
func Run(ctx context.Context, request Request) ([]*Outcome, error) {
	r, err := newRun(ctx, request)
	if err != nil {
		return nil, err
	}
	var outcomes []*Outcome
	for _, root := range r.roots {
		outcome, err := root.check(ctx)
		root.view.closeHistories()
		if err != nil {
			return nil, err
		}
		if err := outcome.checkRemade(ctx); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, outcome)
	}
	r.saveCache()
	return outcomes, nil
}

// A run is one request under way.
type run struct {
	Request
	ctx context.Context // for the questions of rules, which pass none

	listings []folderListing // one for each folder of the scope, in order
	roots    []*rootRun
	byRoot   map[*config.Root]*rootRun

	// workers are shared by the roots, so that their buffers are made once.
	workers []*worker
	// cacheIsBehind is set once a file is found clean that the cache does not hold.
	cacheIsBehind atomic.Bool
	// found counts the findings of files so far.
	found atomic.Int64
}

// newRun returns a run whose files have been listed and given to their roots.
func newRun(ctx context.Context, request Request) (*run, error) {
	if request.Observer.Progress == nil {
		request.Observer.Progress = &Progress{}
	}
	request.Paths = slices.Compact(slices.Sorted(slices.Values(request.Paths)))
	r := &run{Request: request, ctx: ctx, byRoot: map[*config.Root]*rootRun{}}
	return r, r.gather(ctx)
}

// covers is [Scope.Covers] for a run, whose paths are sorted and may be many.
func (r *run) covers(path string) bool { return withinAny(path, r.Paths) }

// withinAny reports whether a path is one of the sorted paths, or lies under one.
func withinAny(path string, paths []string) bool {
	for !tree.Contains(paths, path) {
		if path == "." {
			return false
		}
		path, _ = tree.Split(path)
	}
	return true
}

func (r *run) saveCache() {
	if r.Cache == nil {
		return
	}
	r.Cache.Notes.Save()
	if !r.cacheIsBehind.Load() {
		return
	}
	var keys []uint64
	for _, root := range r.roots {
		keys = append(keys, root.cleanKeys...)
	}
	r.Cache.Clean.Save(keys)
}

func (r *run) noteSkipped(path, reason string) {
	if r.Observer.Skipped != nil {
		r.Observer.Skipped(path, reason)
	}
}
