// Package hook installs and removes driftvet's git pre-commit hook.
package hook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/atomicfile"
)

// Name is the hook's file name in git's hooks folder.
const Name = "pre-commit"

const command = "driftvet check --staged"

// script returns the hook. Editors and git clients often start it with a short
// PATH, so it falls back on the binary that installed it.
func script(binary string) string {
	quoted := "'" + strings.ReplaceAll(filepath.ToSlash(binary), "'", `'\''`) + "'"
	return sealed(`if command -v driftvet >/dev/null 2>&1; then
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

// sealed puts a checksum above a script's body. By it any release knows a hook
// as its own, and an edited one as the user's.
func sealed(body string) string {
	return fmt.Sprintf("#!/bin/sh\n# Written by \"driftvet hook install\" (checksum %016x).\n%s", xxh3.HashString(body), body)
}

// inspect returns the text of the hook at path, and whether it is another's.
func inspect(path string) (text string, foreign bool, err error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, nil
	case err != nil:
		return "", false, err
	case !info.Mode().IsRegular():
		return "", true, nil
	}
	data, err := os.ReadFile(path)
	lines := strings.SplitN(string(data), "\n", 3)
	return string(data), len(lines) < 3 || sealed(lines[2]) != string(data), err
}

// Install writes the hook at path, unless another hook is there. binary is the running program.
func Install(path, binary string) error {
	_, foreign, err := inspect(path)
	if err != nil {
		return err
	}
	if foreign {
		return fmt.Errorf("%s is another hook, so it was left alone; add this line near its top:\n\n    %s || exit 1", path, command)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return cmp.Or(atomicfile.Write(path, []byte(script(binary))), os.Chmod(path, 0o755))
}

// Uninstall removes the hook at path if it is driftvet's, and reports whether it was.
func Uninstall(path string) (removed bool, err error) {
	text, foreign, err := inspect(path)
	switch {
	case err != nil:
		return false, err
	case foreign && strings.Contains(text, command):
		return false, fmt.Errorf("%s was written or changed by someone else, so it was left alone; remove %q from it yourself", path, command)
	case foreign || text == "":
		return false, nil
	}
	return true, os.Remove(path)
}
