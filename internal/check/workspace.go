package check

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cache"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/tree"
)

// A workspace is what one call of [Run] is about. The paths that the user gave
// may lie in several repositories, so it has a target for each.
type workspace struct {
	Options
	selection *config.Selection
	base      string // the innermost folder that holds all the targets
	targets   []*target
	notes     []string

	// What git was set to work on, and must have ended before the run does.
	changes    []*pendingChange
	prefetches []func()
}

// A target is one tree of a workspace.
type target struct {
	*tree.Location
	folder string // where its top is, from the base

	// One of these is set.
	disk   *tree.Disk
	change *tree.Change

	cache *cache.Cache // may be nil
}

func openWorkspace(options Options) (*workspace, error) {
	w := &workspace{Options: options}
	if err := w.open(); err != nil {
		_ = w.close() // git may have been started outside any repository, and the first error says more
		return nil, err
	}
	return w, nil
}

func (w *workspace) open() error {
	wholeChange := len(w.Paths) == 0 && w.AboutChange()
	var early *pendingChange
	if wholeChange && w.Staged {
		early = w.startStaged()
	}
	if err := w.selectRules(); err != nil {
		return err
	}

	places, err := w.locate()
	if err != nil {
		return err
	}
	if wholeChange {
		places[0].Paths = []string{"."}
	}
	w.base = commonTop(places)
	for _, place := range places {
		t := &target{Location: place}
		t.folder, _ = tree.Relative(w.base, place.Top)
		w.targets = append(w.targets, t)
		if !w.AboutChange() {
			w.openDisk(t)
		} else if err := w.openChange(t, early); err != nil {
			return err
		}
		w.hideReport(t)
	}
	return nil
}

// hideReport takes [Options.Report] out of a target's files on disk.
func (w *workspace) hideReport(t *target) {
	if w.Report == "" || w.Staged {
		return
	}
	file, err := tree.Resolve(w.Report)
	if err != nil {
		return // There is no earlier report.
	}
	report, inside := tree.Relative(t.Top, file)
	if !inside {
		return
	}
	t.Paths = slices.DeleteFunc(t.Paths, func(path string) bool { return path == report })
	if t.change != nil {
		t.change.Hide(report)
	} else {
		t.disk.Hide(report)
	}
}

func (w *workspace) selectRules() error {
	if w.Typed != nil {
		w.selection = w.Typed.Selection
		return nil
	}
	var err error
	w.selection, err = config.Select(w.Rules)
	if err == nil {
		go w.selection.Preload() // while git is at work
	}
	return err
}

// close ends the work of git, and returns its first failure.
func (w *workspace) close() error {
	for _, wait := range w.prefetches {
		wait()
	}
	var failure error
	for _, pending := range w.changes {
		failure = cmp.Or(failure, pending.close())
	}
	return failure
}

func (w *workspace) locate() ([]*tree.Location, error) {
	if w.Staged || len(w.Unsaved) > 0 { // Neither need be on the disk.
		return config.LocateStaged(w.Paths...)
	}
	return config.Locate(w.Paths...)
}

// unsaved returns [Options.Unsaved] as edits, with paths from the base.
func (w *workspace) unsaved() tree.Edits {
	return tree.Edits{Written: w.Unsaved}.Relocate(func(path string) (string, bool) { return tree.Relative(w.base, path) })
}

// commonTop returns the innermost folder that holds all the places.
func commonTop(places []*tree.Location) string {
	top := places[0].Top
	for _, place := range places[1:] {
		for !holds(top, place.Top) && top != filepath.Dir(top) {
			top = filepath.Dir(top)
		}
	}
	return top
}

func holds(folder, path string) bool {
	_, inside := tree.Relative(folder, path)
	return inside
}

