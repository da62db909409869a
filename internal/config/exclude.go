package config

import (
	"slices"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/tree"
)

func defaultExcludes() glob.List {
	var patterns []string
	for _, name := range glob.DependencyFolders() {
		patterns = append(patterns, "**/"+name+"/**")
	}
	return glob.MustList(patterns...)
}

// An Exclusion says which of the files directly in one folder are left unchecked.
type Exclusion []rootExcludes

// rootExcludes are patterns, with the root that they are relative to.
type rootExcludes struct {
	root *Root
	list glob.List
}

// Exclusion returns the excludes that hold for the files directly in a folder.
// The root from is that of the folder that the user named. The configs around
// it have no say, so that a project that an outer one excludes can still be checked.
func (r *Roots) Exclusion(folder string, from *Root) (Exclusion, error) {
	var exclusion Exclusion
	err := r.eachExcludeList(folder, from, func(root *Root, list glob.List) bool {
		prefix := tree.Prefix(root.ToRoot(folder))
		list = list.In(prefix)
		if len(list) == 0 {
			return true
		}
		exclusion = append(exclusion, rootExcludes{root: root, list: list})
		// The config of an excluded folder is not read, as it may be broken or not ours.
		return !list.Covers(prefix)
	})
	return exclusion, err
}

// Excludes reports whether the file at path is left unchecked.
func (e Exclusion) Excludes(path string) bool {
	for _, excludes := range e {
		if excludes.list.Match(excludes.root.ToRoot(path)) {
			return true
		}
	}
	return false
}

// Prunes reports whether every file under a folder is excluded; from is as for
// Exclusion. A config that cannot be read prunes nothing, and is reported later.
func (r *Roots) Prunes(folder string, from *Root) bool {
	covered := false
	_ = r.eachExcludeList(folder, from, func(root *Root, list glob.List) bool {
		covered = list.Covers(tree.Prefix(root.ToRoot(folder)))
		return !covered
	})
	return covered
}

// eachExcludeList calls visit with the excludes of each root around a folder, from
// the root from inwards, until visit returns false.
func (r *Roots) eachExcludeList(folder string, from *Root, visit func(*Root, glob.List) bool) error {
	const usualDepth = 4 // a constant capacity keeps the slice off the heap
	innermostFirst := make([]*Root, 0, usualDepth)
	for root := r.Of(folder); root != nil; root = root.Outer {
		innermostFirst = append(innermostFirst, root)
		if root == from {
			break
		}
	}
	for i, root := range slices.Backward(innermostFirst) {
		config, err := root.Config()
		if err != nil {
			return err
		}
		list := config.exclude
		if i > 0 {
			// The inner config has the defaults too, and may undo them with "!vendor/".
			// So they are left to it, unless it lies in an excluded folder itself.
			innerConfig := innermostFirst[i-1].ToTop(FileName)
			if !list.Match(root.ToRoot(innerConfig)) {
				list = config.writtenExclude
			}
		}
		if !visit(root, list) {
			break
		}
	}
	return nil
}
