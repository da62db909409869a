// Package git runs the git binary, which is the authority on the index, on
// objects and on ignore rules. Only the paths of a plain index are read without it.
package git

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Repo is a work tree. It keeps no answers and holds nothing open: each method
// that needs git starts it, and waits for it to end.
type Repo struct {
	Top   string // the absolute folder in which git is run
	Index string // the absolute path of the index file, if it is known
	Dir   string // the absolute path of git's own folder, if it is known

	// Offline keeps git from fetching the objects that a partial clone lacks.
	Offline bool
}

// command returns a git command that runs at the top level. It does not refresh
// the index or start a file monitor, as some of git's read-only commands would.
func (r Repo) command(args ...string) *exec.Cmd {
	options := []string{"--no-optional-locks", "-c", "core.fsmonitor=false"}
	cmd := exec.Command("git", append(options, args...)...)
	cmd.Dir = r.Top
	// Some of git's messages are read, so they must not be translated.
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	// git hands these to its hooks, as after `git --literal-pathspecs commit`. They would
	// change what the paths in driftvet's own commands mean.
	cmd.Env = append(cmd.Env,
		"GIT_LITERAL_PATHSPECS=0", "GIT_GLOB_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	if r.Offline {
		// A git that does not know the first is stopped by the second, which allows no protocol.
		cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	}
	// These may be relative to the current folder, which is not where git runs.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE"} {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		if absolute, err := filepath.Abs(value); err == nil {
			cmd.Env = append(cmd.Env, name+"="+absolute)
		}
	}
	return cmd
}

// An Error is a git command that failed.
type Error struct {
	Command string // such as "ls-files"
	Status  int    // -1 if git did not start, or was killed
	Cause   string
}

func (e *Error) Error() string { return fmt.Sprintf("git %s failed: %s", e.Command, e.Cause) }

// Output runs git and returns what it printed. Its error is an [*Error].
func (r Repo) Output(args ...string) (string, error) {
	stdout, _, err := run(r.command(args...), args[0])
	return stdout, err
}

// outputGiven is Output for a command that reads its standard input.
func (r Repo) outputGiven(input string, args ...string) (string, error) {
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0") // or git makes a system call for each answer
	cmd.Stdin = strings.NewReader(input)
	stdout, _, err := run(cmd, args[0])
	return stdout, err
}

// line is Output for a command that prints one line. It drops the line break.
func (r Repo) line(args ...string) (string, error) {
	output, err := r.Output(args...)
	return strings.TrimSuffix(output, "\n"), err
}

// run runs a git command. A failure is an [*Error] that calls the command by name.
func run(cmd *exec.Cmd, name string) (stdout, stderr string, err error) {
	var messages bytes.Buffer
	cmd.Stderr = &messages
	stdout, err = capture(cmd)
	if err != nil {
		return stdout, "", errorOf(name, cmd.ProcessState, &messages, err)
	}
	return stdout, messages.String(), nil
}

// errorOf describes a command that has failed, in git's own words if it printed any.
func errorOf(name string, state *os.ProcessState, messages *bytes.Buffer, err error) *Error {
	cause := cmp.Or(strings.TrimSpace(messages.String()), err.Error())
	return &Error{Command: name, Status: state.ExitCode(), Cause: cause}
}

// captureByPipe runs a command and returns its output.
func captureByPipe(cmd *exec.Cmd) (string, error) {
	var out strings.Builder
	cmd.Stdout = &out
	err := cmd.Run()
	return out.String(), err
}

// Fields splits the output of a command that was given -z.
func Fields(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
