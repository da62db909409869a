package vet

import (
	"bytes"
	"path"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// linkedNames returns the names in a tree's //go:linkname directives, by which
// any package may reach an unexported name of another.
func linkedNames(source tree.Source) (map[string]bool, error) {
	listing, err := source.List(tree.Walk{Folder: "."})
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		// What cannot be read cannot be linked either.
		rest, _ := tree.ReadFile(source, file, textfile.TextLimit)
		for len(rest) > 0 {
			var directive []byte
			_, rest, _ = bytes.Cut(rest, []byte("//go:linkname"))
			directive, rest, _ = bytes.Cut(rest, []byte("\n"))
			if len(directive) > 0 {
				for _, name := range identifiers(directive) {
					names[name] = true
				}
			}
		}
	}
	return names, nil
}
