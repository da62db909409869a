package cli

import (
	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/config"
)

// lock keeps other runs from writing to the trees that hold some paths, as the user
// typed them, or else the current folder. A command that writes calls it once,
// before it reads those trees, and calls unlock when it has written.
func (c *Command) lock(paths ...string) (unlock func(), err error) {
	places, err := config.Locate(paths...)
	if err != nil {
		return nil, err
	}
	var tops []string
	for _, place := range places {
		tops = append(tops, place.Top)
	}
	return atomicfile.Lock(tops, c.noteWaiting)
}

func (c *Command) noteWaiting(folder string) {
	c.notef("waiting for another run, which has locked %s", folder)
}
