package rename

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A Tree is all that is under the root of a rename. The paths that its functions take
// and give are from the top, as those of findings are. They are called one at a time.
type Tree struct {
	Prefix string   // the root's path with a slash, or "" for the top
	Files  []string // sorted, and below the root
	// Read returns a file that nobody else has, or nil.
	Read func(path string) *rules.File
	// Checked reports whether the run took a file in, and so may edit it.
	Checked func(path string) bool
	// Exists reports whether anything is at a path, even if git ignores it.
	Exists func(path string) bool
	// Links yields each symbolic link with its target.
	Links iter.Seq2[string, string]
}

// Follow readies uses for [Decide] by what the rest of a tree says of them. They must be all that there are.
//
// A file or folder whose name holds a term gets its move, and the imports, links and paths that lead
// to it share its decision. So do a heading and the links to it. What is a dependency's stays.
// It returns the uses with any that no rule can find, and the obstacles that no single file shows.
func Follow(uses []Use, tree Tree, options Options) ([]Use, []Obstacle) {
	f := &follower{
		Tree:     tree,
		options:  options,
		entries:  map[string]*entry{},
		siblings: map[string]map[string][]string{},
	}
	f.index = refs.NewIndex(tree.Files, f.read)
	f.planMoves(uses)
	rivals := f.followAll(uses)
	f.spareBorrowed(uses)
	spareGoCalls(uses)
	obstacles := slices.Concat(f.goClashes(uses), f.inheritedClashes(rivals))
	return append(uses, f.wrappedMessages(uses)...), obstacles
}

// A follower looks at a tree for the sake of some uses. Its paths are below the root.
type follower struct {
	Tree
	options Options
	index   *refs.Index
	entries map[string]*entry
	reading sync.Mutex

	// These are filled when they are first needed.
	siblings map[string]map[string][]string // by folder; see namesIn
	pins     map[string]string              // see pinOf
}

func (f *follower) belowRoot(path string) string { return strings.TrimPrefix(path, f.Prefix) }

func (f *follower) read(path string) *rules.File {
	f.reading.Lock()
	defer f.reading.Unlock()
	file := f.Read(f.Prefix + path)
	if file != nil {
		file.Path = path
	}
	return file
}

func (f *follower) locationOf(file *rules.File, offset int) Location {
	return Location{Path: f.Prefix + file.Path, Line: file.Line(offset)}
}

// ownFiles returns those that are not vendored, in the languages that are wanted.
func (f *follower) ownFiles(isWanted func(syntax.Language) bool) []string {
	var paths []string
	for _, path := range f.Files {
		if isWanted(syntax.ByPath(path)) && !refs.IsVendored(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// gather looks at some files on all processors, and returns what it finds in
// each, in order. That is the zero value for one that cannot be read.
func gather[T any](f *follower, paths []string, look func(*rules.File) T) []T {
	found := make([]T, len(paths))
	parallel.Job{Items: len(paths), BatchSize: 1}.Each(func(batch parallel.Batch) {
		file := f.read(paths[batch.Start])
		if file != nil {
			found[batch.Start] = look(file)
			syntax.Release(file)
		}
	})
	return found
}
