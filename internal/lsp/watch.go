package lsp

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/driftvet/driftvet/internal/config"
)

// A watchList holds the files that decide which rules run and what they hide, as they last were.
type watchList struct {
	files  map[string]fs.FileInfo // nil for one that is not there
	always bool                   // it is not known which files matter
}

// addConfigsAbove adds each place at which a config or a baseline would apply to a file.
func (w *watchList) addConfigsAbove(path string) {
	for folder := filepath.Dir(path); folder != path; folder = filepath.Dir(path) {
		w.add(filepath.Join(folder, config.FileName), filepath.Join(folder, config.BaselineName))
		path = folder
	}
}

func (w *watchList) add(paths ...string) {
	if w.files == nil {
		w.files = map[string]fs.FileInfo{}
	}
	for _, path := range paths {
		if _, known := w.files[path]; !known {
			w.files[path], _ = os.Stat(path)
		}
	}
}

func (w *watchList) changed() bool {
	for path, before := range w.files {
		now, _ := os.Stat(path)
		if !isUnchanged(before, now) {
			return true
		}
	}
	return w.always
}

func isUnchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before == now
	}
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}
