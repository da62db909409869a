package syntax

import (
	"iter"

	"github.com/driftvet/driftvet/rules"
)

// An Import brings a module, a package or a file into another.
type Import struct {
	// Path is as written, without quotes: "./a/b", "..a.b" or "a::b".
	Path string
	// Module is where the path stands.
	Module *Node
	// Alias is the name that is given to the module as a whole, or nil.
	Alias *Node
	Names []ImportedName
}

// An ImportedName is taken from a module, and may get another name.
type ImportedName struct {
	Name  *Node
	Alias *Node // or nil
}

// Imports yields the imports of a file, in order. It reads no further than it is asked to.
func Imports(file *rules.File) iter.Seq[Import] {
	return func(yield func(Import) bool) {
		for w := range windows(file, windowAt) {
			for i := range w.Tokens {
				if w.Language == Go && w.Is(i, "func", "type", "var", "const") {
					return
				}
				for _, found := range w.importsAt(i) {
					if !yield(found) {
						return
					}
				}
			}
		}
	}
}

// importsAt returns the imports that a token announces: a quoted path, or the keyword before an unquoted one.
func (w *window) importsAt(i int) []Import {
	if w.Kind(i) == stringToken && w.isImportPath(i) {
		return []Import{w.quotedImport(i)}
	}
	if !only(Python, Java, Kotlin, CSharp, Rust).has(w.Language) ||
		!w.Is(i, "import", "from", "use", "using", "mod") {
		return nil
	}
	st := w.statementAt(i)
	if w.importKeyword(st) != i {
		return nil
	}
	p := st.parser(i+1, st.head)
	p.accept("static")
	if !w.Is(i, "from") {
		return p.unquotedImports("")
	}
	module := p.deferred(Sequence, p.fromModuleEnd(), (*parser).flatItems)
	return []Import{{Path: string(module.Text()), Module: module, Names: p.importedNames("as")}}
}

// fromModuleEnd returns the "import" of Python's "from module import names".
func (p *parser) fromModuleEnd() int {
	end := p.at
	for end < p.end && !p.Is(end, "import") {
		end++
	}
	return end
}

// isImport reports whether a statement starts as an import does, and not with a variable such as Go's "from".
func (w *window) isImport(st *Statement) bool {
	takesName := w.Is(st.first, "use", "using") && w.Kind(st.first+1) == nameToken // in PHP and C++
	return !st.IsFunction && (w.Is(st.first, "import") || takesName || w.importKeyword(st) >= 0)
}

// importKeyword returns the token that makes a statement an import with an unquoted path, or -1.
func (w *window) importKeyword(st *Statement) int {
	i := st.first
	if w.Is(i, "pub", "global") && w.Language != Python {
		i++
		if w.Is(i, "(") {
			i = w.Skip(i)
		}
	}
	var found bool
	switch w.Language {
	case Python:
		found = w.Is(i, "import", "from")
	case Java, Kotlin:
		found = w.Is(i, "import")
	case CSharp: // "using var x = …" and "using (…)" dispose of a value
		declares := w.Kind(i+2) == nameToken && !w.Is(i+1, "static")
		found = w.Is(i, "using") && w.Kind(i+1) == nameToken && !declares
	case Rust:
		found = w.Is(i, "use") || (w.Is(i, "mod") && w.Is(i+2, ";"))
	}
	if !found || st.Parent == nil {
		return -1
	}
	return i
}

// unquotedImports parses "a.b as c, d", C#'s "c = a.b" and Rust's "a::{b as c, d::e}", all below a prefix.
func (p *parser) unquotedImports(prefix string) []Import {
	var imports []Import
	for more := true; more && p.kind() == nameToken; more = p.accept(",") {
		var found Import
		if p.seesAhead(1, "=") {
			found.Alias = p.word()
			p.at++
		}
		end := p.at + 1
		for end+1 < p.end && p.Is(end, ".", "::") && p.Kind(end+1) == nameToken {
			end += 2
		}
		found.Module = p.deferred(Sequence, end, (*parser).flatItems)
		found.Path = prefix + string(found.Module.Text())
		if p.accept("as") {
			found.Alias = p.word()
		}
		if p.accept("::", ".") && p.opens("{") && p.depth < maxDepth {
			inner := p.statement.parser(p.at+1, p.Pair(p.at))
			inner.depth = p.depth + 1
			imports = append(imports, inner.unquotedImports(found.Path+"::")...)
			p.at = p.Skip(p.at)
			continue
		}
		p.accept("*")
		imports = append(imports, found)
	}
	return imports
}

// importedNames parses the rest of the range as names, each with the alias that may follow a mark.
func (p *parser) importedNames(mark string) []ImportedName {
	var names []ImportedName
	for !p.done() {
		isKeyword := p.sees("import", "type") && (p.kindAhead(1) == nameToken || p.seesAhead(1, "(", "*"))
		if p.kind() != nameToken || isKeyword {
			p.at++
			continue
		}
		name := ImportedName{Name: p.word()}
		if p.accept(mark) {
			name.Alias = p.word()
		}
		names = append(names, name)
	}
	return names
}

func (w *window) quotedImport(i int) Import {
	module := w.nodeAt(i)
	found := Import{Path: string(w.Content(i)), Module: module}
	st := module.Statement
	switch {
	case w.Language == Go && w.Kind(i-1) == nameToken && !w.Is(i-1, "import"):
		found.Alias = w.nodeAt(i - 1)
	case w.Is(i-1, "from"):
		found.bind(st.parser(max(st.first, w.clauseStart(i-1)), i-1), "as")
	case w.Is(i-1, "(") && w.Is(i-3, "="): // const names = require("path")
		found.bind(st.parser(max(st.first, min(i-4, w.openerOf(i-4))), i-3), ":")
	}
	return found
}

// openerOf returns the bracket that a token closes, or else the token.
func (w *window) openerOf(i int) int {
	if w.Pair(i) >= 0 {
		return w.Pair(i)
	}
	return i
}

// clauseStart returns the token after the "import" or "export" that a "from" belongs to.
func (w *window) clauseStart(from int) int {
	start := from
	for steps := 0; steps < maxSignature && start > 0 && !w.Is(start-1, "import", "export"); steps++ {
		start = min(start-1, w.openerOf(start-1))
	}
	return start
}

// bind reads JavaScript's "name", "* as name" and "{a as b}".
func (i *Import) bind(p *parser, aliasMark string) {
	for !p.done() {
		switch {
		case p.opens("{"):
			i.Names = p.statement.parser(p.at+1, p.Pair(p.at)).importedNames(aliasMark)
			p.at = p.Skip(p.at)
		case p.kind() == nameToken && !p.sees("as", "type"):
			i.Alias = p.word()
		default:
			p.at++
		}
	}
}

// isImportPath reports whether a string is the path of an import.
func (w *window) isImportPath(i int) bool {
	before := i - 1
	if w.Is(before, "(") && w.Language != Go {
		before--
	}
	switch w.Language {
	case Go:
		return w.Is(i-1, "import") || w.Is(i-2, "import") || w.Is(w.Enclosing(i)-1, "import")
	case JavaScript:
		return w.Is(before, "import", "require") || w.Is(i-1, "from")
	case Python:
		return w.Is(before, "import_module", "__import__")
	case C:
		return w.Is(before, "include", "import") && w.Is(before-1, "#")
	case Ruby:
		return w.Is(before, "require", "require_relative", "load")
	}
	return false
}