func (w *workspace) openDisk(t *target) {
	t.disk = t.Disk()
	isFile := func(path string) bool { return t.disk.Kind(path) != tree.Folder }
	folders := slices.DeleteFunc(slices.Clone(t.Paths), isFile)
	if len(folders) == 0 {
		return // named files are few and differ from run to run, so a cache would not help
	}
	// With a cache, files that are skipped would not be seen, and so not be named.
	if !w.NoCache && w.Skipped == nil {
		t.cache = cache.Open(fmt.Sprintf("%q %q", t.Top, folders), w.selection.String())
		t.disk.UseCache(t.cache)
	}
	w.prefetches = append(w.prefetches, t.disk.Prefetch())
}

// check checks every target as it would be after some edits, and gives all paths from the base.
func (w *workspace) check(ctx context.Context, selection *config.Selection, edits tree.Edits) (*Result, error) {
	if w.Progress != nil {
		w.Progress.Done.Store(0)
		w.Progress.Total.Store(0)
	}
	var results []*Result
	for _, t := range w.targets {
		result, err := Snapshot(ctx, w.request(t, selection, edits))
		if err != nil {
			return nil, err
		}
		if w.Fixes >= Renames {
			result.Findings = slices.DeleteFunc(result.Findings, isAboutNoTerm)
		}
		if t.folder != "." {
			result.relocate(func(inside string) string { return path.Join(t.folder, inside) })
		}
		results = append(results, result)
	}
	return merge(results), nil
}

func (w *workspace) request(t *target, selection *config.Selection, edits tree.Edits) Request {
	request := Request{NoBaseline: w.NoBaseline, Renaming: w.Fixes >= AllFixes, Rename: w.Rename}
	if w.Fixes >= Renames {
		request.Only = RetiresTerms
	}
	request.Cache = t.cache
	request.NoCache = w.NoCache
	request.Observer = engine.Observer{Progress: w.Progress, Unpacking: w.Unpacking}
	request.SkipDormant = w.Fixes == NoFixes && w.Typed == nil
	// The user hears of a skipped file once, and not again for each round of fixes.
	if edits.IsZero() {
		request.Observer.Skipped = SkippedUnder(t.Top, w.Skipped)
	}
	if w.Typed != nil {
		request.Only = w.Typed.Runs
		request.Extra = w.Typed.Findings[t.Top]
	}

	edits = w.editsOf(t, edits)
	if t.change != nil {
		request.Change = t.change.Derive(edits)
		request.Tree = request.Change.Tree
	} else {
		request.Tree = tree.Derive(t.disk, edits)
	}
	request.Paths = followMoves(t.Paths, edits, request.Tree)
	request.Roots = config.NewRoots(t.Top, request.Tree, selection)
	if w.Terse && w.Fixes == NoFixes && t.change == nil {
		// A baseline knows findings by their hashes, as a change does.
		request.Terse = func(root *config.Root) bool {
			return request.Tree.Kind(root.ToTop(config.BaselineName)) == tree.Missing
		}
	}
	return request
}

// editsOf returns a target's share of the edits, with paths from its top. Where one
// repository lies inside another, a file belongs to the inner one.
func (w *workspace) editsOf(t *target, edits tree.Edits) tree.Edits {
	return edits.Relocate(func(path string) (string, bool) {
		takesIt := func(other *target) bool {
			return other != t && tree.Within(other.folder, t.folder) && tree.Within(path, other.folder)
		}
		owned := tree.Within(path, t.folder) && !slices.ContainsFunc(w.targets, takesIt)
		return strings.TrimPrefix(path, tree.Prefix(t.folder)), owned
	})
}

// followMoves returns the paths that take in the same files after the edits as the
// given ones did before. The snapshot has the edits made.
func followMoves(paths []string, edits tree.Edits, snapshot tree.Snapshot) []string {
	if len(edits.Moved) == 0 {
		return paths
	}
	isGone := func(path string) bool { return snapshot.Kind(path) == tree.Missing }
	followed := slices.DeleteFunc(slices.Clone(paths), isGone)
	before := engine.Scope{Paths: paths}
	after := engine.Scope{Paths: slices.Clone(followed)}
	for to, from := range edits.Moved {
		if before.Covers(from) && !after.Covers(to) {
			followed = append(followed, to)
		}
	}
	return followed
}
