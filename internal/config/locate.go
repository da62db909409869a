package config

import (
	"path"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/tree"
)

// Locate sorts paths as the user typed them into the trees that they are judged in.
func Locate(paths ...string) ([]*tree.Location, error) { return tree.Locate(paths, marks(), false) }

// LocateStaged is [Locate] for paths in git's index, which need not be on disk.
func LocateStaged(paths ...string) ([]*tree.Location, error) {
	return tree.Locate(paths, marks(), true)
}

// What lies in a Da Vinci folder can be judged only with the project around it.
func marks() tree.Marks { return tree.Marks{Config: FileName, Inner: path.Clean(davincipath.Folder)} }
