package cli

import (
	"github.com/driftvet/driftvet/internal/config"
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

// openHere finds the root of the current folder and reads its config.
func openHere(flags config.Flags) (*here, error) {
	selection, err := config.Select(flags)
	if err != nil {
		return nil, err
	}
	places, err := config.Locate(".")
	if err != nil {
		return nil, err
	}
	place := places[0]
	roots := config.NewRoots(place.Top, place.Disk(), selection)
	root := roots.Of(place.Paths[0])
	rootConfig, err := root.Config()
	if err != nil {
		return nil, err
	}
	return &here{selection: selection, location: place, roots: roots, root: root, config: rootConfig}, nil
}
