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

// A Change is the new state of a path that differs between a commit and the index or the work tree.
type Change struct {
	Path string
	Mode string // in octal; all zeros if the path was deleted
	ID   string // of the blob, if it is in the index
}

// Staged returns how the index differs from a commit or tree.
func (r Repo) Staged(from string) ([]Change, error) {
	return r.changes("--cached", "--ita-invisible-in-index", from)
}

// Edited returns how the tracked files on disk differ from a commit. The result
// may hold files that were only touched.
func (r Repo) Edited(from string) ([]Change, error) { return r.changes(from) }

// changes runs `git diff-index`, which unlike `git diff` neither heeds the user's
// diff settings nor writes the index.
func (r Repo) changes(args ...string) ([]Change, error) {
	command := []string{"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty"}
	output, err := r.outputOfIndex(slices.Concat(command, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	staged := args[0] == "--cached"
	var changes []Change
	// Each change is ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS", and then its path.
	for pair := range slices.Chunk(Fields(output), 2) {
		fields := strings.Fields(pair[0])
		if len(pair) != 2 || len(fields) != 5 {
			return nil, &Error{Command: "diff-index", Cause: "it printed " + quote.Text(pair[0])}
		}
		change := Change{Path: pair[1], Mode: fields[1], ID: fields[3]}
		unmerged := fields[4] == "U"
		if unmerged && staged {
			return nil, fmt.Errorf(
				"%s has a conflict, so the index holds no one version of it; resolve it and `git add` it",
				change.Path)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// EmptyTree returns the id of the tree with no files, which depends on the repository's hash.
func (r Repo) EmptyTree() (string, error) { return r.line("hash-object", "-t", "tree", "--stdin") }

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
	const noCommonAncestor = 1 // an exit status
	failure, _ := errors.AsType[*Error](err)
	quoted := quote.Text(revision)
	switch {
	case failure.Status == noCommonAncestor:
		return "", fmt.Errorf("%s and HEAD have no merge base here; %s", quoted, r.fetchAdvice(revision))
	case strings.Contains(revision, ".."):
		return "", fmt.Errorf("%s is a range; give the one revision to compare with, such as origin/main", quoted)
	case !r.HasCommit("HEAD"):
		return "", errors.New("there is no commit yet to compare with; use --staged")
	case !r.HasCommit(revision):
		return "", fmt.Errorf("there is no commit %s here; %s", quoted, r.fetchAdvice(revision))
	}
	return "", err
}

// fetchAdvice tells the user how to get a revision, or its history, into the clone.
func (r Repo) fetchAdvice(revision string) string {
	if r.Shallow() {
		return "this clone is shallow, so fetch its history: " +
			"git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*' " +
			"(fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)"
	}
	refspec := revision
	if branch, ok := strings.CutPrefix(revision, "origin/"); ok {
		// In a clone of one other branch, git creates origin/main only if the refspec names it.
		refspec = branch + ":refs/remotes/" + revision
	}
	return "check its spelling, or fetch it: git fetch origin " + quote.Clip(refspec)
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

// Partial reports whether the clone may lack objects, which git fetches when they are read.
func (r Repo) Partial() bool {
	_, err := r.Output("config", "--get-regexp", `^remote\..*\.promisor$`, "^true$")
	return err == nil
}

// A Commit is one entry of [Repo.History].
type Commit struct {
	ID   string
	Date time.Time // the committer's
}

// History returns the last n commits on the first-parent line of HEAD, oldest first.
func (r Repo) History(n int) ([]Commit, error) {
	output, err := r.Output("rev-list", "--first-parent", "--reverse", "--max-count="+strconv.Itoa(n),
		"--format=%cI", "--encoding=UTF-8", "HEAD", "--")
	var commits []Commit
	// Each commit is a line "commit ID", and then a line with its date.
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if id, ok := strings.CutPrefix(line, "commit "); ok {
			commits = append(commits, Commit{ID: id})
		} else if date, err := time.Parse(time.RFC3339, line); err == nil && commits != nil {
			commits[len(commits)-1].Date = date
		}
	}
	return commits, err
}
