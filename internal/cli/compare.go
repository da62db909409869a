package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/tree"
)

// comparing holds the flags that narrow a check to what is new.
type comparing struct {
	staged bool
	since  string

	early *opening // of the repository that the current folder is in
}

// An opening is a change that is being read.
type opening struct {
	store  *tree.Store
	change func() (*tree.Change, error)
}

func (c *comparing) open(repo git.Repo, named []string) *opening {
	store := tree.NewStore(repo)
	return &opening{store, sync.OnceValues(func() (*tree.Change, error) {
		if c.staged {
			return tree.Staged(repo, store)
		}
		return tree.Since(repo, store, c.since, named)
	})}
}

// openEarly starts on the index before the top level is known, since that takes
// longest, and git gives the same answers in any folder of a work tree.
func (c *comparing) openEarly() (stop func()) {
	c.early = c.open(git.Repo{Top: "."}, nil)
	go c.early.change() //nolint:errcheck // Its result is taken later.
	return func() { _ = c.early.close() }
}

// close returns the first failure of git.
func (o *opening) close() error {
	_, err := o.change()
	return cmp.Or(o.store.Close(), err)
}

func (c *comparing) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&c.staged, "staged", false, "check the git index, and report only what HEAD does not have")
	cmd.Flags().Func("since", "report only what the merge base of `REV` and HEAD does not have", func(revision string) error {
		if c.since = revision; revision == "" { // as an unset variable gives
			return errors.New("name a revision, such as origin/main")
		}
		return nil
	})
}

func (c *comparing) active() bool { return c.staged || c.since != "" }

func (c *comparing) validate(f fixing) error {
	switch {
	case c.staged && c.since != "":
		return errors.New("give --staged or --since, not both")
	case c.staged && (f.fix || f.diff):
		return errors.New("--staged reads the index, and fixes are for the files on disk; use --since HEAD with --fix or --diff")
	}
	return nil
}

// checkChange runs a request on what has changed in a place.
func (r *checkRun) checkChange(place *tree.Place, selection *config.Selection, request check.Request) (result *check.Result, err error) {
	repo, err := repoOf(place, "--staged or --since")
	if err != nil {
		return nil, err
	}
	opened := r.comparing.early
	if opened == nil {
		opened = r.comparing.open(repo, place.Paths)
	}
	defer func() { err = cmp.Or(opened.close(), err) }()
	change, err := opened.change()
	if err != nil {
		return nil, err
	}
	request.Tree, request.Roots = r.drafted(place, change.Tree), config.NewRoots(place.Top, change.Tree, selection)
	request.Changed, request.Parents, request.Unlisted = change.Paths, change.Parents, change.Unreadable
	for _, path := range place.Paths {
		if _, deleted := slices.BinarySearch(change.Paths, path); deleted || change.Tree.Kind(path) != tree.Missing || len(tree.Under(change.Paths, path)) > 0 {
			continue
		}
		if place.Source().Kind(path) == tree.Missing {
			return nil, fmt.Errorf("%s: no such file or directory, on disk or in the index", request.Roots.Shown(path))
		}
		r.notef("%s is not in the index, so it was not checked; `git add` it", request.Roots.Shown(path))
	}
	if change.Tree.Kind(config.FileName) == tree.Missing && place.Source().Kind(config.FileName) != tree.Missing && r.flags.Config == "" {
		r.notef("%s is not in the index, so its rules did not run; `git add` it", request.Roots.Shown(config.FileName))
	}
	return check.Run(request)
}

// repoOf returns the repository of a place, or an error that says what needs one.
func repoOf(place *tree.Place, what string) (git.Repo, error) {
	if place.Repo == nil {
		return git.Repo{}, fmt.Errorf("%s needs a git work tree, and %s is not in one", what, place.Top)
	}
	return *place.Repo, nil
}
