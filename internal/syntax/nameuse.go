package syntax

import (
	"slices"
	"strconv"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// A nameUse is what one identifier is to the scopes around it. It may be both a variable and
// a member, as a is in JavaScript's {a}. What is not known to be a member is a variable.
type nameUse struct {
	offset int

	isVariable bool
	declares   bool  // it makes a variable of the innermost function
	functions  []int // where those around it start, the innermost first, and then wholeFile

	reachStart, reachEnd int // of a variable that it declares
	isNamedByCallers     bool

	// The owners of a member are the names of its object, or of its class and that one's
	// bases, or else where its brackets open.
	owners []string
	class  *classHeader // if it is a member of the class that it stands in
}

// A classHeader is what comes before the body of a class, a struct or an interface.
type classHeader struct {
	end         int      // its offset, which tells a class with no name from others
	names       []string // that of the class, and then those of its bases
	bareMembers bool     // its methods may name a member without "this"
}

// owners returns those of the members. A class shares one with each of its bases.
func (c *classHeader) owners() []string {
	if c == nil {
		return nil
	}
	return append(slices.Clip(c.names), strconv.Itoa(c.end))
}

func (w *window) useAt(i int) nameUse {
	use := nameUse{offset: int(w.Token(i).Start)}
	st := w.statementAt(i)
	around := st
	if i == st.name && st.Parent != nil { // a function's name lives outside the function
		around = st.Parent
	}
	use.functions = w.functionsAround(around)

	class := w.classDirectlyAround(st, i)
	switch {
	case w.isImport(st):
		// The module that names are taken from is no variable, and nor is a name that gets an alias.
		isPassedOver := w.Is(i+1, "as", "import") || (w.Is(i+1, ".", "::") && !w.Is(i-1, "import"))
		use.isVariable = !isPassedOver || w.Language == Go
		if !w.Is(i+1, "import", ".", "::") {
			use.owners = []string{strconv.Itoa(int(w.Token(st.first).Start))}
		}
	case w.Language == C && w.Is(i-1, "struct", "union", "enum"):
		use.owners = []string{"struct"} // tags have a name space of their own
	case w.selectsMember(i-1) && w.Is(i-2, "self", "this", "cls", "Self", "super"):
		use.class = w.classAround(st)
		use.owners = use.class.owners()
		if use.class == nil {
			use.owners = []string{"this"}
		}
	case w.selectsMember(i-1) && w.Is(i-2, "{", ","): // C's {.b = 1}
		use.owners = w.ownersOfBrackets(i)
	case w.selectsMember(i - 1):
		use.owners = []string{string(w.Text(i - 2))}
	case class != nil && w.declaresMember(st, i):
		use.class = class
		use.owners = class.owners()
		use.isVariable = class.bareMembers
	case w.isLabel(i):
		use.owners = w.ownersOfBrackets(i)
	default:
		use.isVariable = true
		use.declares = w.declaresVariable(st, i)
		use.reachStart, use.reachEnd = w.reachOf(st)
		isParameter := (st.IsFunction && i < st.head) || w.Is(i-1, "lambda")
		use.isNamedByCallers = (isParameter && namesArguments.has(w.Language)) || i == st.name ||
			(use.declares && w.Is(st.first, "export", "declare") && !st.IsFunction)
		use.owners = class.owners() // Python's class body sees its own members
		if w.Is(w.Enclosing(i), "{") && w.Is(i-1, "{", ",") && w.Is(i+1, ",", "}", "=") {
			use.owners = w.ownersOfBrackets(i)
		}
	}
	return use
}

func (w *window) functionsAround(st *Statement) []int {
	var starts []int
	for function := st.Function(); function.Parent != nil; function = function.Parent.Function() {
		starts = append(starts, int(w.Token(function.first).Start))
	}
	return append(starts, wholeFile)
}

// reachOf returns the bytes in which a variable that a statement declares is surely in reach.
func (w *window) reachOf(st *Statement) (start, end int) {
	if w.indents() {
		return st.Function().Span()
	}
	_, end = st.Span()
	if st.head < st.end || st.Parent == nil { // the variable of a loop, or a parameter
		return int(w.Token(st.head).Start), end
	}
	_, blockEnd := st.Parent.Span()
	return end, blockEnd
}

// namesArguments are the languages in which a call may name any parameter.
const namesArguments languageSet = 1<<Python | 1<<Kotlin | 1<<CSharp | 1<<Swift | 1<<Dart | 1<<Scala

func (w *window) selectsMember(i int) bool {
	return (w.Is(i, ".", "?.", "::") && !w.Is(i-1, ".")) || (w.Is(i, "->") && w.Language == C)
}

// classAround returns the innermost class that holds a statement, or nil.
func (w *window) classAround(st *Statement) *classHeader {
	for ; st.Parent != nil; st = st.Parent {
		class := w.classDirectlyAround(st, st.first)
		if class != nil {
			return class
		}
	}
	return nil
}

// ownersOfBrackets returns the owners of what a literal or a call names. In "a = {b: 1}", a is one.
func (w *window) ownersOfBrackets(i int) []string {
	open := w.Enclosing(i)
	owners := []string{strconv.Itoa(int(w.Token(open).Start))}
	if w.Is(open-1, "=") && w.Kind(open-2) == nameToken {
		owners = append(owners, string(w.Text(open-2)))
	}
	return owners
}

// isLabel reports whether a name is that of an argument, or a key of a literal.
func (w *window) isLabel(i int) bool {
	if !w.Is(i+1, ":", "=") {
		return false
	}
	node := w.nodeAt(i)
	return node.isLeftOf(Entry) && !node.inSignature && node.Parent.namesItsKey()
}

// classDirectlyAround returns the class, struct or interface in whose own body a token stands, or nil.
func (w *window) classDirectlyAround(st *Statement, i int) *classHeader {
	open := w.Enclosing(i)
	if w.indents() {
		if open >= 0 || st.Parent == nil || st.Parent.Keyword != "class" {
			return nil
		}
		return w.readClassHeader(st.Parent.first, st.Parent.head)
	}
	if !w.Is(open, "{") {
		return nil
	}
	holder := w.statementAt(open)
	if holder.IsFunction && holder.head == open {
		return nil
	}
	for at := open - 1; at >= max(0, open-maxSignature) && !w.separates(at) && !w.Is(at, "{", "}"); at-- {
		switch {
		case w.Is(at, "class", "struct", "interface", "impl", "trait", "union", "record", "object", "extension"),
			w.Is(at, "enum") && w.Language != C,
			w.Is(at, "type") && w.Language == JavaScript:
			return w.readClassHeader(at, open)
		case w.Is(at, "=") && w.Language != JavaScript: // C's "struct a b = {"
			return nil
		}
	}
	return nil
}

func (w *window) readClassHeader(keyword, end int) *classHeader {
	class := &classHeader{
		end:         int(w.Token(end).Start),
		bareMembers: bareMembers.has(w.Language) || (w.Language == C && w.Is(keyword, "class")),
	}
	for i := keyword + 1; i < end; i++ {
		isTypeParameter := len(w.Text(i)) == 1 && i > keyword+1 && w.Is(i-1, "<", "[")
		if w.Kind(i) == nameToken && !isTypeParameter && (i == keyword+1 || w.isCapitalized(i)) {
			class.names = append(class.names, string(w.Text(i)))
		}
	}
	return class
}

func (w *window) isCapitalized(i int) bool { return lexicon.StartsUpper(w.Text(i)) }

// declaresMember tells the name that a line of a class declares from its types and values.
func (w *window) declaresMember(st *Statement, i int) bool {
	startsLine := w.separates(i-1) || w.Is(i-1, "{", ",") || i == st.first
	switch {
	case i == st.name:
		return true
	case w.Language == Go: // a type that stands alone is embedded
		return startsLine && !w.separates(i+1) && !w.Is(i+1, ".", "}")
	case w.Is(i+1, ":", "?"):
		return !w.Is(i-1, "?", "=")
	}
	return w.Is(i+1, "=", ";", "(", "[", ",", "{", "}") && (startsLine || w.followsType(i))
}

// followsType reports whether only types and modifiers stand before a name in its statement.
func (w *window) followsType(i int) bool {
	for at := i - 1; at >= max(0, i-maxSignature); at-- {
		switch {
		case w.separates(at), w.Is(at, "{", "}"):
			return at < i-1
		case w.Kind(at) == nameToken && !isJump(string(w.Text(at))):
		case !w.Is(at, "*", "&", "<", ">", "[", "]", ",", ".", "::", "@"):
			return false
		}
	}
	return false
}

// declaresVariable reports whether a name makes a variable. One with a capital may be a type,
// so it is taken to be that of the whole file.
func (w *window) declaresVariable(st *Statement, i int) bool {
	afterBrackets := w.Pair(w.Enclosing(i)) + 1
	switch {
	case w.isCapitalized(i), w.Is(i-1, "="), w.Is(i+1, "."):
		return false
	case st.IsFunction && i < st.head:
		return true
	case w.Is(i-1, "let", "var", "const", "val", "mut", "as", "lambda", "for"), w.Is(i+1, "=>", ":="):
		return true
	case w.Is(w.Enclosing(i), "(") && w.Is(afterBrackets, "=>"):
		return true
	case w.Is(i+1, ";", "="):
		if !w.indents() {
			return w.followsType(i)
		}
	}
	// Elsewhere than in Python, a plain assignment may be to a variable from further out.
	return w.nodeAt(i).IsLocal() && (w.indents() || w.declaresTargets(st)) && !w.isDeclaredOuter(st, i)
}

// declaresTargets reports whether a statement makes the variables that it assigns to.
func (w *window) declaresTargets(st *Statement) bool {
	for i := st.first; i < st.head; i = w.Skip(i) {
		if w.Is(i, ":=", "let", "var", "const", "val", "for") {
			return true
		}
	}
	return false
}

// isDeclaredOuter reports whether the function around a name has Python's "global" or "nonlocal".
func (w *window) isDeclaredOuter(st *Statement, i int) bool {
	if w.Language != Python {
		return false
	}
	const usualPlace = 20 // such statements come first
	body := st.Function().Body
	name := string(w.Text(i))
	return slices.ContainsFunc(body[:min(len(body), usualPlace)], func(line *Statement) bool {
		return w.Is(line.first, "global", "nonlocal") && lexicon.HasWord(w.textOfTokens(line.first, line.end), name)
	})
}
