package cli

import (
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
)

// A here is the root of the current folder, for the commands that take no PATH.
type here struct {
	selection *config.Selection
	place     *tree.Place
	roots     *config.Roots
	root      *config.Root
	config    *config.Config
}

func openHere(flags config.Flags) (*here, error) {
	selection, err := config.Select(flags)
	if err != nil {
		return nil, err
	}
	places, err := config.Locate(".")
	if err != nil {
		return nil, err
	}
	h := &here{selection: selection, place: places[0]}
	h.roots = config.NewRoots(h.place.Top, h.place.Source(), selection)
	h.root = h.roots.Of(h.place.Paths[0])
	h.config, err = h.root.Config()
	return h, err
}
