package tree

import (
	"slices"
	"sort"
	"strings"
)

// Prefix returns what the paths under a folder start with: "a/b/" for "a/b", and "" for the top.
func Prefix(folder string) string {
	if folder == "." {
		return ""
	}
	return folder + "/"
}

// Split returns the folder that holds a path, and the path's last segment.
func Split(path string) (folder, name string) {
	i := strings.LastIndexByte(path, '/')
	if i < 0 {
		return ".", path
	}
	return path[:i], path[i+1:]
}

// Within reports whether path is folder or lies under it.
func Within(path, folder string) bool {
	if folder == "." {
		return true
	}
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || rest[0] == '/')
}

// Under returns the part of the sorted paths that lies under a folder.
func Under(paths []string, folder string) []string { return WithPrefix(paths, Prefix(folder)) }

// WithPrefix returns the part of the sorted paths that starts with a prefix.
func WithPrefix(paths []string, prefix string) []string {
	paths = paths[sort.SearchStrings(paths, prefix):]
	n := sort.Search(len(paths), func(i int) bool { return !strings.HasPrefix(paths[i], prefix) })
	return paths[:n:n]
}

// Merge returns the sorted union of two sorted lists. If few is empty, it returns many itself.
func Merge(many, few []string) []string {
	if len(few) == 0 {
		return many
	}
	merged := make([]string, 0, len(many)+len(few))
	for _, path := range few {
		i, found := slices.BinarySearch(many, path)
		merged = append(merged, many[:i]...)
		many = many[i:]
		if !found {
			merged = append(merged, path)
		}
	}
	return append(merged, many...)
}
