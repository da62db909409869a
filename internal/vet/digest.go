package vet

import (
	"context"
	"fmt"
	"io"
	"path"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/engine"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// Digest returns a cache key for a driver that knows nothing of driftvet's config. It changes
// with any config, pack, baseline or sign that applies to a Go file of the tree around a folder.
func Digest(folder string) (string, error) {
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return "", err
	}
	place, err := placeInModule(folder)
	if err != nil {
		return "", err
	}
	source := place.Disk()
	listing, err := source.List(tree.Walk{Folder: "."})
	if err != nil {
		return "", err
	}
	roots := config.NewRoots(place.Top, source, selection)
	var inOrder []*config.Root
	goFiles := map[*config.Root][]string{}
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		root := roots.Of(path.Dir(file))
		if goFiles[root] == nil {
			inOrder = append(inOrder, root)
		}
		goFiles[root] = append(goFiles[root], file)
	}
	hash := xxh3.New()
	for _, nearest := range inOrder {
		writeSigns(hash, roots, goFiles[nearest])
		for root := nearest; root != nil; root = root.Outer {
			writeSettings(hash, source, root)
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

// writeSigns writes which of the packs that wait for a sign have one, under the root
// of some files, and which premises hold there. An error changes the key too, and the analyzers report it.
func writeSigns(hash io.Writer, roots *config.Roots, files []string) {
	ctx := context.Background()
	request := engine.Request{Tree: roots.Snapshot, Roots: roots}
	request.Paths = files
	request.Only = func(*rules.Rule) bool { return false }
	outcomes, err := engine.Run(ctx, request)
	fmt.Fprint(hash, err)
	for _, outcome := range outcomes {
		for _, pack := range outcome.Config.Dormant {
			hasSign, err := outcome.HasSign(ctx, pack)
			fmt.Fprint(hash, pack.Name, hasSign, err)
		}
		witnesses, err := outcome.Witnesses(ctx)
		fmt.Fprint(hash, witnesses, err)
	}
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
