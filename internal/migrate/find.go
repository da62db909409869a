package migrate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/driftvet/driftvet/internal/oserr"
	"github.com/driftvet/driftvet/internal/tree"
)

// find lists the files that paths name, each once, and every .json below a folder.
func (p *Plan) find(paths []string) error {
	seen := map[string]bool{}
	for _, given := range paths {
		if err := p.findUnder(given, seen); err != nil {
			return err
		}
	}
	return nil
}

// findUnder is find for one path. Seen holds the resolved paths of the files listed so far.
func (p *Plan) findUnder(given string, seen map[string]bool) error {
	root, err := resolve(given)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", given, oserr.Cause(err))
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Join(given, path[len(root):])
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, oserr.Cause(err))
		}
		if entry.IsDir() && tree.IsHistoryFolder(entry.Name()) {
			return fs.SkipDir
		}
		if entry.IsDir() || seen[path] {
			return nil
		}
		// A file that the user named is taken whatever its name or type.
		if path != root {
			if !strings.EqualFold(filepath.Ext(path), ".json") {
				return nil
			}
			if !entry.Type().IsRegular() {
				p.Skipped = append(p.Skipped, name)
				return nil
			}
		}
		seen[path] = true
		p.Files = append(p.Files, &File{Name: name, path: path})
		return nil
	})
}

// resolve returns the one absolute spelling of a path, which may link to a folder but not to a file.
func resolve(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if link, err := os.Lstat(path); err == nil && link.Mode()&fs.ModeSymlink != 0 && !info.IsDir() {
		return "", errors.New("it is a symbolic link; name the file that it points to")
	}
	return tree.Resolve(path)
}
