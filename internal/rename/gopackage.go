package rename

import (
	"go/ast"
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
	type nameInFolder struct{ folder, name string }
	seen := map[nameInFolder]bool{}
	byFolder := map[string][]Use{} // the first use of each name
	for _, use := range uses {
		isFree := use.Obstacle == "" && use.Apart == "" && use.Stays == nil
		if isFree && use.binds(Options{}) && syntax.ByPath(use.At.Path) == syntax.Go {
			folder := path.Dir(use.At.Path)
			name := nameInFolder{folder: folder, name: use.Old}
			if !seen[name] {
				seen[name] = true
				byFolder[folder] = append(byFolder[folder], use)
			}
		}
	}
	var obstacles []Obstacle
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		files := goFiles(folder)
		if mayClash(byFolder[folder], files) {
			obstacles = append(obstacles, Clashes(byFolder[folder], goScopes(files, byFolder[folder]))...)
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
	members  map[string]Scope    // by type: its own fields and methods
	embedded map[string][]string // by type: the types whose members it has too
	unparsed Scope               // the names of files that do not parse, which may be members of any type
}

func (p goPackage) membersOf(typeName string) Scope {
	if p.members[typeName] == nil {
		p.members[typeName] = Scope{}
	}
	return p.members[typeName]
}

// scopes returns that of the package, and one for each type.
func (p goPackage) scopes() []Scope {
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
func goScopes(files []*rules.File, uses []Use) []Scope {
	names := map[string]bool{}
	for _, use := range uses {
		names[use.Old] = true
		names[use.New] = true
	}
	packages := map[string]goPackage{}
	for _, file := range parseDeclarations(files, names) {
		pkg, ok := packages[file.syntax.Name.Name]
		if !ok {
			pkg = goPackage{topLevel: Scope{}, members: map[string]Scope{}, embedded: map[string][]string{}, unparsed: Scope{}}
			packages[file.syntax.Name.Name] = pkg
		}
		declare := func(scope Scope, name string, line int) {
			if _, ok := scope[name]; !ok && names[name] {
				scope[name] = Location{Path: file.Path, Line: line}
			}
		}
		pkg.readDeclarations(file.syntax, func(scope Scope, name string, at token.Pos) {
			if names[name] {
				declare(scope, name, file.positions.PositionFor(at, false).Line)
			}
		})
		for name := range names {
			// A new name such as len would hide the built-in one from every file.
			if file.isWhole && types.Universe.Lookup(name) == nil {
				continue
			}
			offset, ok := syntax.FirstIdentifier(file.File, name)
			if ok {
				declare(pkg.topLevel, name, file.Line(offset))
			}
			// Any name of a file that does not parse may be declared there.
			if ok && !file.isWhole {
				declare(pkg.unparsed, name, file.Line(offset))
			}
		}
	}
	var scopes []Scope
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		scopes = append(scopes, packages[name].scopes()...)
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
	declareFields := func(typeName string, fields *ast.FieldList) {
		for _, field := range fields.List {
			declareAll(p.membersOf(typeName), field.Names...)
			if field.Names == nil { // an embedded field is named after its type
				inner := nameOfType(field.Type)
				declareAll(p.membersOf(typeName), inner)
				p.embedded[typeName] = append(p.embedded[typeName], inner.Name)
			}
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
			if declaration.Recv.NumFields() > 0 {
				declareAll(p.membersOf(nameOfType(declaration.Recv.List[0].Type).Name), declaration.Name)
			} else {
				declareAll(p.topLevel, declaration.Name)
			}
		case *ast.GenDecl:
			declareAll(p.topLevel, namesOfSpecs(declaration.Specs)...)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		spec, ok := node.(*ast.TypeSpec)
		if !ok {
			return true
		}
		switch underlying := spec.Type.(type) {
		case *ast.StructType:
			declareFields(spec.Name.Name, underlying.Fields)
		case *ast.InterfaceType:
			declareFields(spec.Name.Name, underlying.Methods)
		default:
			p.membersOf(spec.Name.Name)
			p.embedded[spec.Name.Name] = append(p.embedded[spec.Name.Name], nameOfType(underlying).Name)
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

// nameOfType returns the List of *list.List[T]. A type with no name gets an empty one.
func nameOfType(expression ast.Expr) *ast.Ident {
	switch expression := expression.(type) {
	case *ast.Ident:
		return expression
	case *ast.SelectorExpr:
		return expression.Sel
	case *ast.StarExpr:
		return nameOfType(expression.X)
	case *ast.IndexExpr:
		return nameOfType(expression.X)
	case *ast.IndexListExpr:
		return nameOfType(expression.X)
	}
	return &ast.Ident{NamePos: expression.Pos()}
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
