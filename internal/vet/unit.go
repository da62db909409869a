package vet

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"runtime"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/driftvet/driftvet/internal/machine"
)

// A unit is a package as the go command describes it.
type unit struct {
	path, dir string
	compiled  []string              // the files that the compiler is given
	imports   map[string]dependency // by the path in the source
	facts     factSet               // of all that it imports, directly or not
}

// A dependency is an import of a unit.
type dependency struct {
	path       string // the package's own, which vendoring may make differ from that in the source
	exportData func() ([]byte, error)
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
		if dep.path == "unsafe" {
			continue
		}
		// An import that cannot be read may hold anything. Type checking then says what is wrong.
		data, err := dep.exportData()
		if err != nil || m.NamedIn(data) {
			return true
		}
	}
	return false
}

func (u *unit) typeCheck() (*Types, error) {
	t := &Types{Fset: token.NewFileSet(), Info: &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	for _, name := range u.compiled {
		file, err := parseFile(t.Fset, name, 0)
		if err != nil {
			return nil, u.typeError(err)
		}
		t.Files = append(t.Files, file)
	}
	if _, err := u.typesConfig(t.Fset).Check(u.path, t.Fset, t.Files, t.Info); err != nil {
		return nil, u.typeError(err)
	}
	return t, nil
}

// typeError explains an error of the parser or the type checker, which are those of the Go that built this program.
func (u *unit) typeError(err error) error {
	return fmt.Errorf("cannot work out the types of %s: %w\n"+
		"If the package compiles, it needs a driftvet built with a newer Go than %s", u.path, err, runtime.Version())
}

// parseFile forgets which Go a file's build constraint asks for; see typesConfig.
func parseFile(fset *token.FileSet, name string, mode parser.Mode) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, nil, mode|parser.SkipObjectResolution)
	if file != nil {
		file.GoVersion = ""
	}
	return file, err
}

// typesConfig sets no language version. The type checker refuses one that is newer
// than itself, though most code that names it uses nothing new.
func (u *unit) typesConfig(fset *token.FileSet) *types.Config {
	return &types.Config{
		Importer: &importer{unit: u, fset: fset, packages: map[string]*types.Package{}},
		Sizes:    types.SizesFor("gc", build.Default.GOARCH),
	}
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
	dep, ok := i.unit.imports[path]
	if !ok {
		return nil, errors.New("the go command did not name it among the imports")
	}
	// A package is incomplete while it is known only from what other imports say of it.
	if pkg, ok := i.packages[dep.path]; ok && pkg.Complete() {
		return pkg, nil
	}
	data, err := dep.exportData()
	if err != nil {
		return nil, err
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
