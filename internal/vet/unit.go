package vet

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/driftvet/driftvet/internal/machine"
)

// A unit is a package whose imports the go command has compiled.
type unit struct {
	path, dir string
	goVersion string
	compiled  []string              // the files that the compiler is given
	imports   map[string]dependency // by the path in the source
	facts     factSet               // of all that it imports, directly or not
}

// A dependency is an import of a unit.
type dependency struct {
	path       string // the package's own, which vendoring may make differ from that in the source
	exportFile string // the compiler's output for it
}

// A factSet holds facts by the full name of their function.
type factSet map[string]Facts

// open reads the unit's files. The result is nil if the go command generated them all.
func (u *unit) open() (*Package, error) {
	sources, err := ReadSources(u.dir, u.compiled, os.ReadFile)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	return &Package{
		Dir:             u.dir,
		Sources:         sources,
		Types:           sync.OnceValues(u.typeCheck),
		Imported:        func(fn *types.Func) Facts { return u.facts[fn.FullName()] },
		MayImportStates: u.mayImportStates,
	}, nil
}

func (u *unit) mayImportStates(m *machine.Machine) bool {
	if len(u.facts) > 0 {
		return true
	}
	for _, dep := range u.imports {
		if m.NamedIn(exportData(dep.exportFile)) {
			return true
		}
	}
	return false
}

// exportData returns the part of a compiled package that holds its names and constants.
// It returns nil on an error, which type checking reports if the package is needed.
func exportData(name string) []byte {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	// Up to Go 1.27 it lies in an archive, before the machine code. Otherwise it is the whole file.
	section, err := gcexportdata.NewReader(file) //nolint:staticcheck // Those versions need it.
	if err != nil {
		data, _ := os.ReadFile(name)
		return data
	}
	data, _ := io.ReadAll(section)
	return data
}

func (u *unit) typeCheck() (*Types, error) {
	t := &Types{Fset: token.NewFileSet(), Info: &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	for _, name := range u.compiled {
		file, err := parser.ParseFile(t.Fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		t.Files = append(t.Files, file)
	}
	config := types.Config{
		Importer:  &importer{unit: u, fset: t.Fset, packages: map[string]*types.Package{}},
		Sizes:     types.SizesFor("gc", build.Default.GOARCH),
		GoVersion: u.goVersion,
	}
	_, err := config.Check(u.path, t.Fset, t.Files, t.Info)
	return t, err
}

// An importer reads the types of a unit's imports from their export data.
type importer struct {
	unit     *unit
	fset     *token.FileSet
	packages map[string]*types.Package
}

func (i *importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	dep := i.unit.imports[path]
	// A package is incomplete while it is known only from what other imports say of it.
	if pkg, ok := i.packages[dep.path]; ok && pkg.Complete() {
		return pkg, nil
	}
	data := exportData(dep.exportFile)
	if data == nil {
		return nil, fmt.Errorf("the go command gave no export data for %q", path)
	}
	return gcexportdata.Read(bytes.NewReader(data), i.fset, i.packages, dep.path)
}

// factsForImporters returns the facts of the unit's imports together with its own.
func (u *unit) factsForImporters(typed *Typed) factSet {
	if len(typed.Facts) == 0 {
		return u.facts
	}
	all := maps.Clone(u.facts)
	for fn, facts := range typed.Facts {
		all[fn.FullName()] = facts
	}
	return all
}
