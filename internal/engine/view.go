package engine

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/history"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A view is a root as its rules see it: it implements [rules.Tree]. Its methods
// take and give paths below the root, and are for one goroutine at a time.
type view struct {
	run  *rootRun
	memo rules.Memo

	// These keep the answers that were given, by folder or by path.
	focus      []string
	under      map[string][]string
	direct     map[string][]string
	exclusions map[string]config.Exclusion
	files      map[string]*rules.File
	before     []rules.Tree

	histories []*history.History // those that are open
	gaps      []string           // see [Outcome.Gaps]

	*trouble
}

// trouble is what went wrong while rules looked around. Their questions return
// no errors, so it is kept for the engine to report.
type trouble struct {
	unreadable collection
	err        error
}

func (t *trouble) fail(err error) { t.err = cmp.Or(t.err, err) }

func newView(run *rootRun) *view {
	return &view{
		run:        run,
		under:      map[string][]string{},
		direct:     map[string][]string{},
		exclusions: map[string]config.Exclusion{},
		files:      map[string]*rules.File{},
		trouble:    &trouble{},
	}
}

// belowRoot turns paths from the top of the snapshot into paths below the root.
func (v *view) belowRoot(paths []string) []string {
	if v.run.root.Folder == "." {
		return paths
	}
	below := make([]string, len(paths))
	for i, path := range paths {
		below[i] = v.run.root.ToRoot(path)
	}
	return below
}

func (v *view) fromTop(path string) string { return v.run.root.ToTop(path) }

func (v *view) Memo() *rules.Memo { return &v.memo }

func (v *view) Focus() []string {
	if v.focus == nil {
		v.focus = v.belowRoot(v.run.focus)
	}
	return v.focus
}

func (v *view) Before() []rules.Tree {
	if v.run.Change == nil || v.before != nil {
		return v.before
	}
	parents, err := v.run.Change.Parents()
	v.fail(err)
	for _, parent := range parents {
		before, err := v.ofParent(parent)
		if err != nil {
			v.fail(err)
			return nil
		}
		v.before = append(v.before, before)
	}
	return v.before
}

// ofParent returns the same root in a tree from before the change.
func (v *view) ofParent(parent tree.Parent) (*view, error) {
	scope := v.run.Scope
	scope.Change = parent.AsChange()
	// The paths of a change are known already, so there is no walk to cancel.
	earlier, err := newRun(context.Background(), Request{Tree: parent.Tree, Roots: v.run.Roots, Scope: scope})
	if err != nil {
		return nil, err
	}
	root, err := earlier.rootRunOf(v.run.root)
	if err != nil {
		return nil, err
	}
	root.view.trouble = v.trouble
	return root.view, nil
}

func (v *view) Under(folder string) []string {
	if !fs.ValidPath(folder) {
		return nil
	}
	for around := folder; ; around, _ = tree.Split(around) {
		if files, ok := v.under[around]; ok {
			return tree.Under(files, folder)
		}
		if around == "." {
			break
		}
	}
	v.under[folder] = v.list(folder, true)
	return v.under[folder]
}

// directlyIn returns the files in a folder, without those of its subfolders.
// The caller must not change the slice.
func (v *view) directlyIn(folder string) []string {
	files, ok := v.direct[folder]
	if ok {
		return files
	}
	for _, path := range v.list(folder, false) {
		parent, _ := tree.Split(path)
		if parent == folder {
			files = append(files, path)
		}
	}
	v.direct[folder] = files
	return files
}

// list returns the files in a folder. Those of its subfolders are among them if
// deep is set, and may be if it is not.
func (v *view) list(folder string, deep bool) []string {
	if !fs.ValidPath(folder) {
		return nil
	}
	folder = v.fromTop(folder)

	// The run's own listing will do, unless it passed over some of what is wanted.
	isWanted := func(passed string) bool {
		return tree.Within(folder, passed) || (deep && tree.Within(passed, folder))
	}
	listing := v.run.listingOf(folder)
	if listing != nil && !slices.ContainsFunc(listing.Refused, isWanted) {
		return v.listedUnder(listing, folder)
	}

	if v.run.Tree.Kind(folder) != tree.Folder {
		return nil
	}
	listing, err := v.run.Tree.List(tree.Walk{Folder: folder, Enter: func(string) bool { return deep }})
	if err != nil {
		v.fail(err)
		return nil
	}
	// The user may have named files that git ignores.
	files := tree.Merge(listing.Files, tree.Under(v.run.files, folder))
	return v.belowRoot(tree.Merge(files, listing.OffDisk))
}

// listedUnder returns the files of a listing that lie under a folder, which is given from the top.
func (v *view) listedUnder(listing *tree.Listing, folder string) []string {
	return v.belowRoot(tree.Merge(tree.Under(listing.Files, folder), tree.Under(listing.OffDisk, folder)))
}

// unpruned returns all the files under the root, but may leave out those of excluded
// folders. That spares a second listing to a run that started at the root.
func (v *view) unpruned() []string {
	folder := v.run.root.Folder
	listing := v.run.listingOf(folder)
	if listing == nil || !tree.Contains(v.run.Paths, folder) {
		return v.Under(".")
	}
	return v.listedUnder(listing, folder)
}

func (v *view) Has(path string) bool {
	if !fs.ValidPath(path) || !v.run.Tree.Kind(v.fromTop(path)).IsFile() {
		return false
	}
	// A file that git ignores has a kind too, but is in no listing.
	folder, _ := tree.Split(path)
	return tree.Contains(v.run.files, v.fromTop(path)) || tree.Contains(v.directlyIn(folder), path)
}

func (v *view) Excluded(path string) bool {
	if v.run.NoExcludes || !fs.ValidPath(path) {
		return false
	}
	path = v.fromTop(path)
	if tree.Contains(v.run.focus, path) {
		return false
	}
	folder, _ := tree.Split(path)
	exclusion, ok := v.exclusions[folder]
	if !ok {
		var err error
		exclusion, err = v.run.Roots.Exclusion(folder, v.run.root)
		v.fail(err)
		v.exclusions[folder] = exclusion
	}
	return exclusion.Excludes(path)
}

func (v *view) Covers(folder string) bool { return v.run.covers(v.fromTop(folder)) }

func (v *view) LeftOut(path string) bool {
	if !fs.ValidPath(path) || v.Has(path) {
		return false
	}
	return tree.KindOnDisk(v.run.Tree, v.run.Roots.Top, v.fromTop(path)).IsFile()
}

func (v *view) Read(path string) *rules.File {
	file, ok := v.files[path]
	if ok {
		return file
	}
	if v.Has(path) {
		file = v.readListed(path)
	}
	v.files[path] = file
	return file
}

// readListed is Read for a file that a listing has shown. The view does not keep it.
func (v *view) readListed(path string) *rules.File {
	key := rootedPath{root: v.run.root.Folder, path: v.fromTop(path)}
	file, err := v.run.Memo.read(v.run.Tree, key, func() (*rules.File, error) {
		raw, err := tree.ReadFile(v.run.Tree, key.path, textfile.LimitToParse(path))
		return &rules.File{Path: path, Text: textfile.Decode(raw)}, cmp.Or(err, checkRoomToParse(path, raw))
	})
	if err == nil {
		return file
	}
	// Even a file outside the run is reported, since what depends on it has gone unchecked.
	if !errors.Is(err, fs.ErrNotExist) && !v.Excluded(path) {
		v.unreadable.addUnreadable(key.path, err)
	}
	return nil
}
