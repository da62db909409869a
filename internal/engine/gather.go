package engine

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
)

// A folderListing is a folder of the scope, with what it holds.
type folderListing struct {
	folder string
	*tree.Listing
}

// gather gives each file of the scope to its root.
func (r *run) gather(ctx context.Context) error {
	var named []string // the paths that are not folders
	for _, path := range r.Paths {
		var err error
		switch {
		case tree.InHistoryFolder(path):
			r.noteSkipped(path, "version control's own")
		case r.Tree.Kind(path) != tree.Folder:
			named = append(named, path)
		case r.Change != nil:
			err = r.gatherChanged(path)
		default:
			err = r.gatherFolder(ctx, path)
		}
		if err != nil {
			return err
		}
	}
	if r.Change != nil {
		// A named path that is now missing may have been a folder, whose files were deleted.
		unnamed := func(path string) bool { return !withinAny(path, named) }
		named = slices.DeleteFunc(slices.Clone(r.Change.Paths), unnamed)
	}
	if err := r.assign(named, nil); err != nil {
		return err
	}
	for _, root := range r.roots {
		root.chooseFiles()
		r.Observer.Progress.Total.Add(int64(len(root.files)))
	}
	return nil
}

func (r *run) gatherChanged(folder string) error {
	// A change to an excluded file may cause a finding in another, so the root runs even with no file of its own.
	if len(tree.Under(r.Change.Paths, folder)) > 0 {
		if _, err := r.rootRunOf(r.Roots.Of(folder)); err != nil {
			return err
		}
	}
	if err := r.assign(tree.Under(r.Change.Paths, folder), r.Roots.Of(folder)); err != nil {
		return err
	}
	return r.reportUnreadable(r.Change.Unreadable, folder)
}

func (r *run) gatherFolder(ctx context.Context, folder string) error {
	start := r.Roots.Of(folder)
	// This reads the config, so that a bad one is an error even with no file under it.
	root, err := r.rootRunOf(start)
	if err != nil {
		return err
	}
	listing, err := r.Tree.List(tree.Walk{
		Folder: folder,
		Named:  true,
		Enter: func(sub string) bool {
			excluded := !r.NoExcludes && root.config.ExcludesFolder(start.ToRoot(sub)) && r.Roots.Prunes(sub, start)
			return !excluded && ctx.Err() == nil
		},
		// The roots remember their answers, so they can be looked up while git is still at work.
		Meanwhile: func(files []string) {
			for folder := range byFolder(files) {
				r.Roots.Of(folder)
			}
		},
	})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	r.listings = append(r.listings, folderListing{folder: folder, Listing: listing})
	for _, passed := range listing.Refused {
		r.noteSkipped(passed, "excluded")
	}
	if err := r.reportUnreadable(listing.Unreadable, folder); err != nil {
		return err
	}
	return r.assign(listing.Files, start)
}

// reportUnreadable makes a finding of each unreadable folder that lies in a folder of the scope.
func (r *run) reportUnreadable(unreadable map[string]error, folder string) error {
	for sub, cause := range unreadable {
		if !tree.Within(sub, folder) {
			continue
		}
		// Any config inside it cannot be seen, so it belongs to the root around it.
		parent, _ := tree.Split(sub)
		if sub == folder {
			parent = folder
		}
		if !r.NoExcludes && r.Roots.Prunes(parent, r.Roots.Of(folder)) {
			continue
		}
		root, err := r.rootRunOf(r.Roots.Of(parent))
		if err != nil {
			return err
		}
		root.collected.addUnreadable(sub, cause)
	}
	return nil
}

// assign puts each of the sorted files that is not excluded in the focus of its
// root. If the files come from a folder that the user named, start is its root.
func (r *run) assign(files []string, start *config.Root) error {
	for folder, siblings := range byFolder(files) {
		included, err := r.dropExcluded(folder, siblings, start)
		if err != nil {
			return err
		}
		if len(included) == 0 {
			if err := r.startForDependency(siblings[0]); err != nil {
				return err
			}
			continue
		}
		root, err := r.rootRunOf(r.Roots.Of(folder))
		if err != nil {
			return err
		}
		if root.focus == nil && root.root == start {
			root.focus = make([]string, 0, len(files)) // it gets most of them
		}
		root.focus = append(root.focus, included...)
	}
	return nil
}

// byFolder yields each unbroken run of the files that lie directly in one folder.
func byFolder(files []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for len(files) > 0 {
			folder, name := tree.Split(files[0])
			prefix := strings.TrimSuffix(files[0], name)
			count := 1
			for count < len(files) && liesDirectlyIn(files[count], prefix) {
				count++
			}
			if !yield(folder, files[:count]) {
				return
			}
			files = files[count:]
		}
	}
}

func liesDirectlyIn(path, prefix string) bool {
	name, ok := strings.CutPrefix(path, prefix)
	return ok && strings.IndexByte(name, '/') < 0
}

// dropExcluded returns those of the files directly in a folder that the configs let in.
func (r *run) dropExcluded(folder string, files []string, start *config.Root) ([]string, error) {
	if r.NoExcludes {
		return files, nil
	}
	exclusion, err := r.Roots.Exclusion(folder, start)
	if len(exclusion) == 0 || err != nil {
		return files, err
	}
	var included []string
	for _, path := range files {
		if exclusion.Excludes(path) {
			r.noteSkipped(path, "excluded")
		} else {
			included = append(included, path)
		}
	}
	return included, nil
}

// rootRunOf returns the part of the run under a root, which it starts on first use.
func (r *run) rootRunOf(root *config.Root) (*rootRun, error) {
	started := r.byRoot[root]
	if started != nil {
		return started, nil
	}
	settings, err := root.Config()
	if err != nil {
		return nil, err
	}
	started = &rootRun{run: r, root: root, config: settings}
	started.view = newView(started)
	r.byRoot[root] = started
	r.roots = append(r.roots, started)
	return started, nil
}

// listingOf returns the listing of the innermost folder of the scope that holds path, or nil.
func (r *run) listingOf(path string) *tree.Listing {
	for _, listing := range slices.Backward(r.listings) {
		if tree.Within(path, listing.folder) {
			return listing.Listing
		}
	}
	return nil
}

// chooseFiles works out, from the complete focus, which files are to be searched.
func (r *rootRun) chooseFiles() {
	if len(r.Paths) > 1 { // which may overlap
		r.focus = slices.Compact(slices.Sorted(slices.Values(r.focus)))
	}
	r.files = r.focus
	unlisted := r.Paths // no listing has told their kinds
	if r.Change != nil {
		r.files = slices.DeleteFunc(slices.Clone(r.focus), func(path string) bool {
			return !r.Tree.Kind(path).IsFile() || (r.Spare != nil && r.Spare(path))
		})
		unlisted = r.files
	}

	r.irregular = make([]bool, len(r.files))
	note := func(path string, kind tree.Kind) {
		i, found := slices.BinarySearch(r.files, path)
		if found && (kind == tree.Link || kind == tree.Special) {
			r.irregular[i] = true
		}
	}
	for _, listing := range r.listings {
		for path, kind := range listing.Irregular {
			note(path, kind)
		}
	}
	for _, path := range tree.Under(unlisted, r.root.Folder) {
		note(path, r.Tree.Kind(path))
	}
}
