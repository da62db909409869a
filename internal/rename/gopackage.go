package rename

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// GoClashes returns the obstacles that come from the files of a Go package sharing
// their names. The function goFiles returns the Go files of a folder.
func GoClashes(uses []Use, goFiles func(folder string) []*rules.File) []Obstacle {
	byFolder := map[string][]Use{}
	for _, use := range uses {
		isFree := use.Obstacle == "" && use.Apart == "" && use.Stays == nil
		if isFree && use.binds(Options{}) && syntax.ByPath(use.At.Path) == syntax.Go {
			folder := path.Dir(use.At.Path)
			byFolder[folder] = append(byFolder[folder], use)
		}
	}
	var obstacles []Obstacle
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		// A clash within one file is an obstacle of the use itself.
		files := goFiles(folder)
		if len(files) > 1 && mayClash(byFolder[folder], files) {
			obstacles = append(obstacles, Clashes(byFolder[folder], goScopes(files))...)
		}
	}
	return obstacles
}

// mayClash reports whether two old names have the same new one, or a file has a new
// name anywhere in its code. Mostly neither is so, and nothing needs to be parsed.
func mayClash(uses []Use, files []*rules.File) bool {
	oldNames := map[string]string{} // by new name
	for _, use := range uses {
		old, ok := oldNames[use.New]
		if ok && old != use.Old {
			return true
		}
		oldNames[use.New] = use.Old
	}
	for _, file := range files {
		searched := &rules.File{Path: file.Path, Text: file.Text} // a copy, so that its index is not kept
		for name := range oldNames {
			if _, ok := syntax.FirstIdentifier(searched, name); ok {
				return true
			}
		}
	}
	return false
}

// A goPackage holds the names that all the files of a package share. Locals are not
// among them, since a local can hide only what its own file uses.
type goPackage struct {
	topLevel Scope
	members  Scope // the fields and methods of all types
}

// goScopes returns the scopes of each package that the files of one folder belong to.
func goScopes(files []*rules.File) []Scope {
	var scopes []Scope
	packages := map[string]goPackage{}
	for _, file := range files {
		positions := token.NewFileSet()
		parsed, err := parser.ParseFile(positions, "", file.Text, parser.SkipObjectResolution)
		pkg, ok := packages[parsed.Name.Name]
		if !ok {
			pkg = goPackage{topLevel: Scope{}, members: Scope{}}
			packages[parsed.Name.Name] = pkg
			scopes = append(scopes, pkg.topLevel, pkg.members)
		}
		declare := func(scope Scope, name string, at token.Pos) {
			if _, ok := scope[name]; !ok {
				scope[name] = Location{Path: file.Path, Line: positions.PositionFor(at, false).Line}
			}
		}
		pkg.readDeclarations(parsed, declare)
		if err != nil {
			// Any name of a file that does not parse may be declared there.
			for _, name := range GoIdentifiers(file.Text) {
				declare(pkg.topLevel, name, parsed.FileStart)
				declare(pkg.members, name, parsed.FileStart)
			}
		}
	}
	return scopes
}

// readDeclarations calls declare for each name that a file takes in its package.
func (p goPackage) readDeclarations(file *ast.File, declare func(scope Scope, name string, at token.Pos)) {
	declareAll := func(scope Scope, names ...*ast.Ident) {
		for _, name := range names {
			declare(scope, name.Name, name.Pos())
		}
	}
	for _, imported := range file.Imports {
		declare(p.topLevel, path.Base(strings.Trim(imported.Path.Value, "\"`")), imported.Pos())
		if imported.Name != nil {
			declareAll(p.topLevel, imported.Name)
		}
	}
	for _, declaration := range file.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			if declaration.Recv != nil {
				declareAll(p.members, declaration.Name)
			} else {
				declareAll(p.topLevel, declaration.Name)
			}
		case *ast.GenDecl:
			declareAll(p.topLevel, namesOfSpecs(declaration.Specs)...)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.StructType:
			declareAll(p.members, namesOfFields(node.Fields)...)
		case *ast.InterfaceType:
			declareAll(p.members, namesOfFields(node.Methods)...)
		case *ast.Ident:
			// A new name such as len would hide the built-in one from every file.
			if types.Universe.Lookup(node.Name) != nil {
				declareAll(p.topLevel, node)
			}
		}
		return true
	})
}

func namesOfSpecs(specs []ast.Spec) []*ast.Ident {
	var names []*ast.Ident
	for _, spec := range specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		}
	}
	return names
}

func namesOfFields(fields *ast.FieldList) []*ast.Ident {
	var names []*ast.Ident
	for _, field := range fields.List {
		if field.Names != nil {
			names = append(names, field.Names...)
			continue
		}
		// An embedded field is named after its type. All the names in *list.Of[T] are taken, to be sure.
		ast.Inspect(field.Type, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				names = append(names, name)
			}
			return true
		})
	}
	return names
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
