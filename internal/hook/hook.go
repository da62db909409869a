// Package hook installs and removes driftvet's git pre-commit hook.
package hook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/git"
)

const (
	arguments = "check --staged"
	command   = "driftvet " + arguments
)

// A Hook is the place of a repository's pre-commit hook.
type Hook struct {
	Path string

	top    string // of the work tree
	shared bool   // the file is one that is committed, and so runs on other machines too
}

// Find returns where a pre-commit hook runs and lasts.
func Find(repo git.Repo) (Hook, error) {
	folder, err := repo.Path("hooks")
	if err != nil {
		return Hook{}, err
	}
	// husky points git at .husky/_, and rewrites that folder on every `npm install`.
	// The stubs there call its script "h", which runs the hooks in the folder above.
	_, err = os.Stat(filepath.Join(folder, "h"))
	husky := err == nil && filepath.Base(folder) == "_"
	if husky {
		folder = filepath.Dir(folder)
	}
	return Hook{Path: filepath.Join(folder, "pre-commit"), top: repo.Top, shared: husky}, nil
}

// withHeader puts two lines above a script's body: the #! line, and a checksum
// of the body. The checksum lets any release recognise a hook that another
// release wrote, and tell it from one that the user has edited since.
func withHeader(body string) string {
	const header = "#!/bin/sh\n# Written by \"driftvet hook install\" (checksum %016x).\n"
	return fmt.Sprintf(header, xxh3.HashString(body)) + body
}

// An owner says who may change the hook.
type owner int

const (
	nobody   owner = iota // there is no hook
	driftvet              // it is as some release of driftvet wrote it
	user                  // it is any other file, or a link
)

// inspect returns whose the hook at path is, and its text if it is a regular file.
func inspect(path string) (owner, string, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nobody, "", nil
	case err != nil:
		return nobody, "", err
	case !info.Mode().IsRegular():
		return user, "", nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nobody, "", err
	}
	text := string(data)
	_, afterFirstLine, _ := strings.Cut(text, "\n")
	_, body, _ := strings.Cut(afterFirstLine, "\n")
	if text == withHeader(body) {
		return driftvet, text, nil
	}
	return user, text, nil
}

// Install writes the hook, unless another hook is there. Binary is the running program.
func (h Hook) Install(binary string) error {
	whose, _, err := inspect(h.Path)
	if err != nil {
		return err
	}
	runner, err := h.chooseRunner(binary)
	if whose == user {
		return fmt.Errorf("%s is another hook, so it was left alone; add this line near its top:\n\n"+
			"    %s || exit 1", h.Path, runner.line)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(h.Path), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(h.Path, []byte(withHeader(runner.script))); err != nil {
		return err
	}
	return os.Chmod(h.Path, 0o755)
}

// Uninstall removes the hook if it is driftvet's, and reports whether it was.
// A hook of the user's that runs driftvet is an error, since commits would still be checked.
func (h Hook) Uninstall() (removed bool, err error) {
	whose, text, err := inspect(h.Path)
	if err != nil {
		return false, err
	}
	if whose == driftvet {
		return true, os.Remove(h.Path)
	}
	if strings.Contains(text, "driftvet") && strings.Contains(text, arguments) {
		return false, fmt.Errorf("%s was written or changed by someone else, so it was left alone; "+
			"remove %q from it yourself", h.Path, command)
	}
	return false, nil
}
