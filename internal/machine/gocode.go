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

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// A Problem is a place where Go code departs from a machine.
type Problem struct {
	Pos, End token.Pos
	Message  string
}

// CheckFolder judges the tables and predicates of the Go packages in a folder.
func (m *Machine) CheckFolder(files []*rules.File) []rules.Finding {
	texts := make([][]byte, len(files))
	for i, file := range files {
		texts[i] = file.Text
	}
	if !m.NamedIn(texts...) {
		return nil
	}
	fset := token.NewFileSet()
	parsed := make([]*ast.File, len(files))
	parse := func(i int) *ast.File {
		if parsed[i] == nil {
			// What parses of a broken file is still judged; the rest is for the compiler to report.
			parsed[i], _ = parser.ParseFile(fset, files[i].Path, files[i].Text, parser.SkipObjectResolution)
		}
		return parsed[i]
	}
	// Most folders only mention the states, which the few files with the rarest one show.
	rarest, declared := m.matchers().rarest, false
	for i := 0; i < len(files) && !declared; i++ {
		declared = rarest.Occurs(texts[i]) && bytes.Contains(texts[i], []byte("const")) && rarest.Occurs(constantWords(parse(i)))
	}
	if !declared {
		return nil
	}
	sources := map[*token.File]*rules.File{}
	packages := map[string][]*ast.File{}
	for i, file := range files {
		parsed := parse(i)
		sources[fset.File(parsed.FileStart)] = file
		packages[parsed.Name.Name] = append(packages[parsed.Name.Name], parsed)
	}
	var findings []rules.Finding
	for name, parsed := range packages {
		if !m.NamedIn(constantWords(parsed...)) {
			continue
		}
		for _, problem := range m.CheckGo(fset, parsed, resolve(name, fset, parsed)) {
			in := fset.File(problem.Pos)
			findings = append(findings, sources[in].At(in.Offset(problem.Pos), in.Offset(problem.End), problem.Message))
		}
	}
	rules.Sort(findings)
	return findings
}

// constantWords returns the names and literals in the declarations of constants.
func constantWords(files ...*ast.File) (text []byte) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.CONST {
				for node := range ast.Preorder(decl) {
					switch node := node.(type) {
					case *ast.Ident:
						text = append(append(text, node.Name...), ',')
					case *ast.BasicLit:
						text = append(append(text, node.Value...), ',')
					}
				}
			}
		}
	}
	return text
}

// resolve works out what a package's own names and constants mean, from its
// text alone. Whatever it imports stays unknown, so errors are to be expected.
func resolve(name string, fset *token.FileSet, files []*ast.File) *types.Info {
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

// CheckGo judges the tables and predicates in the files of one package.
// With full type information, their states may come from another package.
func (m *Machine) CheckGo(fset *token.FileSet, files []*ast.File, info *types.Info) []Problem {
	code := goCode{Machine: m, fset: fset, files: files, info: info, types: m.Types()}
	for _, file := range files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.CompositeLit:
				code.noteTable(node, stack)
			case *ast.FuncDecl:
				code.checkPredicate(node.Name, info.TypeOf(node.Name), node.Body)
			case *ast.FuncLit:
				if name := boundTo(node, stack); name != nil {
					code.checkPredicate(name, info.TypeOf(node), node.Body)
				}
			}
			return true
		})
	}
	code.checkTables()
	return code.problems
}

// goCode is one package while it is judged.
type goCode struct {
	*Machine
	fset     *token.FileSet
	files    []*ast.File
	info     *types.Info
	types    *Types
	filled   map[types.Object]bool // see filledLater
	tables   []*goTable
	problems []Problem
}

func (c *goCode) report(at ast.Node, message string) {
	c.problems = append(c.problems, Problem{at.Pos(), at.End(), message})
}

// judged reports whether Go code can be wrong about a pair. A conditional one
// may be listed or not, since its guard may be tested elsewhere.
func (m *Machine) judged(p Pair) bool { return !m.System(p) && m.Verdict(p) != Conditional }

// boundTo returns the name that a value is given where it stands, if any.
func boundTo(value ast.Expr, stack []ast.Node) *ast.Ident {
	var target ast.Expr
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ValueSpec:
		if i := slices.Index(parent.Values, value); i >= 0 && i < len(parent.Names) {
			target = parent.Names[i]
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, value); i >= 0 && i < len(parent.Lhs) {
			target = parent.Lhs[i]
		}
	case *ast.KeyValueExpr:
		target = parent.Key
	case *ast.ReturnStmt:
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

// nameWords returns the words of an identifier in lower case.
func nameWords(name string) []string { return words(strings.Join(phrase.Split(name), " ")) }

// negative reports whether a name says that it is about what is not allowed.
func negative(name []string) bool {
	return lexicon.AnyAmong(name, noWords) || lexicon.AnyAmong(name, "not cannot cant bad banned forbids rejects denies blocks conflicts")
}
