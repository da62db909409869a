package vet

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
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

// Loaded is what the engine needs to check the packages of a query.
type Loaded struct {
	Files []string                   // on disk
	Extra map[string][]rules.Finding // the findings that need types, by the top of their tree
}

// Load compiles packages with their tests, and runs the checks that need types.
func Load(selection *config.Selection, query Query) (*Loaded, error) {
	named, err := listPackages(query)
	if err != nil {
		return nil, err
	}
	toolchain, err := toolchainIn(query.Dir)
	if err != nil {
		return nil, err
	}
	units := unitsOf(named, readsExportDataOf(toolchain))
	nodes := map[*packages.Package]*node{}
	var all []*Package
	for pkg := range packages.Postorder(named) {
		// Go 1.28 lists a package that does not compile with no error, and with no export data.
		if pkg.ExportFile == "" && len(pkg.CompiledGoFiles) > 0 {
			if _, err := units[pkg].typeCheck(); err != nil {
				return nil, err
			}
		}
		isNamed := slices.Contains(named, pkg)
		if !isNamed && pkg.Module == nil {
			continue // It is of the standard library.
		}
		n := &node{unit: units[pkg], named: isNamed}
		n.pkg, err = n.open()
		if err != nil {
			return nil, err
		}
		if n.pkg == nil {
			continue
		}
		for _, imported := range pkg.Imports {
			if nodes[imported] != nil {
				n.imports = append(n.imports, nodes[imported])
			}
		}
		nodes[pkg] = n
		all = append(all, n.pkg)
	}
	if err := locate(selection, all...); err != nil {
		return nil, err
	}
	return analyzeAll(slices.Collect(maps.Values(nodes)))
}

// listPackages returns the packages that a query names, each with its tests.
// It is an error if one of them, or anything that they import, does not compile.
func listPackages(query Query) ([]*packages.Package, error) {
	options := &packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports |
			packages.NeedDeps | packages.NeedExportFile | packages.NeedModule | packages.NeedForTest,
		Dir:   query.Dir,
		Tests: true,
		// With -cover in GOFLAGS, the files would be the go command's instrumented copies.
		BuildFlags: []string{"-cover=false"},
	}
	if query.Tags != "" {
		options.BuildFlags = append(options.BuildFlags, "-tags="+query.Tags)
	}
	listed, err := packages.Load(options, query.Patterns...)
	if err != nil {
		return nil, err
	}
	if err := buildError(listed); err != nil {
		return nil, err
	}
	// The program that runs a package's tests is the go command's own, and a
	// package with tests of its own is there twice: with them and without.
	redundant := map[string]bool{}
	for _, pkg := range listed {
		redundant[pkg.ForTest+".test"] = true
		if pkg.ForTest == pkg.PkgPath {
			redundant[pkg.PkgPath] = true
		}
	}
	return slices.DeleteFunc(listed, func(pkg *packages.Package) bool { return redundant[pkg.ID] }), nil
}

// buildError joins the errors of some packages and of their imports, each once.
func buildError(listed []*packages.Package) error {
	var messages []string
	for pkg := range packages.Postorder(listed) {
		for _, err := range pkg.Errors {
			// An error that has no position starts with "-: ".
			message := strings.TrimSpace(strings.TrimPrefix(err.Error(), "-: "))
			if !slices.Contains(messages, message) {
				messages = append(messages, message)
			}
		}
	}
	if messages == nil {
		return nil
	}
	return fmt.Errorf("the packages cannot be built:\n%s", strings.Join(messages, "\n"))
}

// toolchainIn returns the version of the Go that works in a folder, whose go.mod may choose one.
func toolchainIn(folder string) (string, error) {
	command := exec.Command("go", "env", "GOVERSION")
	command.Dir = folder
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go env GOVERSION: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}

// unitsOf returns the units of some packages and of all that they import.
func unitsOf(named []*packages.Package, useExportFiles bool) map[*packages.Package]*unit {
	units := map[*packages.Package]*unit{}
	asImport := map[*packages.Package]dependency{}
	for pkg := range packages.Postorder(named) {
		u := &unit{
			path:     pkg.PkgPath,
			dir:      pkg.Dir,
			compiled: pkg.CompiledGoFiles,
			imports:  map[string]dependency{},
			facts:    factSet{},
		}
		for written, imported := range pkg.Imports {
			u.imports[written] = asImport[imported]
		}
		exportData := sync.OnceValues(u.export)
		if useExportFiles {
			exportData = func() ([]byte, error) { return readExportFile(pkg.ExportFile) }
		}
		units[pkg] = u
		asImport[pkg] = dependency{path: pkg.PkgPath, exportData: exportData}
	}
	return units
}

// A node is a package in the graph of imports. It is analyzed after its imports, whose facts it needs.
type node struct {
	*unit
	pkg     *Package
	named   bool // the query names it; any other is analyzed only for its facts
	imports []*node

	done  sync.WaitGroup // once it is, typed or err is set, and the unit's facts include its own
	typed *Typed
	err   error
}

// analyzeAll analyzes the nodes side by side, one for each processor at a time.
func analyzeAll(nodes []*node) (*Loaded, error) {
	processors := make(chan struct{}, runtime.GOMAXPROCS(0))
	// All are marked as pending before any starts, or one could miss waiting for an import.
	for _, n := range nodes {
		n.done.Add(1)
	}
	for _, n := range nodes {
		go n.analyze(processors)
	}
	loaded := &Loaded{Extra: map[string][]rules.Finding{}}
	var firstErr error
	for _, n := range nodes {
		n.done.Wait()
		firstErr = cmp.Or(firstErr, n.err)
		if n.err != nil || !n.named {
			continue
		}
		top := n.pkg.site.roots.Top
		loaded.Extra[top] = append(loaded.Extra[top], n.typed.Findings...)
		for _, source := range n.pkg.Sources {
			loaded.Files = append(loaded.Files, source.Name)
		}
	}
	slices.Sort(loaded.Files)
	loaded.Files = slices.Compact(loaded.Files)
	return loaded, firstErr
}

func (n *node) analyze(processors chan struct{}) {
	defer n.done.Done()
	for _, imported := range n.imports {
		imported.done.Wait()
		maps.Copy(n.facts, imported.facts)
	}
	processors <- struct{}{}
	defer func() { <-processors }()
	analyzers := []string{Transitions} // the only one that has facts
	if n.named {
		analyzers = Analyzers()
	}
	n.typed, n.err = n.pkg.Typed(analyzers)
	if n.err != nil {
		return
	}
	n.facts = n.factsForImporters(n.typed)

	// Dropping the syntax, the types and the text keeps a large module from filling the memory.
	n.typed.Facts = nil
	n.pkg.Types = nil
	for _, source := range n.pkg.Sources {
		source.Raw = nil
		source.file = nil
	}
}
