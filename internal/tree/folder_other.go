//go:build !linux

package tree

import "os"

type folderReader struct{}

func (*folderReader) read(path string) ([]entry, error) {
	found, err := os.ReadDir(path)
	entries := make([]entry, len(found))
	for i, e := range found {
		if entries[i] = (entry{name: e.Name(), kind: kindOfMode(e.Type())}); e.IsDir() {
			entries[i].name += "/"
		}
	}
	return entries, err
}
