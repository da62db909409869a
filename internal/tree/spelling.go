package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// asStored returns a clean, absolute path with each name in the letter case
// that its folder has it in. macOS opens a folder in any letter case, while git's
// index and a config's globs know only that one.
func asStored(path string) string {
	parent := filepath.Dir(path)
	name := filepath.Base(path)
	if parent == path {
		return path
	}
	parent = asStored(parent)
	folder, err := os.Open(parent)
	if err != nil {
		return filepath.Join(parent, name)
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0) // without them, the name stays as it was typed
	i := slices.IndexFunc(names, func(stored string) bool { return strings.EqualFold(stored, name) })
	if i >= 0 && !slices.Contains(names, name) {
		name = names[i]
	}
	return filepath.Join(parent, name)
}
