package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Tracked returns the sorted paths in the index as one string, which [Fields]
// splits. A path that has a conflict comes once for each side.
func (r Repo) Tracked() (string, error) {
	if paths, ok := readPlainIndex(r.Index); ok {
		return paths, nil
	}
	return r.outputOfIndex("ls-files", "-z", "--cached")
}

// outputOfIndex is Output for a command that reads the whole index. Page faults are
// a third of git's time on a large index, so it has glibc ask for huge pages.
func (r Repo) outputOfIndex(args ...string) (string, error) {
	cmd := r.command(args...)
	// It goes first, so that a setting of the user's wins.
	cmd.Env = append([]string{"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}, cmd.Env...)
	output, _, err := run(cmd, args[0])
	return output, err
}

// Untracked returns the untracked files that are not ignored, among the given
// files and folders, and the folders there that git could not read.
func (r Repo) Untracked(among []string) (files []string, unreadable map[string]error, err error) {
	return r.listOthers(among)
}

// Unignored is Untracked for folders that are known to hold nothing tracked,
// so that git need not read the index.
func (r Repo) Unignored(folders []string) (files []string, unreadable map[string]error, err error) {
	// git takes an index file that does not exist for an empty one.
	return r.listOthers(folders, "GIT_INDEX_FILE="+filepath.Join(r.Top, ".driftvet-no-index"))
}

// listOthers runs `git ls-files --others` with more variables in its environment.
func (r Repo) listOthers(among []string, env ...string) ([]string, map[string]error, error) {
	args := []string{"ls-files", "-z", "--others", "--exclude-standard", "--"}
	for _, path := range among {
		args = append(args, ":(literal)"+path)
	}
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, env...)
	output, warnings, err := run(cmd, args[0])
	// A nested repository is listed as its folder, with a final slash.
	files := slices.DeleteFunc(Fields(output), func(path string) bool { return strings.HasSuffix(path, "/") })
	return files, unreadableFolders(warnings), err
}

// unreadableFolders reads warnings such as this one, after which git still succeeds:
//
//	warning: could not open directory 'private/': Permission denied
func unreadableFolders(warnings string) map[string]error {
	unreadable := map[string]error{}
	for line := range strings.Lines(warnings) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			folder, cause, _ := strings.Cut(rest, "': ")
			cause = strings.ToLower(strings.TrimSpace(cause))
			unreadable[strings.TrimSuffix(folder, "/")] = errors.New(cause)
		}
	}
	return unreadable
}

// Ignored reports, for each path, whether the ignore rules match it, tracked or
// not. It does not read the index, and so is quick in any repository.
func (r Repo) Ignored(paths []string) ([]bool, error) {
	// Without "./", a leading colon would be read as pathspec magic.
	input := "./" + strings.Join(paths, "\x00./") + "\x00"
	output, err := r.outputGiven(input, "check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")
	const noneIsIgnored = 1 // an exit status
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status != noneIsIgnored {
		return nil, err
	}
	// An answer is the ignore file, the line in it, the pattern there and the path.
	const (
		fieldsPerAnswer = 4
		patternField    = 2
	)
	fields := Fields(output)
	if len(fields) != fieldsPerAnswer*len(paths) {
		return nil, &Error{Command: "check-ignore", Cause: "it did not answer for every path"}
	}
	ignored := make([]bool, len(paths))
	for i := range ignored {
		pattern := fields[fieldsPerAnswer*i+patternField]
		// The pattern "*" matches the top too, which git never ignores.
		ignored[i] = pattern != "" && pattern[0] != '!' && paths[i] != "."
	}
	return ignored, nil
}

// Unwatched holds the files of a work tree whose changes `git diff` does not show.
type Unwatched struct {
	Untracked        []string // and not ignored
	AssumedUnchanged []string
	Skipped          []string         // marked skip-worktree, by hand or by a sparse checkout
	Unreadable       map[string]error // folders
}

// Unwatched lists those files.
func (r Repo) Unwatched() (Unwatched, error) {
	cmd := r.command("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
	output, warnings, err := run(cmd, "ls-files")
	files := Unwatched{Unreadable: unreadableFolders(warnings)}
	// An entry is a letter, a space and the path. A nested repository has a final slash.
	for entry := range strings.SplitSeq(output, "\x00") {
		tag, path, _ := strings.Cut(entry, " ")
		switch {
		case tag == "?" && !strings.HasSuffix(path, "/"):
			files.Untracked = append(files.Untracked, path)
		case tag == "h":
			files.AssumedUnchanged = append(files.AssumedUnchanged, path)
		case tag == "S" || tag == "s":
			files.Skipped = append(files.Skipped, path)
		}
	}
	return files, err
}

// AllFiles returns the tracked and the unignored files, and those of a commit unless that is "".
func (r Repo) AllFiles(commit string) ([]string, error) {
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard"}
	if commit != "" {
		args = append(args, "--with-tree="+commit)
	}
	output, err := r.outputOfIndex(args...)
	return Fields(output), err
}

// MayBeSparse reports, without starting git, whether this is or once was a sparse checkout.
func (r Repo) MayBeSparse() bool {
	if r.Dir == "" {
		return true
	}
	_, err := os.Stat(filepath.Join(r.Dir, "info", "sparse-checkout"))
	return err == nil
}

// Sparse returns the files that a sparse checkout keeps off the disk, sorted by path.
func (r Repo) Sparse() ([]Change, error) {
	output, err := r.outputOfIndex("ls-files", "-z", "-t", "--stage")
	var files []Change
	// An entry is "TAG MODE ID STAGE", a tab and the path.
	for entry := range strings.SplitSeq(output, "\x00") {
		if rest, ok := strings.CutPrefix(entry, "S "); ok {
			mode, rest, _ := strings.Cut(rest, " ")
			id, rest, _ := strings.Cut(rest, " ")
			_, path, _ := strings.Cut(rest, "\t")
			files = append(files, Change{Path: path, Mode: mode, ID: id})
		}
	}
	return files, err
}
