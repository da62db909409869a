package vet

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// TypedFindings returns what only types show in the Go modules of a root.
func TypedFindings(
	selection *config.Selection, roots *config.Roots, root *config.Root, tags string,
) ([]rules.Finding, error) {
	folders, err := moduleFolders(roots, root)
	if err != nil {
		return nil, err
	}
	var findings []rules.Finding
	for _, folder := range folders {
		query := Query{Dir: filepath.Join(roots.Top, folder), Patterns: []string{"./..."}, Tags: tags}
		loaded, err := Load(selection, query)
		if err != nil {
			return nil, err
		}
		findings = append(findings, loaded.Extra[roots.Top]...)
	}
	return findings, nil
}

// moduleFolders returns the folders below which the go command finds all the packages of a root.
func moduleFolders(roots *config.Roots, root *config.Root) ([]string, error) {
	enter := func(folder string) bool { return !isSkippedByGo(folder) && !roots.Prunes(folder, root) }
	listing, err := roots.Snapshot.List(tree.Walk{Folder: root.Folder, Named: true, Enter: enter})
	if err != nil {
		return nil, err
	}
	folders := map[string]bool{}
	for _, file := range listing.Files {
		if path.Ext(file) != ".go" {
			continue
		}
		module, ok := moduleOf(roots.Snapshot, file)
		switch {
		case !ok:
		case tree.Within(module, root.Folder):
			folders[module] = true
		default: // the root lies inside the module
			folders[root.Folder] = true
		}
	}
	if len(folders) == 0 {
		return nil, fmt.Errorf("--vet needs a Go module, and there is none in %s", filepath.Join(roots.Top, root.Folder))
	}
	return slices.Sorted(maps.Keys(folders)), nil
}

// isSkippedByGo reports whether the pattern ./... leaves a folder out.
func isSkippedByGo(folder string) bool {
	name := path.Base(folder)
	return name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_'
}

// moduleOf returns the nearest folder above a file that has a go.mod.
func moduleOf(snapshot tree.Snapshot, file string) (folder string, ok bool) {
	for folder = file; folder != "."; {
		folder = path.Dir(folder)
		if snapshot.Kind(path.Join(folder, "go.mod")) != tree.Missing {
			return folder, true
		}
	}
	return "", false
}
