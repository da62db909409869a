// Package check is the engine. It takes a tree and its configs through the fast
// search, the rules, the suppressions and the baseline, and returns what is left.
//
// A file gets the same findings however it is reached, because every command
// and every analyzer comes through [Run].
package check

import (
	"slices"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Request says what to check. Its paths are relative to the top of the tree.
type Request struct {
	Tree  tree.Source
	Roots *config.Roots // perhaps of another tree, when two are compared
	Paths []string      // files and folders

	// Changed, if not nil, narrows the run to these sorted paths, which the tree
	// may lack. What they cause in other files under Paths is reported too.
	Changed []string
	// Unlisted are the folders that could not be searched for changes.
	Unlisted map[string]error
	// Parents, if not nil, gives the trees before the change. What one of them
	// has too is not reported.
	Parents func() ([]tree.Parent, error)
	// NoBaseline reports what the roots' baselines hold too.
	NoBaseline bool

	// Only, if not nil, picks the rules that run.
	Only func(*rules.Rule) bool
	// Extra are findings made outside the engine, each with its Rule. They meet
	// the same excludes, conditions and suppressions as any other.
	Extra []rules.Finding
	// NoExcludes checks what the configs exclude too.
	NoExcludes bool
	// Renaming says that identifiers are about to be renamed, so that files
	// outside the run must be read for uses that would be left behind.
	Renaming bool

	Cache    *cache.Cache              // may be nil
	Memo     *Memo                     // may be nil
	Progress *Progress                 // may be nil
	Skipped  func(path, reason string) // may be nil; called from several goroutines

	// settled, if not nil, accepts the changed files that need not be searched.
	settled func(path string) bool
}

// Progress counts files while a run goes on.
type Progress struct{ Done, Total atomic.Int64 }

// A Result is what a run found. Its paths are relative to the top of the tree.
type Result struct {
	Findings []rules.Finding // sorted
	Rules    []*rules.Rule   // those that ran

	Files      int // not excluded
	Suppressed int
	Baselined  int
	NearMisses int // longer words that hold an ad hoc term
}

// Run checks the tree. An error means that the job could not be done.
func Run(request Request) (*Result, error) {
	r, err := start(request)
	if err != nil {
		return nil, err
	}
	if err := r.hideKnown(); err != nil {
		return nil, err
	}
	result := &Result{}
	for _, j := range r.jobs {
		if err := j.settle(); err != nil {
			return nil, err
		}
		result.Add(&j.result)
	}
	rules.Sort(result.Findings)
	r.saveCache()
	return result, nil
}

// start runs the rules and the suppressions of every root.
func start(request Request) (*run, error) {
	if request.Progress == nil {
		request.Progress = &Progress{}
	}
	request.Paths = slices.Compact(slices.Sorted(slices.Values(request.Paths)))
	r := &run{Request: request, byRoot: map[*config.Root]*job{}, gone: tree.Gone(request.Tree)}
	if err := r.gather(); err != nil {
		return nil, err
	}
	for _, j := range r.jobs {
		if err := j.check(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Add merges another result in, taking over its findings, which are then to be sorted.
func (r *Result) Add(other *Result) {
	if r.Findings == nil {
		r.Findings = other.Findings
	} else {
		r.Findings = append(r.Findings, other.Findings...)
	}
	known := map[string]bool{}
	for _, rule := range r.Rules {
		known[rule.ID] = true
	}
	for _, rule := range other.Rules {
		if !known[rule.ID] {
			r.Rules = append(r.Rules, rule)
		}
	}
	r.Files += other.Files
	r.Suppressed += other.Suppressed
	r.Baselined += other.Baselined
	r.NearMisses += other.NearMisses
}

// A run is one request under way.
type run struct {
	Request
	listings []listed
	jobs     []*job
	byRoot   map[*config.Root]*job
	scanners []*scanner // shared by the jobs, for their buffers
	gone     func(path string) bool
	fresh    atomic.Bool // some job has a key that the cache lacks
}

// A job is the part of a run under one root. Its paths are relative to the top
// of the tree; only what rules see is relative to the root.
type job struct {
	*run
	root   *config.Root
	config *config.Config
	plan   *plan
	view   *view

	focus     []string // sorted
	files     []string // those of focus that the tree has
	keys      []uint64 // by file: its cache key if it is clean
	irregular []bool   // by file: it is a link, or special

	baseline  func() (baseline.Baseline, error)
	inherited []bool // by finding of the result: a parent tree has it too

	found  harvest
	hidden []rules.Finding // not reported, but a rename must not leave them behind
	result Result

	staying []Staying
}

// A Staying finding is a use of a name that this run will leave as it is.
type Staying struct {
	rules.Finding
	// Why is "suppressed", "baselined", "older than this change", "excluded",
	// "outside this run" or "where the rule does not apply".
	Why string
}

func (j *job) leave(f rules.Finding, why string) {
	j.hidden = append(j.hidden, f)
	j.staying = append(j.staying, Staying{Finding: f, Why: why})
}

func (r *run) saveCache() {
	if r.Cache == nil {
		return
	}
	r.Cache.Notes.Save()
	if !r.fresh.Load() {
		return
	}
	var keys []uint64
	for _, j := range r.jobs {
		keys = append(keys, j.keys...)
	}
	r.Cache.Clean.Save(keys)
}

func (r *run) skip(path, reason string) {
	if r.Skipped != nil {
		r.Skipped(path, reason)
	}
}
