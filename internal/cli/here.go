package cli

import (
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/git"
	"github.com/driftvet/driftvet/internal/tree"
)

// A here is the current folder, with the root and the config that govern it.
// The commands that take no PATH start from it.
type here struct {
	selection *config.Selection
	location  *tree.Location
	roots     *config.Roots
	root      *config.Root
	config    *config.Config
}

// repoHere returns the repository around the current folder. The job is what needs one.
func repoHere(job string) (git.Repo, error) {
	place, err := config.LocateOne(".")
	if err != nil {
		return git.Repo{}, err
	}
	return place.RepoFor(job)
}

// openHere finds the root of the current folder and reads its config.
func openHere(flags config.Flags) (*here, error) {
	selection, err := config.Select(flags)
	if err != nil {
		return nil, err
	}
	place, err := config.LocateOne(".")
	if err != nil {
		return nil, err
	}
	roots := config.NewRoots(place.Top, place.Disk(), selection)
	root := roots.Of(place.Paths[0])
	rootConfig, err := root.Config()
	if err != nil {
		return nil, err
	}
	return &here{selection: selection, location: place, roots: roots, root: root, config: rootConfig}, nil
}
