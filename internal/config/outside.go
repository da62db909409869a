package config

import (
	"fmt"
	"os"
	"regexp"

	"github.com/driftvet/driftvet/internal/tree"
)

// withoutTextOf returns an error that quotes nothing of the file at an absolute path. A
// committed config or link may name any file of the machine, and an error about that
// file's text would print it into a CI log.
func withoutTextOf(file string, err error) error {
	// An error about a file's text starts "FILE:LINE", after the place that names the file.
	upToLine := regexp.MustCompile(`(?s)^(|.*?: )` + regexp.QuoteMeta(tree.Shown(file)) + `:\d+`)
	place := upToLine.FindString(err.Error())
	if place == "" {
		return err
	}
	return fmt.Errorf("%s: not a valid config or pack; it lies outside the repository, so its text is not "+
		"quoted (to see the mistake, give its real path to --config or --pack)", place)
}

// load is loadQuoting, with errors that quote no file from outside the tree. A config
// that the user named there is the user's own, and so are its packs.
func (l *loader) load(file string, read reader) (*Config, error) {
	var files []string
	config, err := l.loadQuoting(file, func(file string) ([]byte, error) {
		files = append(files, file)
		return read(file)
	})
	if err == nil {
		return config, nil
	}
	namedOutside := file == l.selection.configFile && !l.selection.configIsLinked && l.roots.isOutside(file)
	for _, file := range files {
		if !namedOutside && l.roots.isOutside(file) {
			err = withoutTextOf(file, err)
		}
	}
	return nil, err
}

// isOutside reports whether the text of the file at an absolute path comes from outside the tree.
func (r *Roots) isOutside(file string) bool {
	path, inside := tree.Relative(r.Top, file)
	_, err := os.Lstat(file)
	if inside && err != nil && r.Snapshot.Kind(path) == tree.File {
		return false // It is in git, and not on disk.
	}
	return tree.Outside(r.Top, file)
}
