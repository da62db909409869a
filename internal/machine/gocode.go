package machine

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/rules"
)

// CheckFolder checks the tables and predicates of the Go packages in a folder.
func (m *Machine) CheckFolder(files []*rules.File) []rules.Finding {
	if !slices.ContainsFunc(files, m.mayRestateInGo) {
		return nil
	}
	fset := token.NewFileSet()
	sources := map[*ast.File]GoSource{}
	packages := map[string][]*ast.File{}
	for _, file := range files {
		// What parses of a broken file is still checked; the rest is for the compiler to report.
		tree, _ := parser.ParseFile(fset, file.Path, file.Text, parser.SkipObjectResolution)
		sources[tree] = GoSource{File: file, Offset: fset.File(tree.FileStart).Offset}
		packages[tree.Name.Name] = append(packages[tree.Name.Name], tree)
	}
	var findings []rules.Finding
	for name, trees := range packages {
		pkg := GoPackage{Files: trees, Info: &types.Info{}, Sources: sources}
		if m.namesMost(constantWords(trees...)) {
			pkg.Info = typeCheckAlone(name, fset, trees)
		}
		findings = append(findings, m.CheckGo(pkg)...)
	}
	rules.Sort(findings)
	return findings
}

// mayRestateInGo reports whether a file has constants for most states, or a table of
// them. Most folders only mention the states, and need not be parsed.
func (m *Machine) mayRestateInGo(file *rules.File) bool {
	if !m.mayHoldTable(file) {
		return false
	}
	tree, _ := parser.ParseFile(token.NewFileSet(), file.Path, file.Text, parser.SkipObjectResolution)
	isCopy := func(table *Copy) bool { return m.Compare(table).IsCopy }
	return m.namesMost(constantWords(tree)) || slices.ContainsFunc(readCode(file).tables, isCopy)
}

// constantWords returns the names and literals in the declarations of constants, with a comma after each.
func constantWords(files ...*ast.File) []byte {
	var text bytes.Buffer
	for _, file := range files {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.CONST {
				continue
			}
			for node := range ast.Preorder(group) {
				switch node := node.(type) {
				case *ast.Ident:
					text.WriteString(node.Name)
					text.WriteByte(',')
				case *ast.BasicLit:
					text.WriteString(node.Value)
					text.WriteByte(',')
				}
			}
		}
	}
	return text.Bytes()
}

// typeCheckAlone works out what a package's own names and constants mean, from its
// text alone. Whatever it imports stays unknown, so errors are to be expected.
func typeCheckAlone(name string, fset *token.FileSet, files []*ast.File) *types.Info {
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	config := types.Config{Importer: noImports{}, Error: func(error) {}}
	_, _ = config.Check(name, fset, files, info)
	return info
}

type noImports struct{}

func (noImports) Import(string) (*types.Package, error) { return nil, errors.ErrUnsupported }

// A GoPackage is one package, with as much as is known of its types.
type GoPackage struct {
	Files []*ast.File
	Info  *types.Info
	// Sources has the text of each file, but for those that a tool has generated.
	Sources map[*ast.File]GoSource
}

// A GoSource is the text of a parsed file, and the way from a position to a place in it.
type GoSource struct {
	File   *rules.File
	Offset func(token.Pos) int
}

// At returns a finding on a stretch of the syntax.
func (s GoSource) At(pos, end token.Pos, message string) rules.Finding {
	start := s.Offset(pos)
	return s.File.At(start, max(start, s.Offset(end)), message)
}

// CheckGo checks the tables and predicates in the files of one package.
// With full type information, their states may come from another package.
func (m *Machine) CheckGo(pkg GoPackage) []rules.Finding {
	stateTypes := m.Types()
	var findings []rules.Finding
	for _, tree := range pkg.Files {
		source, ok := pkg.Sources[tree]
		if !ok {
			continue
		}
		file := &goFile{Machine: m, GoSource: source, tree: tree, info: pkg.Info, stateTypes: stateTypes}
		file.checkPredicates()
		findings = append(findings, file.findings...)
		findings = append(findings, m.checkTables(source.File, file.tables(pkg))...)
	}
	return findings
}

// A goFile is one file of a package while it is checked.
type goFile struct {
	*Machine
	GoSource
	tree       *ast.File
	info       *types.Info
	stateTypes *Types
	predicates cover.Set // the bodies of those that were held to the machine
	findings   []rules.Finding
}

func (f *goFile) checkPredicates() {
	ast.PreorderStack(f.tree, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			f.checkPredicate(node.Name, f.info.TypeOf(node.Name), node.Body)
		case *ast.FuncLit:
			name := boundTo(node, stack)
			if name != nil {
				f.checkPredicate(name, f.info.TypeOf(node), node.Body)
			}
		}
		return true
	})
	f.File.Judged = f.File.Judged || len(f.predicates) > 0
}

