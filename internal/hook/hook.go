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

const command = "driftvet check --staged"

// Path returns where git looks for a repository's pre-commit hook.
func Path(repo git.Repo) (string, error) {
	folder, err := repo.Path("hooks")
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "pre-commit"), nil
}

// script returns the hook. Editors and git clients often start it with a short
// PATH, so it falls back on the binary that installed it.
func script(binary string) string {
	quoted := "'" + strings.ReplaceAll(filepath.ToSlash(binary), "'", `'\''`) + "'"
	return withHeader(`if command -v driftvet >/dev/null 2>&1; then
	exec ` + command + `
fi
driftvet=` + quoted + `
if [ -x "$driftvet" ]; then
	exec "$driftvet" check --staged
fi
echo "pre-commit: driftvet is not on PATH, so this commit cannot be checked." >&2
echo "Install driftvet, or delete $0, or commit with --no-verify." >&2
exit 1
`)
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

// Install writes the hook at path, unless another hook is there. Binary is the running program.
func Install(path, binary string) error {
	whose, _, err := inspect(path)
	if err != nil {
		return err
	}
	if whose == user {
		return fmt.Errorf("%s is another hook, so it was left alone; add this line near its top:\n\n"+
			"    %s || exit 1", path, command)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(path, []byte(script(binary))); err != nil {
		return err
	}
	return os.Chmod(path, 0o755)
}

// Uninstall removes the hook at path if it is driftvet's, and reports whether it was.
// A hook of the user's that runs driftvet is an error, since commits would still be checked.
func Uninstall(path string) (removed bool, err error) {
	whose, text, err := inspect(path)
	if err != nil {
		return false, err
	}
	if whose == driftvet {
		return true, os.Remove(path)
	}
	if strings.Contains(text, command) {
		return false, fmt.Errorf("%s was written or changed by someone else, so it was left alone; "+
			"remove %q from it yourself", path, command)
	}
	return false, nil
}
