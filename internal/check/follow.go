package check

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// treeToFollow returns the root as a rename sees it when it follows imports, links and paths.
func (r *rootResult) treeToFollow(snapshot tree.Snapshot, top string) rename.Tree {
	root := r.outcome.Root
	links := func(yield func(link, target string) bool) {
		// A folder that cannot be listed has been reported by the run itself.
		listing, err := snapshot.List(tree.Walk{Folder: root.Folder})
		if err != nil {
			return
		}
		for link := range listing.Irregular {
			target, err := os.Readlink(filepath.Join(top, filepath.FromSlash(link)))
			if err == nil && !yield(link, filepath.ToSlash(target)) {
				return
			}
		}
	}
	return rename.Tree{
		Prefix:  tree.Prefix(root.Folder),
		Files:   r.outcome.Tree().Under("."),
		Read:    r.outcome.ReadOnce,
		Checked: r.outcome.Checked,
		Exists:  func(path string) bool { return snapshot.Kind(path) != tree.Missing },
		Links:   links,
	}
}

// mayMove reports whether the name of some file or folder of the run holds a term.
func (r *rootResult) mayMove() bool {
	return slices.ContainsFunc(r.Findings, func(finding rules.Finding) bool {
		return finding.Rename != nil && finding.Rename.Role == rules.AsFileName
	})
}
