package vet

import (
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// narrowFixes leaves the findings their safe fixes, and the renames of
// unexported names. The whole of a rename is the fix of its first use in code.
func (p *Package) narrowFixes(request check.Request, findings []rules.Finding) error {
	uses := map[string][]*rules.Finding{}
	for i := range findings {
		if f := &findings[i]; f.Rename != nil && f.Fix != nil && unexported(f.Rename.Old) && unexported(f.Rename.New) {
			uses[f.Rename.Old] = append(uses[f.Rename.Old], f)
		}
	}
	allowed, err := p.renamable(request, uses)
	if err != nil {
		return err
	}
	fixes := map[*rules.Finding]*rules.Fix{}
	for _, old := range allowed {
		whole := &rules.Fix{}
		for _, f := range uses[old] {
			whole.Edits = append(whole.Edits, f.Fix.Edits...)
		}
		fixes[uses[old][slices.IndexFunc(uses[old], inCode)]] = whole
	}
	for i := range findings {
		if f := &findings[i]; f.Fix != nil && (!f.Fix.Safe || f.Rename != nil) {
			f.Fix = fixes[f]
		}
	}
	return nil
}

func inCode(f *rules.Finding) bool { return f.Rename.InCode }

// unexported reports whether a name can only mean something of its own package.
func unexported(name string) bool {
	return token.IsIdentifier(name) && !token.IsExported(name) && types.Universe.Lookup(name) == nil && name != "init" && name != "main"
}

// renamable returns the names that can be renamed by mending these uses alone.
func (p *Package) renamable(request check.Request, uses map[string][]*rules.Finding) ([]string, error) {
	if len(uses) == 0 {
		return nil, nil
	}
	// The engine looks for uses that would be left behind: in files that the
	// build leaves out, in assembly, in templates. Other packages can have none.
	request.Tree, request.Renaming = ownGoOnly{request.Tree, p.site.folder}, true
	surveyed, err := check.Run(request)
	if err != nil {
		return nil, err
	}
	mendable, becomes := map[string]int{}, map[string]int{}
	for _, f := range surveyed.Findings {
		if f.Rename != nil && f.Fix != nil {
			mendable[f.Rename.Old]++
		}
	}
	for _, all := range uses {
		becomes[all[0].Rename.New]++
	}
	names, err := p.names(request.Tree)
	var allowed []string
	for old, all := range uses {
		replacement := all[0].Rename.New
		if mendable[old] == len(all) && slices.ContainsFunc(all, inCode) && names[old] == own && names[replacement] == unused && becomes[replacement] == 1 {
			allowed = append(allowed, old)
		}
	}
	return allowed, err
}

// A usage says how a name is used in the Go files of a folder.
type usage uint8

const (
	unused usage = iota
	own
	pinned // it names a package, or stands in a file that cgo rewrites or this build leaves out
)

// names reads every Go file beside the package's own, since a new name must be free in every build.
func (p *Package) names(source tree.Source) (map[string]usage, error) {
	listing, err := source.List(tree.Walk{Folder: p.site.folder, Named: true, Enter: func(string) bool { return false }})
	if err != nil {
		return nil, err
	}
	files := listing.Files
	for _, s := range p.Sources { // git may ignore some
		files = append(files, s.file.Path)
	}
	names := map[string]usage{}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if path.Ext(file) != ".go" || source.Kind(file) != tree.File {
			continue
		}
		text, err := tree.ReadFile(source, file, textfile.TextLimit)
		if err != nil {
			return nil, err
		}
		s := p.SourceAt(file)
		noteNames(names, text, s == nil || s.Compiled != s.Name)
	}
	return names, nil
}

func noteNames(names map[string]usage, text []byte, pinAll bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, kind, name := s.Scan()
		if kind == token.IDENT && (pinAll || previous == token.PACKAGE) {
			names[name] = pinned
		} else if kind == token.IDENT {
			names[name] = max(names[name], own)
		}
		previous = kind
	}
}

// ownGoOnly is a tree without the Go files of other folders.
type ownGoOnly struct {
	tree.Source
	folder string
}

func (o ownGoOnly) List(walk tree.Walk) (*tree.Listing, error) {
	listing, err := o.Source.List(walk)
	if err == nil {
		listing.Files = slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool {
			return path.Ext(file) == ".go" && path.Dir(file) != o.folder
		})
	}
	return listing, err
}
