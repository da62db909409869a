package tree

import (
	"io/fs"
	"os"
	"path/filepath"
)

// LinkOutOfRepository returns the first part of a path, as the user typed it, that is a
// symbolic link in a git work tree and leads out of its files. It returns "" if none is.
// Anyone who can commit may have put such a link there.
func LinkOutOfRepository(path string) string {
	for end := 1; end <= len(path); end++ {
		if end < len(path) && !os.IsPathSeparator(path[end]) {
			continue
		}
		link := path[:end]
		if info, err := os.Lstat(link); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		typedFolder, _ := filepath.Split(link)
		folder, err := Resolve(typedFolder + ".")
		if err != nil {
			continue
		}
		tops := FoldersHolding(folder, ".git")
		if len(tops) > 0 && Outside(tops[0], link) {
			return link
		}
	}
	return ""
}

// Outside reports whether a path, with its links followed, leads to anything but the files
// of the tree at top. git's own folder is not among them, as it may hold a password.
func Outside(top, path string) bool {
	target, err := Resolve(path)
	if err != nil {
		return true
	}
	below, inside := Relative(top, target)
	return !inside || InHistoryFolder(below)
}
