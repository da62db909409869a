package vet

import (
	"context"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/rename"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// narrowFixes leaves the findings their safe fixes, and the renames of
// unexported names. The whole of a rename is the fix of its first use in code.
func (p *Package) narrowFixes(request check.Request, findings []rules.Finding) error {
	var uses []rename.Use
	wholeFixes := map[string]*rules.Fix{} // by old name
	for i := range findings {
		f := &findings[i]
		if p.replaced() { // fixes are made to the files on disk
			f.Fix = nil
		}
		if f.Fix == nil || (f.Fix.Safe && f.Rename == nil) {
			continue
		}
		if f.Rename != nil && unexported(f.Rename.Old) && unexported(f.Rename.New) {
			uses = append(uses, rename.UseOf(f))
			if wholeFixes[f.Rename.Old] == nil {
				wholeFixes[f.Rename.Old] = &rules.Fix{}
			}
			whole := wholeFixes[f.Rename.Old]
			whole.Edits = append(whole.Edits, f.Fix.Edits...)
		}
		f.Fix = nil
	}
	decisions, err := p.decideRenames(request, uses)
	if err != nil {
		return err
	}
	for i := range findings {
		f := &findings[i]
		if f.Rename != nil && f.Rename.Role == rules.AsCode && decisions.Allow(f.Rename.Old) {
			f.Fix = wholeFixes[f.Rename.Old]
			delete(wholeFixes, f.Rename.Old)
		}
	}
	return nil
}

// unexported reports whether a name can only mean something of its own package.
func unexported(name string) bool {
	return token.IsIdentifier(name) && !token.IsExported(name) &&
		types.Universe.Lookup(name) == nil && name != "init" && name != "main"
}

// decideRenames says which names can be renamed by mending these uses alone.
func (p *Package) decideRenames(request check.Request, uses []rename.Use) (rename.Decisions, error) {
	if len(uses) == 0 {
		return rename.Decisions{}, nil
	}
	typed, err := p.Types()
	if err != nil {
		return rename.Decisions{}, nil //nolint:nilerr // It does not compile, so nobody can tell what a rename would do.
	}
	ownFiles, unseenNames, err := p.filesOfAnyBuild(request.Tree, typed.Files[0].Name.Name)
	if err != nil {
		return rename.Decisions{}, err
	}
	surveyed, err := survey(request, ownFiles)
	if err != nil {
		return rename.Decisions{}, err
	}
	obstacles := slices.Concat(
		leftBehind(uses, surveyed),
		rename.Clashes(uses, scopesOf(typed.Info, uses)),
		rename.Reserved(uses, importedNames(typed.Info), "it is the name of an imported package"),
		rename.Reserved(uses, unseenNames, "it stands in a file whose types are not known"),
	)
	decisions := rename.Decide(uses, obstacles, rename.Options{})
	if !slices.ContainsFunc(uses, func(use rename.Use) bool { return decisions.Allow(use.Old) }) {
		return decisions, nil
	}
	// This reads every Go file of the tree, so it comes last.
	linked, err := linkedNames(p.site.roots.Snapshot)
	obstacles = append(obstacles, rename.Reserved(uses, linked, "a //go:linkname directive has it")...)
	return rename.Decide(uses, obstacles, rename.Options{}), err
}

// survey checks the package again as check --fix would, which also looks for uses in
// other files, such as assembly and templates. Other Go packages can have none.
func survey(request check.Request, ownFiles map[string]bool) ([]rules.Finding, error) {
	request.Tree = ownGoOnly{Snapshot: request.Tree, own: ownFiles}
	request.Renaming = true
	result, err := check.Snapshot(context.Background(), request)
	if err != nil {
		return nil, err
	}
	return result.Findings, nil
}

// leftBehind returns an obstacle for each name of which check --fix would mend other uses than these, or none.
func leftBehind(uses []rename.Use, surveyed []rules.Finding) []rename.Obstacle {
	surplus := map[string]int{}
	for _, use := range uses {
		surplus[use.Old]++
	}
	for _, f := range surveyed {
		if f.Rename != nil && f.Fix != nil {
			surplus[f.Rename.Old]--
		}
	}
	var obstacles []rename.Obstacle
	for _, use := range uses {
		if surplus[use.Old] != 0 {
			obstacles = append(obstacles, use.Blocked("another use would be left behind", "use check --fix"))
		}
	}
	return obstacles
}

// scopesOf returns the scopes of a package that reach beyond one file.
func scopesOf(info *types.Info, uses []rename.Use) []rename.Scope {
	topLevel := rename.Scope{}
	members := rename.Scope{}
	for name, object := range info.Defs {
		_, imported := object.(*types.PkgName)
		switch {
		case object == nil:
		case object.Parent() == nil:
			members[name.Name] = rename.Location{}
		case imported, object.Parent().Parent() == types.Universe:
			topLevel[name.Name] = rename.Location{}
		}
	}
	// No two old names may become one, whatever they name.
	oldNames := rename.Scope{}
	for _, use := range uses {
		oldNames[use.Old] = use.At()
	}
	return []rename.Scope{topLevel, members, oldNames}
}

// importedNames returns the names of the packages that are imported under their own name.
func importedNames(info *types.Info) map[string]bool {
	names := map[string]bool{}
	for name, object := range info.Uses {
		if imported, ok := object.(*types.PkgName); ok && imported.Imported().Name() == name.Name {
			names[name.Name] = true
		}
	}
	return names
}

// filesOfAnyBuild returns the Go files of the package in any build, and the names
// in those that the type checker has not seen: cgo rewrites them, or this build leaves them out.
func (p *Package) filesOfAnyBuild(source tree.Snapshot, name string) (own, unseenNames map[string]bool, err error) {
	// Git may ignore a file that some build has.
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return nil, nil, err
	}
	own = map[string]bool{}
	unseenNames = map[string]bool{}
	for _, entry := range entries {
		file := path.Join(p.site.folder, entry.Name())
		compiled := p.SourceAt(file)
		if compiled != nil && compiled.Compiled == compiled.Name && source.Kind(file) == tree.File {
			own[file] = true
			continue
		}
		onDisk := filepath.Join(p.Dir, entry.Name())
		info, err := os.Stat(onDisk)
		if path.Ext(file) != ".go" || err != nil || !info.Mode().IsRegular() {
			continue
		}
		text, err := os.ReadFile(onDisk)
		if err != nil {
			return nil, nil, err
		}
		// The external tests of a package share only its folder.
		found := rename.GoIdentifiers(text)
		if len(found) > 0 && (found[0] == name+"_test" || found[0]+"_test" == name) {
			continue
		}
		own[file] = true
		for _, identifier := range found {
			unseenNames[identifier] = true
		}
	}
	return own, unseenNames, nil
}

// ownGoOnly is a tree without the Go files of other packages.
type ownGoOnly struct {
	tree.Snapshot
	own map[string]bool
}

func (o ownGoOnly) List(walk tree.Walk) (*tree.Listing, error) {
	listing, err := o.Snapshot.List(walk)
	if err == nil {
		listing.Files = slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool {
			return path.Ext(file) == ".go" && !o.own[file]
		})
	}
	return listing, err
}
