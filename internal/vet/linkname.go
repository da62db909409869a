package vet

import (
	"bytes"
	"path"

	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// linkedNames returns the names in a tree's //go:linkname directives, by which
// any package may reach an unexported name of another.
func linkedNames(source tree.Snapshot) (map[string]bool, error) {
	listing, err := source.List(tree.Walk{Folder: "."})
	if err != nil {
		return nil, err
	}
	cursor := source.Cursor()
	defer cursor.Close()
	names := map[string]bool{}
	var text []byte
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		content, err := cursor.Open(file)
		if err == nil {
			text, err = tree.ReadAll(content, textfile.TextLimit, text)
		}
		if err != nil {
			continue // What cannot be read cannot be linked either.
		}
		// The slashes are left out, as a search that starts with a common byte is slow.
		for _, rest := range bytes.Split(text, []byte(":linkname"))[1:] {
			directive, _, _ := bytes.Cut(rest, []byte("\n"))
			for _, name := range rename.GoIdentifiers(directive) {
				names[name] = true
			}
		}
	}
	return names, nil
}
