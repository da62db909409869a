package vet

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/rules"
)

// A Query names packages as the go command does.
type Query struct {
	Dir      string // where it runs; empty for the current folder
	Patterns []string
	Tags     string
}

// Loaded is what the engine needs to judge the packages of a query.
type Loaded struct {
	Files []string                   // on disk
	Extra map[string][]rules.Finding // by the top of their tree
}

// Load compiles packages with their tests, and runs the checks that need types.
func Load(selection *config.Selection, query Query) (*Loaded, error) {
	named, err := list(query)
	if err != nil {
		return nil, err
	}
	nodes := map[*packages.Package]*node{}
	var all []*Package
	for pkg := range packages.Postorder(named) {
		isNamed := slices.Contains(named, pkg)
		if !isNamed && pkg.Module == nil {
			continue // the standard library
		}
		n := &node{unit: unitOf(pkg), named: isNamed}
		if n.pkg, err = n.open(); err != nil {
			return nil, err
		}
		for _, imported := range pkg.Imports {
			if nodes[imported] != nil {
				n.imports = append(n.imports, nodes[imported])
			}
		}
		if n.pkg != nil {
			nodes[pkg], all = n, append(all, n.pkg)
		}
	}
	if err := Locate(selection, all...); err != nil {
		return nil, err
	}
	return analyze(slices.Collect(maps.Values(nodes)))
}

// list returns the packages that a query names, each with its tests, if they and all they import compile.
func list(query Query) ([]*packages.Package, error) {
	config := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports |
			packages.NeedDeps | packages.NeedExportFile | packages.NeedModule | packages.NeedForTest,
		Dir: query.Dir, Tests: true,
	}
	if query.Tags != "" {
		config.BuildFlags = []string{"-tags=" + query.Tags}
	}
	roots, err := packages.Load(config, query.Patterns...)
	if err != nil {
		return nil, err
	}
	var faults []string
	for pkg := range packages.Postorder(roots) {
		for _, fault := range pkg.Errors {
			text := strings.TrimSpace(strings.TrimPrefix(fault.Error(), "-: "))
			if !slices.Contains(faults, text) {
				faults = append(faults, text)
			}
		}
	}
	if faults != nil {
		return nil, fmt.Errorf("the packages cannot be built:\n%s", strings.Join(faults, "\n"))
	}
	// The program that runs a package's tests is the go command's own, and a
	// package with tests of its own is there twice: with them and without.
	spare := map[string]bool{}
	for _, pkg := range roots {
		spare[pkg.ForTest+".test"] = true
		if pkg.ForTest == pkg.PkgPath {
			spare[pkg.PkgPath] = true
		}
	}
	return slices.DeleteFunc(roots, func(pkg *packages.Package) bool { return spare[pkg.ID] }), nil
}

func unitOf(pkg *packages.Package) *unit {
	u := &unit{path: pkg.PkgPath, dir: pkg.Dir, compiled: pkg.CompiledGoFiles, imports: map[string]dependency{}, known: factSet{}}
	if pkg.Module != nil && pkg.Module.GoVersion != "" {
		u.goVersion = "go" + pkg.Module.GoVersion
	}
	for path, imported := range pkg.Imports {
		u.imports[path] = dependency{imported.PkgPath, imported.ExportFile}
	}
	return u
}

// A node is a package that waits for the facts of its imports.
type node struct {
	*unit
	pkg     *Package
	named   bool
	imports []*node

	done  sync.WaitGroup
	typed *Typed
	err   error
}

func analyze(nodes []*node) (*Loaded, error) {
	processors := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, n := range nodes {
		n.done.Add(1)
	}
	for _, n := range nodes {
		go n.analyze(processors)
	}
	loaded := &Loaded{Extra: map[string][]rules.Finding{}}
	var err error
	for _, n := range nodes {
		n.done.Wait()
		if err = cmp.Or(err, n.err); n.err != nil || !n.named {
			continue
		}
		top := n.pkg.site.roots.Top
		loaded.Extra[top] = append(loaded.Extra[top], n.typed.Findings...)
		for _, source := range n.pkg.Sources {
			loaded.Files = append(loaded.Files, source.Name)
		}
	}
	loaded.Files = slices.Compact(slices.Sorted(slices.Values(loaded.Files)))
	return loaded, err
}

func (n *node) analyze(processors chan struct{}) {
	defer n.done.Done()
	for _, imported := range n.imports {
		imported.done.Wait()
		maps.Copy(n.known, imported.known)
	}
	processors <- struct{}{}
	defer func() { <-processors }()
	analyzers := []string{Transitions}
	if n.named {
		analyzers = Analyzers()
	}
	if n.typed, n.err = n.pkg.Typed(analyzers); n.err == nil {
		// The syntax, the types and the text are no longer needed.
		n.known, n.typed.Facts, n.pkg.Types = n.facts(n.typed), nil, nil
		for _, source := range n.pkg.Sources {
			source.Raw, source.file = nil, nil
		}
	}
}
