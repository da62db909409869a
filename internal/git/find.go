package git

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the work tree that holds a folder, if one does.
func Find(folder string) (repo Repo, ok bool, err error) {
	here := Repo{Top: folder}
	output, err := here.line("rev-parse", "--show-toplevel", "--git-path", "index", "--absolute-git-dir")
	if saysNoWorkTree(err) {
		return Repo{}, false, nil
	}
	if err != nil {
		return Repo{}, false, err
	}
	lines := strings.Split(output, "\n")
	if len(lines) != 3 {
		// A path holds a line break, so they cannot be told apart. Only the top is needed.
		top, err := here.line("rev-parse", "--show-toplevel")
		return Repo{Top: filepath.FromSlash(top)}, err == nil, err
	}
	repo = Repo{
		Top:   filepath.FromSlash(lines[0]),
		Index: filepath.FromSlash(lines[1]),
		Dir:   filepath.FromSlash(lines[2]),
	}
	if !filepath.IsAbs(repo.Index) {
		repo.Index = filepath.Join(folder, repo.Index)
	}
	return repo, true, nil
}

// FromTop returns the repository with its top level known. A Repo whose Top is "." runs git
// in the current folder, which does for commands that take no path.
func (r Repo) FromTop() (Repo, error) {
	if r.Top != "." {
		return r, nil
	}
	top, err := r.line("rev-parse", "--show-toplevel")
	return Repo{Top: filepath.FromSlash(top)}, err
}

// saysNoWorkTree reports whether git failed only because it ran outside a work tree.
func saysNoWorkTree(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		return false
	}
	return strings.Contains(failure.Cause, "not a git repository") ||
		strings.Contains(failure.Cause, "must be run in a work tree")
}

// AtTop returns the work tree whose top is a folder, without starting git, which
// would be a fifth of a run over a few files. It returns false if the environment or
// the repository's config might put the work tree elsewhere; then ask [Find].
func AtTop(top string) (Repo, bool) {
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_CEILING_DIRECTORIES"} {
		if os.Getenv(name) != "" {
			return Repo{}, false
		}
	}
	config, err := os.ReadFile(filepath.Join(top, ".git", "config"))
	if err != nil {
		return Repo{}, false
	}
	config = bytes.ToLower(config)
	if !bytes.Contains(config, []byte("bare = false")) || bytes.Contains(config, []byte("worktree")) {
		return Repo{}, false
	}
	repo := Repo{Top: top, Dir: filepath.Join(top, ".git")}
	if os.Getenv("GIT_INDEX_FILE") == "" {
		repo.Index = filepath.Join(top, ".git", "index")
	}
	return repo, true
}
