package syntax

import "github.com/driftvet/driftvet/rules"

// Declaration returns the offset at which a file declares a name for other code to use: as a function,
// a method, a type, or a constant or variable of the whole file. Locals, parameters, fields and imports
// do not count, and nor do the variables of a shell, which may be those of the environment.
func Declaration(file *rules.File, name string) (offset int, ok bool) {
	if !Detect(file).IsCode() {
		return 0, false
	}
	for offset := range identifiersNamed(file, name) {
		w := wideWindowAt(file, offset)
		i := w.At(offset)
		if i >= 0 && w.declaresForOthers(i) {
			return offset, true
		}
	}
	return 0, false
}

func (w *window) declaresForOthers(i int) bool {
	if w.Language == Shell {
		return w.Is(i-1, "function") || (w.Is(i+1, "(") && w.Is(i+2, ")"))
	}
	isOfRuby := w.Language == Ruby && (w.Is(i-1, "module") || (w.Is(i-3, "def") && w.Is(i-2, "self")))
	if isOfRuby || (w.Language == Rust && w.Is(i-2, "macro_rules")) {
		return true
	}
	st := w.statementAt(i)
	namesFunction := st.IsFunction && i == st.name
	around := st
	if namesFunction {
		around = st.Parent
	}
	isRequired := w.Is(st.first+2, "=") && w.Is(st.first+3, "require") // as in const a = require("a")
	if around.Function().Parent != nil || w.isImport(st) || isRequired {
		return false
	}
	open := w.Enclosing(i)
	inClass := w.classDirectlyAround(st, i) != nil
	switch {
	case w.Is(i-1, "def", "fn", "func", "fun", "function", "define", "rpc"):
		return !w.overrides(st, i)
	case w.Is(i-1, "class", "interface", "trait", "type", "typealias", "protocol", "record", "message"):
		return true
	case w.Is(i-1, "struct", "enum", "union"): // In C these also stand before each use.
		return w.Language != C || w.Is(i+1, "{", ":")
	case namesFunction && !st.isLiteral:
		// A method of a literal, such as a plug-in's hook, has its name from whoever calls it.
		return (inClass || open < 0 || w.Language == C) && !w.overrides(st, i)
	case w.Is(i-1, "const", "let", "var", "val", "static"):
		return open < 0 || (w.Language == Rust && w.Is(i+1, ":"))
	case w.Language == Go:
		startsLine := w.separates(i-1) || i-1 == open
		inGroup := w.Is(open, "(") && w.Is(open-1, "const", "var", "type")
		return startsLine && (inGroup || (w.Is(open-1, "interface") && w.Is(i+1, "(")))
	case w.indents():
		return i == st.first && st.Parent.Parent == nil && w.Is(i+1, "=", ":")
	}
	return false
}

// overrides reports whether a method says that it has its name from a base class.
func (w *window) overrides(st *Statement, name int) bool {
	for i := max(st.first-2, 0); i < name; i++ {
		if w.Is(i, "override", "Override") {
			return true
		}
	}
	return false
}
