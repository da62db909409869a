package rename

import (
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"slices"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// goClashes returns the obstacles that come from the files of a Go package sharing their names.
func (f *follower) goClashes(uses []Use) []Obstacle {
	type nameInFolder struct{ folder, name string }
	seen := map[nameInFolder]bool{}
	byFolder := map[string][]Use{} // the first use of each name
	for _, use := range uses {
		if use.isFreeInCode() && syntax.ByPath(use.At().Path) == syntax.Go {
			folder := path.Dir(f.belowRoot(use.At().Path))
			name := nameInFolder{folder: folder, name: use.Old}
			if !seen[name] {
				seen[name] = true
				byFolder[folder] = append(byFolder[folder], use)
			}
		}
	}
	var obstacles []Obstacle
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		paths := slices.DeleteFunc(slices.Clone(f.index.Under(folder)), func(file string) bool {
			return path.Dir(file) != folder || syntax.ByPath(file) != syntax.Go
		})
		if f.mayClash(byFolder[folder], paths) {
			obstacles = append(obstacles, Clashes(byFolder[folder], f.goScopes(paths, byFolder[folder]))...)
		}
	}
	return obstacles
}

// mayClash reports whether two old names have the same new one, or a file has a new
// name anywhere in its code. Mostly neither is so, and nothing needs to be parsed.
func (f *follower) mayClash(uses []Use, paths []string) bool {
	oldNames := map[string]string{} // by new name
	for _, use := range uses {
		old, ok := oldNames[use.New]
		if ok && old != use.Old {
			return true
		}
		oldNames[use.New] = use.Old
	}
	hasNewName := func(file *rules.File) bool {
		for name := range oldNames {
			if _, ok := syntax.FirstIdentifier(file, name); ok {
				return true
			}
		}
		return false
	}
	return slices.Contains(gather(f, paths, hasNewName), true)
}

// A goPackage holds the names that all the files of a package share. Locals are not
// among them, since a local can hide only what its own file uses.
type goPackage struct {
	name     string
	topLevel Scope
	members  map[string]Scope    // by type: its own fields and methods
	embedded map[string][]string // by type: the types whose members it has too
	unparsed Scope               // the names of files that do not parse, which may be members of any type
}

func newGoPackage(name string) *goPackage {
	return &goPackage{
		name:     name,
		topLevel: Scope{},
		members:  map[string]Scope{},
		embedded: map[string][]string{},
		unparsed: Scope{},
	}
}

// add takes in the names of a later file.
func (p *goPackage) add(file *goPackage) {
	p.topLevel.add(file.topLevel)
	p.unparsed.add(file.unparsed)
	for typeName, members := range file.members {
		p.membersOf(typeName).add(members)
		p.embedded[typeName] = append(p.embedded[typeName], file.embedded[typeName]...)
	}
}

func (p *goPackage) membersOf(typeName string) Scope {
	if p.members[typeName] == nil {
		p.members[typeName] = Scope{}
	}
	return p.members[typeName]
}

// scopes returns that of the package, and one for each type.
func (p *goPackage) scopes() []Scope {
	scopes := []Scope{p.topLevel}
	for _, typeName := range slices.Sorted(maps.Keys(p.members)) {
		scope := maps.Clone(p.unparsed)
		reached := []string{typeName}
		for i := 0; i < len(reached); i++ {
			maps.Copy(scope, p.members[reached[i]])
			for _, inner := range p.embedded[reached[i]] {
				if !slices.Contains(reached, inner) {
					reached = append(reached, inner)
				}
			}
		}
		scopes = append(scopes, scope)
	}
	return append(scopes, p.unparsed)
}

// goScopes returns the scopes of each package that the files of one folder belong to.
// They have only the old and new names of some uses.
func (f *follower) goScopes(paths []string, uses []Use) []Scope {
	names := map[string]bool{}
	for _, use := range uses {
		names[use.Old] = true
		names[use.New] = true
	}
	packages := map[string]*goPackage{}
	for _, file := range gather(f, paths, func(file *rules.File) *goPackage { return f.readGoFile(file, names) }) {
		if file == nil {
			continue
		}
		if packages[file.name] == nil {
			packages[file.name] = newGoPackage(file.name)
		}
		packages[file.name].add(file)
	}
	var scopes []Scope
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		scopes = append(scopes, packages[name].scopes()...)
	}
	return scopes
}

// GoIdentifiers returns the identifiers of Go text, which need not parse. The first
// of a file is the name of its package.
func GoIdentifiers(text []byte) []string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	var names []string
	for {
		_, kind, name := tokens.Scan()
		if kind == token.EOF {
			return names
		}
		if kind == token.IDENT {
			names = append(names, name)
		}
	}
}
