package hook

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/driftvet/driftvet/internal/tree"
)

// A runner is how a hook gets to run driftvet.
type runner struct {
	line   string // for a hook that the user keeps
	script string // the body of a hook of driftvet's own
}

// chooseRunner returns a way to run driftvet that will still work at the next commit.
// Binary is the running program.
func (h Hook) chooseRunner(binary string) (runner, error) {
	temporary := builtByGo(binary)
	if temporary {
		if module, ok := h.moduleWithTool(); ok {
			return goToolRunner(module), nil
		}
	}
	if !temporary && !h.shared {
		return pathRunner(binary), nil
	}
	if _, err := exec.LookPath("driftvet"); err == nil {
		return pathRunner(""), nil
	}
	why := "this binary is a temporary one of the go command"
	if !temporary {
		why = "a hook that is committed cannot name a binary on this machine"
	}
	return pathRunner(""), errors.New("driftvet is not on PATH, and " + why + ", so the hook would refuse " +
		"every commit; put driftvet on PATH, or make it a tool of your Go module with `go get -tool`")
}

// builtByGo reports whether a binary is one of `go run` or `go tool`. It is then
// in a temporary folder or in the build cache, from which go deletes it.
func builtByGo(binary string) bool {
	return regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)/[^/]+$`).MatchString(filepath.ToSlash(binary))
}

// moduleWithTool returns the Go module around the current folder, as a path from the top
// of the work tree, if `go tool driftvet` works there.
func (h Hook) moduleWithTool() (string, bool) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil || exec.Command("go", "tool", "-n", "driftvet").Run() != nil {
		return "", false
	}
	file := strings.TrimSpace(string(goMod))
	if file == os.DevNull { // The top of a workspace need not be in a module.
		file = "go.work"
	}
	folder, err := tree.Resolve(filepath.Dir(file))
	if err != nil {
		return "", false
	}
	return tree.Relative(h.top, folder)
}

// goToolRunner runs the version that a module pins, even if another is on PATH.
func goToolRunner(module string) runner {
	line := "go tool " + command
	if module != "." {
		// go only names the binary, since in a linked work tree git must be run from the top.
		line = `"$(go -C ` + shellQuote(module) + ` tool -n driftvet)" ` + arguments
	}
	return runner{line: line, script: ifOnPath("go", line) + refusal("go")}
}

// pathRunner runs the driftvet on PATH. Editors and git clients often start a hook
// with a short PATH, so it falls back on a binary, unless that is "".
func pathRunner(binary string) runner {
	script := ifOnPath("driftvet", command)
	if binary != "" {
		script += "driftvet=" + shellQuote(filepath.ToSlash(binary)) + `
if [ -x "$driftvet" ]; then
	exec "$driftvet" ` + arguments + `
fi
`
	}
	return runner{line: command, script: script + refusal("driftvet")}
}

func ifOnPath(program, line string) string {
	return "if command -v " + program + " >/dev/null 2>&1; then\n\texec " + line + "\nfi\n"
}

func refusal(program string) string {
	return `echo "pre-commit: ` + program + ` is not on PATH, so this commit cannot be checked." >&2
echo "Install ` + program + `, or delete $0, or commit with --no-verify." >&2
exit 1
`
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
