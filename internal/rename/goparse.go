package rename

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// readGoFile returns where one file declares some names, and its types. It returns nil if it has neither.
func (f *follower) readGoFile(file *rules.File, names map[string]bool) *goPackage {
	words := slices.AppendSeq([]string{"type"}, maps.Keys(names))
	if !lexicon.ContainsAny(file.Text, words...) {
		return nil
	}
	text := withoutBodies(file)
	mode := parser.SkipObjectResolution
	const bytesToParseOne = 50
	if memory.Check("to parse it", int64(runtime.GOMAXPROCS(0))*bytesToParseOne*int64(len(text))) != nil {
		mode = parser.PackageClauseOnly
	}
	positions := token.NewFileSet()
	parsed, err := parser.ParseFile(positions, "", text, mode)
	isWhole := err == nil && mode != parser.PackageClauseOnly

	found := newGoPackage(parsed.Name.Name)
	found.readDeclarations(parsed, func(scope Scope, name string, at token.Pos) {
		if names[name] {
			scope.add(Scope{name: {Path: f.Prefix + file.Path, Line: positions.PositionFor(at, false).Line}})
		}
	})
	for name := range names {
		// A new name such as len would hide the built-in one, and a file that does not parse may declare any name.
		if isWhole && types.Universe.Lookup(name) == nil {
			continue
		}
		offset, ok := syntax.FirstIdentifier(file, name)
		if !ok {
			continue
		}
		used := Scope{name: f.locationOf(file, offset)}
		found.topLevel.add(used)
		if !isWhole {
			found.unparsed.add(used)
		}
	}
	return found
}

// readDeclarations calls declare for each name that a file takes in its package.
func (p *goPackage) readDeclarations(file *ast.File, declare func(scope Scope, name string, at token.Pos)) {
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

// withoutBodies returns a Go file with only the line ends of each block and literal
// that declares no type. Those are most of a file, and of the time that it takes to parse.
func withoutBodies(file *rules.File) []byte {
	type braces struct {
		start int // of what is in them, in kept
		stays bool
	}
	const deepest = 64 // Each level goes over all that is within it again.
	var kept []byte
	var open []braces
	lastType := -1 // where kept has the latest keyword "type"
	done := 0      // how much of the text kept stands for
	for start, end := range codeOf(file) {
		code := file.Text[start:end]
		for at, c := range code {
			switch {
			case c == '{':
				kept = append(kept, file.Text[done:start+at+1]...)
				done = start + at + 1
				before := bytes.TrimSpace(code[:at]) // It is empty after a comment.
				hasMembers := len(before) == 0 || lexicon.EndsWith(before, "struct", "interface")
				open = append(open, braces{start: len(kept), stays: hasMembers || len(open) > deepest})
			case c == '}' && len(open) > 0:
				closed := open[len(open)-1]
				open = open[:len(open)-1]
				kept = append(kept, file.Text[done:start+at]...)
				done = start + at
				if !closed.stays && lastType < closed.start {
					lines := bytes.Count(kept[closed.start:], []byte("\n"))
					kept = append(kept[:closed.start], bytes.Repeat([]byte("\n"), lines)...)
				}
			case c == 'y' && at > 0 && lexicon.StartsWith(code[at-1:], "type") && lexicon.IsWhole(code, at-1, at+3):
				lastType = len(kept) + start + at - done
			}
		}
	}
	return append(kept, file.Text[done:]...)
}

// codeOf yields the start and end of what lies between a file's comments and strings.
func codeOf(file *rules.File) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := 0
		for stretch := range syntax.StretchesAfter(file, 0) {
			if !yield(start, stretch.Start) {
				return
			}
			start = stretch.End
		}
		yield(start, len(file.Text))
	}
}
