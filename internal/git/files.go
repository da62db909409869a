package git

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

// Tracked returns the sorted paths in the index, for [Fields]. One in conflict comes once for each side.
func (r Repo) Tracked() (string, error) { return r.onIndex("ls-files", "-z", "--cached") }

// onIndex is Output for a command that reads the whole index. Page faults are a
// third of git's time on a large one, so it has glibc ask for huge pages.
func (r Repo) onIndex(args ...string) (string, error) {
	cmd := r.command(args...)
	// It goes first, so that a setting of the user's wins.
	cmd.Env = append([]string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}, cmd.Env...)
	output, _, err := run(cmd, args[0])
	return output, err
}

// Untracked returns the untracked files that are not ignored, among the given
// files and folders, and the folders there that git could not read.
func (r Repo) Untracked(among []string) (files []string, unreadable map[string]error, err error) {
	return r.others(among)
}

// Unignored is Untracked for folders that are known to hold nothing tracked,
// so that git need not read the index.
func (r Repo) Unignored(folders []string) (files []string, unreadable map[string]error, err error) {
	// git takes an index file that does not exist for an empty one.
	return r.others(folders, "GIT_INDEX_FILE="+filepath.Join(r.Top, ".driftvet-no-index"))
}

func (r Repo) others(among []string, env ...string) (files []string, unreadable map[string]error, err error) {
	args := []string{"ls-files", "-z", "--others", "--exclude-standard", "--"}
	for _, path := range among {
		args = append(args, ":(literal)"+path)
	}
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, env...)
	output, warnings, err := run(cmd, args[0])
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

// Ignored reports, for each path, whether the ignore rules match it, tracked or
// not. It does not read the index, and so is quick in any repository.
func (r Repo) Ignored(paths []string) ([]bool, error) {
	cmd := r.command("check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	// Without "./", a leading colon would be read as pathspec magic.
	cmd.Stdin = strings.NewReader("./" + strings.Join(paths, "\x00./") + "\x00")
	output, _, err := run(cmd, "check-ignore")
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status != 1 { // 1 says that none is
		return nil, err
	}
	const fields, patternField = 4, 2 // source, line, pattern, path
	answers, ignored := Fields(output), make([]bool, len(paths))
	if len(answers) != fields*len(paths) {
		return nil, &Error{Command: "check-ignore", Cause: "it did not answer for every path"}
	}
	for i := range ignored {
		pattern := answers[fields*i+patternField]
		ignored[i] = pattern != "" && pattern[0] != '!'
	}
	return ignored, nil
}
