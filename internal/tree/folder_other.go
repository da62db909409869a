//go:build !(linux && (amd64 || arm64))

package tree

import "os"

type folderReader struct{ packer }

func (*Disk) folderReader() *folderReader { return &folderReader{} }

// read returns the packed entries of the folder at an absolute path.
func (r *folderReader) read(path string) (string, error) {
	entries, err := os.ReadDir(path)
	r.reset()
	for _, e := range entries {
		r.add([]byte(e.Name()), kindOfMode(e.Type()))
	}
	return r.pack(), err
}
