package check

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A view is the [rules.Tree] of a job. Its methods take and give paths relative
// to the root, and are for one goroutine at a time.
type view struct {
	job  *job
	memo rules.Memo

	focus      []string
	under      map[string][]string
	direct     map[string][]string
	exclusions map[string]config.Exclusion
	files      map[string]*rules.File

	faults harvest // the files that could not be read
	err    error
}

func newView(j *job) *view {
	return &view{
		job: j, under: map[string][]string{}, direct: map[string][]string{},
		exclusions: map[string]config.Exclusion{}, files: map[string]*rules.File{},
	}
}

func (v *view) inside(paths []string) []string {
	if v.job.root.Folder == "." {
		return paths
	}
	inside := make([]string, len(paths))
	for i, path := range paths {
		inside[i] = v.job.root.Inside(path)
	}
	return inside
}

func (v *view) Memo() *rules.Memo { return &v.memo }

func (v *view) Focus() []string {
	if v.focus == nil {
		v.focus = v.inside(v.job.focus)
	}
	return v.focus
}

func (v *view) Under(folder string) []string {
	for around := folder; ; around, _ = tree.Split(around) {
		if files, ok := v.under[around]; ok {
			return tree.Under(files, folder)
		}
		if around == "." || !fs.ValidPath(around) {
			break
		}
	}
	v.under[folder] = v.list(folder, nil)
	return v.under[folder]
}

// directlyIn returns the files in a folder, without those of its subfolders. The view keeps the slice.
func (v *view) directlyIn(folder string) []string {
	files, ok := v.direct[folder]
	if !ok {
		for _, path := range v.list(folder, func(string) bool { return false }) {
			if parent, _ := tree.Split(path); parent == folder {
				files = append(files, path)
			}
		}
		v.direct[folder] = files
	}
	return files
}

// list answers from the run's own listing where that is whole. It may give more than enter asks for.
func (v *view) list(folder string, enter func(string) bool) []string {
	if !fs.ValidPath(folder) {
		return nil
	}
	j, outside := v.job, v.job.root.Outside(folder)
	if listing := j.listingOf(outside); listing != nil && !slices.ContainsFunc(listing.Passed, func(passed string) bool {
		return tree.Within(outside, passed) || enter == nil && tree.Within(passed, outside)
	}) {
		return v.inside(tree.Under(listing.Files, outside))
	}
	if j.Tree.Kind(outside) != tree.Folder {
		return nil
	}
	listing, err := j.Tree.List(tree.Walk{Folder: outside, Enter: enter})
	if err != nil {
		v.err = cmp.Or(v.err, err)
		return nil
	}
	// The run may hold files that git ignores.
	return v.inside(tree.Merge(listing.Files, tree.Under(j.files, outside)))
}

func (v *view) Has(path string) bool {
	if !fs.ValidPath(path) || !isFile(v.job.Tree.Kind(v.job.root.Outside(path))) {
		return false
	}
	if _, found := slices.BinarySearch(v.job.files, v.job.root.Outside(path)); found {
		return true
	}
	folder, _ := tree.Split(path)
	_, found := slices.BinarySearch(v.directlyIn(folder), path)
	return found
}

func (v *view) Excluded(path string) bool {
	j := v.job
	if j.NoExcludes || !fs.ValidPath(path) {
		return false
	}
	path = j.root.Outside(path)
	if _, found := slices.BinarySearch(j.focus, path); found {
		return false
	}
	folder, _ := tree.Split(path)
	exclusion, ok := v.exclusions[folder]
	if !ok {
		var err error
		exclusion, err = j.Roots.Exclusion(folder, j.root)
		v.exclusions[folder], v.err = exclusion, cmp.Or(v.err, err)
	}
	return exclusion.Excludes(path)
}

func (v *view) Covers(folder string) bool { return v.job.covers(v.job.root.Outside(folder)) }

func (v *view) LeftOut(path string) bool {
	return fs.ValidPath(path) && !v.Has(path) && isFile(tree.NewDisk(v.job.Roots.Top).Kind(v.job.root.Outside(path)))
}

func (v *view) Read(path string) *rules.File {
	file, ok := v.files[path]
	if !ok {
		if v.Has(path) {
			file = v.read(path)
		}
		v.files[path] = file
	}
	return file
}

// read is Read for a file known to be listed, which the view does not keep.
func (v *view) read(path string) *rules.File {
	outside := v.job.root.Outside(path)
	file, err := v.job.recallFile(path, func() (*rules.File, error) {
		raw, err := tree.ReadFile(v.job.Tree, outside, limitOf(path))
		return &rules.File{Path: path, Text: textfile.Decode(raw)}, err
	})
	if err == nil {
		return file
	}
	// Outside the run too: what depends on the file has gone unchecked.
	if !errors.Is(err, fs.ErrNotExist) && !v.Excluded(path) {
		v.faults.unreadable(outside, err)
	}
	return nil
}

func limitOf(file string) textfile.Limit {
	switch {
	case strings.EqualFold(path.Ext(file), ".pen"):
		return textfile.PenLimit
	case syntax.ByPath(file) == syntax.Markdown:
		return textfile.MarkdownLimit
	}
	return textfile.TextLimit
}
