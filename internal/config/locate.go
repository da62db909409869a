package config

import (
	"path"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/tree"
)

// Locate sorts paths as the user typed them into the trees that they are judged in.
// No path stands for the current folder.
func Locate(paths ...string) ([]*tree.Location, error) { return locate(paths, false) }

// LocateStaged is [Locate] for paths in git's index, which need not be on disk.
func LocateStaged(paths ...string) ([]*tree.Location, error) { return locate(paths, true) }

// LocateOne is [Locate] for one path.
func LocateOne(path string) (*tree.Location, error) {
	places, err := Locate(path)
	if err != nil {
		return nil, err
	}
	return places[0], nil
}

func locate(paths []string, mayBeAbsent bool) ([]*tree.Location, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	// What lies in a Da Vinci folder can be judged only with the project around it.
	marks := tree.Marks{Config: FileName, Inner: path.Clean(davincipath.Folder)}
	return tree.Locate(paths, marks, mayBeAbsent)
}

// RootAround returns the absolute folder of the innermost root that holds all the paths of a place.
func RootAround(place *tree.Location) string {
	roots := NewRoots(place.Top, place.Disk(), &Selection{})
	root := roots.Of(place.Paths[0])
	for _, path := range place.Paths {
		for !tree.Within(path, root.Folder) {
			root = root.Outer
		}
	}
	return roots.abs(root.Folder)
}
