package vet

import (
	"fmt"
	"path"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// Digest returns a key that changes with any config, pack or baseline that has
// a say in a Go file of the tree around a folder, for a driver that caches results.
func Digest(folder string) (string, error) {
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return "", err
	}
	places, err := config.Locate(folder)
	if err != nil {
		return "", err
	}
	source := places[0].Source()
	listing, err := source.List(tree.Walk{Folder: "."})
	if err != nil {
		return "", err
	}
	roots, seen, hash := config.NewRoots(places[0].Top, source, selection), map[*config.Root]bool{}, xxh3.New()
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		for root := roots.Of(path.Dir(file)); root != nil && !seen[root]; root = root.Outer {
			seen[root] = true
			// What cannot be read is reported by the analyzers; here it only has to differ.
			if c, err := root.Config(); err == nil {
				fmt.Fprint(hash, c.Digest)
			}
			for _, name := range []string{config.FileName, config.BaselineName} {
				text, _ := tree.ReadFile(source, root.Outside(name), textfile.TextLimit)
				fmt.Fprintf(hash, "%q %d %s", root.Folder, len(text), text)
			}
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}
