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
	compiled  []string
	imports   map[string]dependency // by the path in the source
	known     factSet               // of all that it imports, directly or not
}

type dependency struct{ path, exportFile string }

// A factSet holds facts by the full name of their function.
type factSet map[string]Facts

// open reads the unit's files. The result is nil if the go command made them all up.
func (u *unit) open() (*Package, error) {
	sources, err := ReadSources(u.dir, u.compiled, os.ReadFile)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	return &Package{
		Dir:      u.dir,
		Sources:  sources,
		Types:    sync.OnceValues(u.typeCheck),
		Imported: func(fn *types.Func) Facts { return u.known[fn.FullName()] },
		Sees: func(m *machine.Machine) bool {
			if len(u.known) > 0 {
				return true
			}
			for _, dep := range u.imports {
				if m.NamedIn(exportData(dep.exportFile)) {
					return true
				}
			}
			return false
		},
	}, nil
}

// exportData returns the part of a compiled package that holds its names and
// constants. If it cannot, type checking will say why, should that matter.
func exportData(file string) []byte {
	f, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	// Up to Go 1.27 it lies in an archive, before the machine code.
	r, err := gcexportdata.NewReader(f) //nolint:staticcheck // Those versions need it.
	if err != nil {
		data, _ := os.ReadFile(file)
		return data
	}
	data, _ := io.ReadAll(r)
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
		Importer:  &importer{u, t.Fset, map[string]*types.Package{}},
		Sizes:     types.SizesFor("gc", build.Default.GOARCH),
		GoVersion: u.goVersion,
	}
	_, err := config.Check(u.path, t.Fset, t.Files, t.Info)
	return t, err
}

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
	if pkg := i.packages[dep.path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	data := exportData(dep.exportFile)
	if data == nil {
		return nil, fmt.Errorf("the go command gave no export data for %q", path)
	}
	return gcexportdata.Read(bytes.NewReader(data), i.fset, i.packages, dep.path)
}

// facts returns what the unit's importers are to know.
func (u *unit) facts(typed *Typed) factSet {
	if len(typed.Facts) == 0 {
		return u.known
	}
	all := maps.Clone(u.known)
	for fn, facts := range typed.Facts {
		all[fn.FullName()] = facts
	}
	return all
}
