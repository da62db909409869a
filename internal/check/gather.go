package check

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/baseline"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
)

// listed is a folder of the request with what it holds.
type listed struct {
	folder string
	*tree.Listing
}

// gather gives each file of the run to the job of its root.
func (r *run) gather() error {
	var named []string
	for _, path := range r.Paths {
		var err error
		switch {
		case strings.Contains("/"+path+"/", "/.git/"):
			r.skip(path, "git's own")
		case r.Tree.Kind(path) != tree.Folder:
			named = append(named, path)
		case r.Changed != nil:
			err = cmp.Or(r.assign(tree.Under(r.Changed, path), r.Roots.Of(path)), r.noteUnreadable(r.Unlisted, path))
		default:
			err = r.gatherFolder(path)
		}
		if err != nil {
			return err
		}
	}
	if r.Changed != nil {
		named = slices.DeleteFunc(slices.Clone(r.Changed), func(path string) bool { return !withinAny(path, named) })
	}
	if err := r.assign(named, nil); err != nil {
		return err
	}
	for _, j := range r.jobs {
		if len(r.Paths) > 1 {
			j.focus = slices.Compact(slices.Sorted(slices.Values(j.focus)))
		}
		if j.files = j.focus; r.Changed != nil {
			j.files = slices.DeleteFunc(slices.Clone(j.focus), func(path string) bool {
				return !isFile(r.Tree.Kind(path)) || r.settled != nil && r.settled(path)
			})
		}
		j.markIrregular()
		r.Progress.Total.Add(int64(len(j.files)))
	}
	return nil
}

func isFile(kind tree.Kind) bool { return kind != tree.Missing && kind != tree.Folder }

func (r *run) gatherFolder(folder string) error {
	from := r.Roots.Of(folder)
	j, err := r.jobOf(from) // so that a bad config is an error even with no file under it
	if err != nil {
		return err
	}
	walk := tree.Walk{Folder: folder, Named: true, Meanwhile: func(files []string) {
		for folder := range byFolder(files) {
			r.Roots.Of(folder)
		}
	}}
	if !r.NoExcludes {
		walk.Enter = func(sub string) bool { return !j.config.Covers(from.Inside(sub)) || !r.Roots.Prunes(sub, from) }
	}
	listing, err := r.Tree.List(walk)
	if err != nil {
		return err
	}
	r.listings = append(r.listings, listed{folder, listing})
	for _, passed := range listing.Passed {
		r.skip(passed, "excluded")
	}
	return cmp.Or(r.noteUnreadable(listing.Unreadable, folder), r.assign(listing.Files, from))
}

// noteUnreadable reports those of the subfolders that lie in a folder of the request.
func (r *run) noteUnreadable(subs map[string]error, folder string) error {
	for sub, cause := range subs {
		// Nothing can be learnt from inside it, so it belongs to the root around it.
		parent, _ := tree.Split(sub)
		if sub == folder {
			parent = folder
		}
		if tree.Within(sub, folder) && (r.NoExcludes || !r.Roots.Prunes(parent, r.Roots.Of(folder))) {
			j, err := r.jobOf(r.Roots.Of(parent))
			if err != nil {
				return err
			}
			j.found.unreadable(sub, cause)
		}
	}
	return nil
}

// assign drops the excluded of the sorted files; from is the root of the folder that the user named, if any.
func (r *run) assign(files []string, from *config.Root) error {
	for folder, group := range byFolder(files) {
		kept, err := r.admit(folder, group, from)
		if err != nil {
			return err
		}
		if len(kept) > 0 {
			j, err := r.jobOf(r.Roots.Of(folder))
			if err != nil {
				return err
			}
			if j.focus == nil && j.root == from {
				j.focus = make([]string, 0, len(files))
			}
			j.focus = append(j.focus, kept...)
		}
	}
	return nil
}

// byFolder yields each run of the files that lie directly in one folder.
func byFolder(files []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for n := 0; len(files) > 0; files = files[n:] {
			folder, name := tree.Split(files[0])
			prefix := strings.TrimSuffix(files[0], name)
			for n = 1; n < len(files) && strings.HasPrefix(files[n], prefix) && strings.IndexByte(files[n][len(prefix):], '/') < 0; {
				n++
			}
			if !yield(folder, files[:n]) {
				return
			}
		}
	}
}

// admit returns those of the files directly in a folder that are not excluded.
func (r *run) admit(folder string, files []string, from *config.Root) ([]string, error) {
	if r.NoExcludes {
		return files, nil
	}
	exclusion, err := r.Roots.Exclusion(folder, from)
	if len(exclusion) == 0 || err != nil {
		return files, err
	}
	var kept []string
	for _, path := range files {
		if exclusion.Excludes(path) {
			r.skip(path, "excluded")
		} else {
			kept = append(kept, path)
		}
	}
	return kept, nil
}

func (r *run) jobOf(root *config.Root) (*job, error) {
	if r.byRoot[root] == nil {
		c, err := root.Config()
		if err != nil {
			return nil, err
		}
		j := &job{run: r, root: root, config: c}
		j.view = newView(j)
		if !r.NoBaseline {
			j.baseline = sync.OnceValues(func() (baseline.Baseline, error) { return readBaseline(r.Roots, root) })
			go j.baseline() //nolint:errcheck // It is read beside the search, and its result taken later.
		}
		r.byRoot[root], r.jobs = j, append(r.jobs, j)
	}
	return r.byRoot[root], nil
}

// listingOf returns the listing of a folder of the request that holds path, or nil.
func (r *run) listingOf(path string) *tree.Listing {
	for _, l := range slices.Backward(r.listings) { // the innermost, as the folders are sorted
		if tree.Within(path, l.folder) {
			return l.Listing
		}
	}
	return nil
}

// markIrregular notes the files that must not be opened.
func (j *job) markIrregular() {
	j.irregular = make([]bool, len(j.files))
	mark := func(path string, kind tree.Kind) {
		if i, found := slices.BinarySearch(j.files, path); found && (kind == tree.Link || kind == tree.Special) {
			j.irregular[i] = true
		}
	}
	for _, l := range j.listings {
		for path, kind := range l.Irregular {
			mark(path, kind)
		}
	}
	unlisted := j.Paths
	if j.Changed != nil {
		unlisted = j.files
	}
	for _, path := range tree.Under(unlisted, j.root.Folder) {
		mark(path, j.Tree.Kind(path))
	}
}
