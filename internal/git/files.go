package git

import (
	"errors"
	"slices"
	"strings"
)

// Tracked returns the sorted paths in the index.
func (r Repo) Tracked() ([]string, error) {
	output, err := r.Output("ls-files", "-z", "--cached")
	// A path in conflict is listed once for each side.
	return slices.Compact(Fields(output)), err
}

// Untracked returns the untracked files that are not ignored, among the given
// files and folders, and the folders there that git could not read.
func (r Repo) Untracked(among []string) (files []string, unreadable map[string]error, err error) {
	args := []string{"ls-files", "-z", "--others", "--exclude-standard", "--"}
	for _, path := range among {
		args = append(args, ":(literal)"+path)
	}
	output, warnings, err := r.run(args...)
	unreadable = map[string]error{}
	for line := range strings.Lines(warnings) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			folder, cause, _ := strings.Cut(rest, "': ")
			unreadable[strings.TrimSuffix(folder, "/")] = errors.New(strings.ToLower(strings.TrimSpace(cause)))
		}
	}
	// A nested repository is listed as its folder, with a final slash.
	return slices.DeleteFunc(Fields(output), func(path string) bool { return strings.HasSuffix(path, "/") }), unreadable, err
}

// Ignores reports whether the ignore rules match a path, tracked or not.
func (r Repo) Ignores(path string) (bool, error) {
	_, err := r.Output("check-ignore", "--quiet", "--no-index", "--", "./"+path)
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status == 1 {
		return false, nil
	}
	return err == nil, err
}
