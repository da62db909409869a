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
	if err == nil && !filepath.IsAbs(path) {
		// The current folder's own links go first, or ".." would lead elsewhere.
		var cwd string
		if cwd, err = os.Getwd(); err == nil {
			cwd, err = filepath.EvalSymlinks(cwd)
		}
		path = filepath.Join(cwd, path)
	}
	if err == nil && runtime.GOOS == "darwin" { // on Windows, EvalSymlinks has done it
		path = asStored(path)
	}
	return path, err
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

// Shown returns an absolute path as the user would type it.
func Shown(file string) string {
	if cwd, err := Resolve("."); err == nil {
		if relative, err := filepath.Rel(cwd, file); err == nil && len(relative) < len(file) {
			return relative
		}
	}
	return file
}
