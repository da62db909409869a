package vet

import (
	"fmt"
	"io"
	"path"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// Digest returns a cache key for a driver that knows nothing of driftvet's config. It changes
// with any config, pack or baseline that applies to a Go file of the tree around a folder.
func Digest(folder string) (string, error) {
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return "", err
	}
	places, err := config.Locate(folder)
	if err != nil {
		return "", err
	}
	source := places[0].Disk()
	listing, err := source.List(tree.Walk{Folder: "."})
	if err != nil {
		return "", err
	}
	roots := config.NewRoots(places[0].Top, source, selection)
	seen := map[*config.Root]bool{}
	hash := xxh3.New()
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		for root := roots.Of(path.Dir(file)); root != nil && !seen[root]; root = root.Outer {
			seen[root] = true
			writeSettings(hash, source, root)
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

// writeSettings writes what identifies a root's rules and baseline. What cannot
// be read is left out, which changes the key too; the analyzers report the error.
func writeSettings(hash io.Writer, source tree.Snapshot, root *config.Root) {
	if loaded, err := root.Config(); err == nil {
		fmt.Fprint(hash, loaded.Digest)
	}
	for _, name := range []string{config.FileName, config.BaselineName} {
		text, _ := tree.ReadFile(source, root.ToTop(name), textfile.TextLimit)
		fmt.Fprintf(hash, "%q %d %s", root.Folder, len(text), text)
	}
}
