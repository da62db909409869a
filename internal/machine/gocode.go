package machine

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// A Problem is a place where Go code departs from a machine.
type Problem struct {
	Pos, End token.Pos
	Message  string
}

// CheckFolder checks the tables and predicates of the Go packages in a folder.
func (m *Machine) CheckFolder(files []*rules.File) []rules.Finding {
	texts := make([][]byte, len(files))
	for i, file := range files {
		texts[i] = file.Text
	}
	if !m.NamedIn(texts...) {
		return nil
	}
	folder := goFolder{fset: token.NewFileSet(), files: files, trees: make([]*ast.File, len(files))}
	// Most folders only mention the states. Parsing the few files that have the cue shows that.
	if !folder.hasInConstant(m.matchers().cue) {
		return nil
	}
	sources := map[*token.File]*rules.File{}
	packages := map[string][]*ast.File{}
	for i, file := range files {
		tree := folder.parse(i)
		sources[folder.fset.File(tree.FileStart)] = file
		packages[tree.Name.Name] = append(packages[tree.Name.Name], tree)
	}
	var findings []rules.Finding
	for name, trees := range packages {
		if !m.NamedIn(constantWords(trees...)) {
			continue
		}
		code := m.readGo(folder.fset, trees, typeCheckAlone(name, folder.fset, trees))
		for _, judged := range code.judged {
			sources[folder.fset.File(judged)].Judged = true
		}
		for _, problem := range code.problems {
			file := folder.fset.File(problem.Pos)
			finding := sources[file].At(file.Offset(problem.Pos), file.Offset(problem.End), problem.Message)
			findings = append(findings, finding)
		}
	}
	rules.Sort(findings)
	return findings
}

// A goFolder is the Go files of one folder, each parsed when it is first needed.
type goFolder struct {
	fset  *token.FileSet
	files []*rules.File
	trees []*ast.File
}

func (f *goFolder) parse(i int) *ast.File {
	if f.trees[i] == nil {
		// What parses of a broken file is still checked; the rest is for the compiler to report.
		f.trees[i], _ = parser.ParseFile(f.fset, f.files[i].Path, f.files[i].Text, parser.SkipObjectResolution)
	}
	return f.trees[i]
}

// hasInConstant reports whether the declaration of some constant has one of the terms in it.
func (f *goFolder) hasInConstant(terms *phrase.Set) bool {
	for i, file := range f.files {
		worthParsing := terms.Occurs(file.Text) && bytes.Contains(file.Text, []byte("const"))
		if worthParsing && terms.Occurs(constantWords(f.parse(i))) {
			return true
		}
	}
	return false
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

// CheckGo checks the tables and predicates in the files of one package.
// With full type information, their states may come from another package.
func (m *Machine) CheckGo(fset *token.FileSet, files []*ast.File, info *types.Info) []Problem {
	return m.readGo(fset, files, info).problems
}

func (m *Machine) readGo(fset *token.FileSet, files []*ast.File, info *types.Info) *goCode {
	code := &goCode{Machine: m, fset: fset, files: files, info: info, stateTypes: m.Types()}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.CompositeLit:
				code.noteTable(node, stack)
			case *ast.FuncDecl:
				code.checkPredicate(node.Name, info.TypeOf(node.Name), node.Body)
			case *ast.FuncLit:
				name := boundTo(node, stack)
				if name != nil {
					code.checkPredicate(name, info.TypeOf(node), node.Body)
				}
			}
			return true
		})
	}
	code.checkTables()
	return code
}

// goCode is one package while it is checked.
type goCode struct {
	*Machine
	judged     []token.Pos // of each table and predicate that was held to the machine
	fset       *token.FileSet
	files      []*ast.File
	info       *types.Info
	stateTypes *Types
	filled     map[types.Object]bool // see filledLater
	tables     []*goTable
	problems   []Problem
}

func (c *goCode) report(at ast.Node, message string) {
	c.problems = append(c.problems, Problem{Pos: at.Pos(), End: at.End(), Message: message})
}

// bindsCode reports whether Go code can be wrong about a pair. A conditional one
// may be listed or not, since its guard may be tested elsewhere.
func (m *Machine) bindsCode(p Pair) bool { return !m.System(p) && m.Verdict(p) != Conditional }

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
