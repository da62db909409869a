package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/tree"
)

// underPreCommit reports whether the pre-commit framework started this run.
func underPreCommit() bool { return os.Getenv("PRE_COMMIT") != "" }

// followPreCommit turns --staged into --since under `pre-commit run --from-ref`, which
// asks about commits. Nothing is staged then, so --staged would pass whatever they hold.
func (r *checkRun) followPreCommit() {
	from := os.Getenv("PRE_COMMIT_FROM_REF")
	if r.options.Staged && from != "" {
		r.options.Staged = false
		r.options.Since = from
	}
}

// preCommitCommand is the entry of the hook driftvet-staged. It takes the flags of check.
func (c *Command) preCommitCommand() *cobra.Command {
	run := &checkRun{Command: c}
	cmd := run.command()
	cmd.Use = "pre-commit [FILE...]"
	cmd.Short = "Check what the pre-commit framework asks about"
	cmd.Hidden = true
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		aboutChange, err := asksAboutChange(files)
		if err != nil {
			return err
		}
		if !aboutChange {
			return run.check(cmd.Context(), files)
		}
		// The whole change is checked, since pre-commit does not pass the files that it deletes.
		run.options.Staged = run.options.Since == ""
		return run.check(cmd.Context(), nil)
	}
	return cmd
}

// asksAboutChange reports whether pre-commit passed the files of a change. Only the
// files show that it runs under --all-files or --files: some of them are not staged.
func asksAboutChange(files []string) (bool, error) {
	// git sets GIT_INDEX_FILE for the hooks of a commit.
	if len(files) == 0 || cmp.Or(os.Getenv("GIT_INDEX_FILE"), os.Getenv("PRE_COMMIT_FROM_REF")) != "" {
		return true, nil
	}
	repo, err := repoHere("a hook")
	if err != nil {
		return false, err
	}
	store := tree.NewStore(repo)
	change, err := tree.Staged(repo, store)
	if err := cmp.Or(err, store.Close()); err != nil {
		return false, err
	}
	// pre-commit runs hooks at the top level.
	isUnstaged := func(file string) bool {
		return !tree.Contains(change.Paths, filepath.ToSlash(filepath.Clean(file)))
	}
	return !slices.ContainsFunc(files, isUnstaged), nil
}

// withFilesAsPaths puts "./" before each file that would be read as flags, such as -notes.md.
// Hook runners and shell patterns pass such names with no "--" before them.
func withFilesAsPaths(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		// No flag has a dot in its name. Only pre-commit, which passes every file, may mean
		// a file by a word that could be a flag.
		name, _, _ := strings.Cut(arg, "=")
		mayBeFile := strings.Contains(name, ".") || underPreCommit()
		if !strings.HasPrefix(arg, "-") || !mayBeFile {
			continue
		}
		if _, err := os.Lstat(arg); err == nil {
			args[i] = "./" + arg
		}
	}
	return args
}
