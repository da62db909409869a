package vet

import (
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/check"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// narrowFixes leaves the findings their safe fixes, and the renames of
// unexported names. The whole of a rename is the fix of its first use in code.
func (p *Package) narrowFixes(request check.Request, findings []rules.Finding) error {
	if p.replaced() { // fixes are made to the files on disk
		for i := range findings {
			findings[i].Fix = nil
		}
	}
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
	t, err := p.Types()
	if err != nil {
		return nil, nil //nolint:nilerr // It does not compile, so nobody can tell what a rename would do.
	}
	names := scopesOf(t.Info)
	own, err := p.pinUnseen(names, request.Tree, t.Files[0].Name.Name)
	if err != nil {
		return nil, err
	}
	// The engine looks for a clash in the files that use a name, and for uses that
	// would be left behind, as in assembly or templates. Other packages can have none.
	request.Tree, request.Renaming = ownGoOnly{request.Tree, own}, true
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
	var allowed []string
	for old, all := range uses {
		replacement := all[0].Rename.New
		free := names[old]&names[replacement] == 0 && (names[old]|names[replacement])&pinned == 0
		if free && mendable[old] == len(all) && slices.ContainsFunc(all, inCode) && becomes[replacement] == 1 {
			allowed = append(allowed, old)
		}
	}
	if allowed == nil {
		return nil, nil
	}
	linked, err := linkedNames(p.site.roots.Source)
	return slices.DeleteFunc(allowed, func(old string) bool { return linked[old] || linked[uses[old][0].Rename.New] }), err
}

// A scope is a set of the ways in which a name reaches beyond one file.
type scope uint8

const (
	topLevel scope = 1 << iota
	member         // a field or a method
	pinned         // a package has that name, or it stands in a file whose types are not known
)

func scopesOf(info *types.Info) map[string]scope {
	names := map[string]scope{}
	for name, object := range info.Defs {
		_, imported := object.(*types.PkgName)
		switch {
		case object == nil:
		case object.Parent() == nil:
			names[name.Name] |= member
		case imported, object.Parent().Parent() == types.Universe:
			names[name.Name] |= topLevel
		}
	}
	for name, object := range info.Uses {
		if imported, ok := object.(*types.PkgName); ok && imported.Imported().Name() == name.Name {
			names[name.Name] |= pinned
		}
	}
	return names
}

// pinUnseen pins the names in the files that cgo rewrites or this build leaves
// out. It returns the Go files of the package, in any build.
func (p *Package) pinUnseen(names map[string]scope, source tree.Source, name string) (own map[string]bool, err error) {
	// Git may ignore a file that some build has.
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return nil, err
	}
	own = map[string]bool{}
	for _, entry := range entries {
		file := path.Join(p.site.folder, entry.Name())
		if s := p.SourceAt(file); s != nil && s.Compiled == s.Name && source.Kind(file) == tree.File {
			own[file] = true
			continue
		}
		if info, err := os.Stat(filepath.Join(p.Dir, entry.Name())); path.Ext(file) != ".go" || err != nil || !info.Mode().IsRegular() {
			continue
		}
		text, err := os.ReadFile(filepath.Join(p.Dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		// The external tests of a package share only its folder.
		found := identifiers(text)
		if len(found) > 0 && (found[0] == name+"_test" || found[0]+"_test" == name) {
			continue
		}
		own[file] = true
		for _, identifier := range found {
			names[identifier] |= pinned
		}
	}
	return own, nil
}

// identifiers returns those of Go text. A file's first is the name of its package.
func identifiers(text []byte) (found []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for {
		_, kind, name := s.Scan()
		if kind == token.EOF {
			return found
		}
		if kind == token.IDENT {
			found = append(found, name)
		}
	}
}

// ownGoOnly is a tree without the Go files of other packages.
type ownGoOnly struct {
	tree.Source
	own map[string]bool
}

func (o ownGoOnly) List(walk tree.Walk) (*tree.Listing, error) {
	listing, err := o.Source.List(walk)
	if err == nil {
		listing.Files = slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool {
			return path.Ext(file) == ".go" && !o.own[file]
		})
	}
	return listing, err
}