// tables returns those outside the file's predicates, with what the types say of their constants.
func (f *goFile) tables(pkg GoPackage) []*Copy {
	meanings := f.constantMeanings()
	if len(meanings) == 0 && !f.mayHoldTable(f.File) {
		return nil
	}
	typedMaps := f.typedMaps()
	var tables []*Copy
	for _, read := range readCode(f.File).tables {
		if f.predicates.Holds(read.At.Start) {
			continue
		}
		table := *read // other machines share the original
		table.Aliases = map[string][]string{}
		for _, name := range table.States {
			table.Aliases[name] = slices.Concat(meanings[name], read.Aliases[name])
		}
		// The type shows whose table it is, however few of the states it names.
		if typedMaps[table.At.Start] {
			table.States = slices.Concat(table.States, f.States)
			table.Announced = true
			table.ofTuples = false
			table.isTyped = true
		}
		if !table.Partial && f.isShortCopy(&table) && pkg.storesInto(table.Name) {
			table.Partial = true
		}
		tables = append(tables, &table)
	}
	return tables
}

// isShortCopy reports whether a named table is a copy that leaves something out.
func (f *goFile) isShortCopy(table *Copy) bool {
	d := f.difference(table)
	return table.Name != "" && d.IsCopy && len(d.Missing) > 0
}

// typedMaps returns the start of each map literal from a state to others, or from a pair of them.
// Where it has a type such as map[S][]S, a table starts at the last name of that.
func (f *goFile) typedMaps() map[int]bool {
	starts := map[int]bool{}
	for node := range ast.Preorder(f.tree) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok || f.info.TypeOf(literal) == nil {
			continue
		}
		typed, ok := f.info.TypeOf(literal).Underlying().(*types.Map)
		if !ok || !f.holdsStates(typed) {
			continue
		}
		for pos := literal.Pos(); pos <= literal.Lbrace; pos++ {
			starts[f.Offset(pos)] = true
		}
	}
	return starts
}

// holdsStates reports whether a type is map[S][]S, map[S]map[S]T or map[[2]S]T.
func (f *goFile) holdsStates(typed *types.Map) bool {
	if pair, ok := typed.Key().Underlying().(*types.Array); ok {
		return f.stateTypes.Of(pair.Elem()) != nil
	}
	var target types.Type
	switch group := typed.Elem().Underlying().(type) {
	case *types.Slice:
		target = group.Elem()
	case *types.Map:
		target = group.Key()
	}
	return f.stateTypes.Of(typed.Key()) != nil && target != nil && types.Identical(target, typed.Key())
}

// constantMeanings returns the state of each constant that the file uses for one, by the constant's name.
func (f *goFile) constantMeanings() map[string][]string {
	meanings := map[string][]string{}
	for node := range ast.Preorder(f.tree) {
		name, _ := node.(*ast.Ident)
		used, ok := f.info.Uses[name].(*types.Const)
		if !ok {
			continue
		}
		state, ok := f.stateByValue(used)
		stateType := f.stateTypes.Of(used.Type())
		if stateType != nil {
			state, ok = stateType.State(used.Val())
		}
		if ok {
			meanings[name.Name] = []string{f.States[state]}
		}
	}
	return meanings
}

// storesInto reports whether some file outside the tests adds to a table, so that its literal is not all of it.
func (pkg GoPackage) storesInto(table string) bool {
	isEntry := func(target ast.Expr) bool {
		name := lastName(indexed(target))
		return name != nil && name.Name == table
	}
	for _, tree := range pkg.Files {
		if source, ok := pkg.Sources[tree]; ok && strings.HasSuffix(source.File.Path, "_test.go") {
			continue
		}
		for node := range ast.Preorder(tree) {
			if assign, ok := node.(*ast.AssignStmt); ok && slices.ContainsFunc(assign.Lhs, isEntry) {
				return true
			}
		}
	}
	return false
}

// indexed returns x for x[i] and x[i][j], and otherwise nil.
func indexed(expr ast.Expr) (base ast.Expr) {
	for {
		index, ok := expr.(*ast.IndexExpr)
		if !ok {
			return base
		}
		base = index.X
		expr = index.X
	}
}

// boundTo returns the name that a value is given where it stands, or nil. It is
// that of a variable, of a field, or of the function that returns the value.
func boundTo(value ast.Expr, stack []ast.Node) *ast.Ident {
	var target ast.Expr
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		i := slices.Index(parent.Values, value)
		if i >= 0 && i < len(parent.Names) {
			target = parent.Names[i]
		}
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, value)
		if i >= 0 && i < len(parent.Lhs) {
			target = parent.Lhs[i]
		}
	case *ast.KeyValueExpr:
		target = parent.Key
	case *ast.ReturnStmt:
		// The stack starts with the file and the declaration.
		if decl, ok := stack[1].(*ast.FuncDecl); ok {
			target = decl.Name
		}
	}
	return lastName(target)
}

// lastName returns the name that ends x or x.y.
func lastName(expr ast.Expr) *ast.Ident {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := expr.(*ast.Ident)
	return name
}
