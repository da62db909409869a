package tree

import (
	"slices"
	"strings"
)

// IsHistoryFolder reports whether a version control system keeps its own data in a folder
// of this name. No snapshot lists what is in one, since a fix there would damage the history.
func IsHistoryFolder(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".jj", ".bzr", ".pijul", ".sl", "_darcs":
		return true
	}
	return false
}

// InHistoryFolder reports whether a path is such a folder, or lies under one.
func InHistoryFolder(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if IsHistoryFolder(name) {
			return true
		}
	}
	return false
}

// withoutHistory removes the paths that lie in such a folder.
func withoutHistory(paths []string) []string { return slices.DeleteFunc(paths, InHistoryFolder) }
