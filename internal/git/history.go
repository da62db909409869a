package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/driftvet/driftvet/internal/quote"
)

// A Change is a path as the index or the work tree has it, where a commit has it otherwise.
type Change struct {
	Path string
	Mode string // in octal; all zeros if the path is gone
	ID   string // of the blob, if it is in the index
}

// Staged returns how the index differs from a commit or tree.
func (r Repo) Staged(from string) ([]Change, error) {
	return r.changes("--cached", "--ita-invisible-in-index", from)
}

// Edited returns how the tracked files on disk differ from a commit. It may
// hold files that were only touched.
func (r Repo) Edited(from string) ([]Change, error) { return r.changes(from) }

// changes uses plumbing, which neither heeds the user's diff settings nor writes the index.
func (r Repo) changes(args ...string) ([]Change, error) {
	output, err := r.onIndex(slices.Concat([]string{"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty"}, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for pair := range slices.Chunk(Fields(output), 2) {
		fields := strings.Fields(pair[0]) // both modes, both ids, and the status
		if len(pair) != 2 || len(fields) != 5 {
			return nil, &Error{Command: "diff-index", Cause: "it printed " + quote.Text(pair[0])}
		}
		if fields[4] == "U" && args[0] == "--cached" {
			return nil, fmt.Errorf("%s has a conflict, so the index holds no one version of it; resolve it and `git add` it", pair[1])
		}
		changes = append(changes, Change{Path: pair[1], Mode: fields[1], ID: fields[3]})
	}
	return changes, nil
}

// EmptyTree returns the id of the tree with no files, which depends on the repository's hash.
func (r Repo) EmptyTree() (string, error) { return r.line("hash-object", "-t", "tree", "--stdin") }

func (r Repo) line(args ...string) (string, error) {
	output, err := r.Output(args...)
	return strings.TrimSuffix(output, "\n"), err
}

// Path returns the absolute path of something in git's own folder, such as "hooks".
func (r Repo) Path(name string) (string, error) {
	path, err := r.line("rev-parse", "--git-path", name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.Top, path)
	}
	return path, err
}

// MergeHeads returns the commits that are being merged into HEAD, if any are.
func (r Repo) MergeHeads() ([]string, error) {
	path, err := r.Path("MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	heads, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.Fields(string(heads)), err
}

// MergeBase returns the commit where HEAD parted from a revision.
func (r Repo) MergeBase(revision string) (string, error) {
	base, err := r.line("merge-base", "--", revision, "HEAD")
	if err == nil {
		return base, nil
	}
	advice := "check its spelling, or fetch it: git fetch origin " + quote.Clip(refspec(revision))
	if r.Shallow() {
		advice = "this clone is shallow, so fetch its history: git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*' " +
			"(fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)"
	}
	switch failure, _ := errors.AsType[*Error](err); {
	case failure.Status == 1:
		return "", fmt.Errorf("%s and HEAD have no merge base here; %s", quote.Text(revision), advice)
	case strings.Contains(revision, ".."):
		return "", fmt.Errorf("%s is a range; give the one revision to compare with, such as origin/main", quote.Text(revision))
	case !r.HasCommit("HEAD"):
		return "", errors.New("there is no commit yet to compare with; use --staged")
	case !r.HasCommit(revision):
		return "", fmt.Errorf("there is no commit %s here; %s", quote.Text(revision), advice)
	}
	return "", err
}

// refspec returns what makes git fetch create a branch of origin, even in a clone of another branch alone.
func refspec(revision string) string {
	if branch, ok := strings.CutPrefix(revision, "origin/"); ok {
		return branch + ":refs/remotes/" + revision
	}
	return revision
}

// HasCommit reports whether a revision names a commit that the repository has.
func (r Repo) HasCommit(revision string) bool {
	_, err := r.Output("rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	return err == nil
}

// Shallow reports whether the clone lacks part of its history.
func (r Repo) Shallow() bool {
	answer, _ := r.line("rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// A Commit is one of a history.
type Commit struct {
	ID   string
	Date time.Time // the committer's
}

// History returns the last n commits on the first-parent line of HEAD, oldest first.
func (r Repo) History(n int) ([]Commit, error) {
	output, err := r.Output("rev-list", "--first-parent", "--reverse", "--max-count="+strconv.Itoa(n), "--format=%cI", "HEAD", "--")
	var commits []Commit
	for line := range strings.Lines(output) {
		if id, ok := strings.CutPrefix(strings.TrimSpace(line), "commit "); ok {
			commits = append(commits, Commit{ID: id})
		} else if date, err := time.Parse(time.RFC3339, strings.TrimSpace(line)); err == nil && commits != nil {
			commits[len(commits)-1].Date = date
		}
	}
	return commits, err
}

// Sparse returns the sorted paths that a sparse checkout keeps off the disk.
func (r Repo) Sparse() ([]string, error) {
	output, err := r.Output("ls-files", "-z", "-t")
	var paths []string
	for _, field := range Fields(output) {
		if path, ok := strings.CutPrefix(field, "S "); ok {
			paths = append(paths, path)
		}
	}
	return paths, err
}
