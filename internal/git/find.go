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
	output, err := Repo{Top: folder}.Output("rev-parse", "--show-toplevel", "--git-path", "index")
	if failure, failed := errors.AsType[*Error](err); failed {
		if strings.Contains(failure.Cause, "not a git repository") || strings.Contains(failure.Cause, "must be run in a work tree") {
			err = nil
		}
		return Repo{}, false, err
	}
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if len(lines) != 2 { // a path holds a line break
		output, err = Repo{Top: folder}.Output("rev-parse", "--show-toplevel")
		return Repo{Top: filepath.FromSlash(strings.TrimSuffix(output, "\n"))}, err == nil, err
	}
	repo = Repo{Top: filepath.FromSlash(lines[0]), Index: filepath.FromSlash(lines[1])}
	if !filepath.IsAbs(repo.Index) {
		repo.Index = filepath.Join(folder, repo.Index)
	}
	return repo, true, nil
}

// Ordinary returns the work tree whose top is a folder, if nothing could make
// git see it otherwise. Asking git instead is a fifth of a run over a few files.
func Ordinary(top string) (Repo, bool) {
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_CEILING_DIRECTORIES"} {
		if os.Getenv(name) != "" {
			return Repo{}, false
		}
	}
	config, err := os.ReadFile(filepath.Join(top, ".git", "config"))
	config = bytes.ToLower(config)
	if err != nil || !bytes.Contains(config, []byte("bare = false")) || bytes.Contains(config, []byte("worktree")) {
		return Repo{}, false
	}
	repo := Repo{Top: top}
	if os.Getenv("GIT_INDEX_FILE") == "" {
		repo.Index = filepath.Join(top, ".git", "index")
	}
	return repo, true
}
