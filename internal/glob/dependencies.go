package glob

import (
	"slices"
	"strings"
)

// DependencyFolders returns the names of the folders that hold other people's
// code, which are excluded by default at any depth.
func DependencyFolders() []string { return []string{"node_modules", "vendor", ".venv"} }

// NamesDependencies reports whether one of the globs spells out one of the
// [DependencyFolders], as "**/{dist,vendor}/**" does and "**/*.js" does not.
func NamesDependencies(globs []string) bool {
	isSeparator := func(r rune) bool { return strings.ContainsRune("/{,}", r) }
	for _, pattern := range globs {
		if strings.HasPrefix(pattern, "!") {
			continue
		}
		for name := range strings.FieldsFuncSeq(pattern, isSeparator) {
			if slices.Contains(DependencyFolders(), name) {
				return true
			}
		}
	}
	return false
}
