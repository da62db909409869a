package tree

import (
	"iter"
	"strings"
)

// Entries yields the path and the name of each of some sorted files, and before it
// those of each folder that no earlier file is in. A folder's path and name end in a
// slash. For a/b.go and a/c.go, the names are "a/", "b.go" and "c.go".
func Entries(files []string) iter.Seq2[string, string] {
	return func(yield func(path, name string) bool) {
		folder := "" // the latest one, with its slash
		for _, file := range files {
			for !strings.HasPrefix(file, folder) {
				parentEnd := strings.LastIndexByte(folder[:len(folder)-1], '/') + 1
				folder = folder[:parentEnd]
			}
			for {
				nameStart := len(folder)
				slash := strings.IndexByte(file[nameStart:], '/')
				if slash < 0 {
					break
				}
				folder = file[:nameStart+slash+1]
				if !yield(folder, folder[nameStart:]) {
					return
				}
			}
			if !yield(file, file[len(folder):]) {
				return
			}
		}
	}
}
