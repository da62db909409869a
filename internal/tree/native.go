package tree

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Resolve returns the absolute path, free of links, of something that exists.
func Resolve(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(path) {
		cwd, err := os.Getwd()
		if err != nil {
			return "", err
		}
		// The current folder's own links are followed first, or ".." would lead elsewhere.
		cwd, err = filepath.EvalSymlinks(cwd)
		if err != nil {
			return "", err
		}
		path = filepath.Join(cwd, path)
	}
	// Windows ignores letter case too, but there EvalSymlinks has corrected it.
	if runtime.GOOS == "darwin" {
		path = asStored(path)
	}
	return path, nil
}

// Relative returns an absolute path as a path of the tree at top, and whether it is inside.
func Relative(top, path string) (string, bool) {
	relative, err := filepath.Rel(top, path)
	if err != nil {
		return filepath.ToSlash(path), false
	}
	relative = filepath.ToSlash(relative)
	return relative, relative != ".." && !strings.HasPrefix(relative, "../")
}

// Shown returns an absolute path as the user would type it: relative to the current
// folder, if that is shorter.
func Shown(file string) string {
	cwd, err := Resolve(".")
	if err != nil {
		return file
	}
	relative, err := filepath.Rel(cwd, file)
	if err != nil || len(relative) >= len(file) {
		return file
	}
	return relative
}
