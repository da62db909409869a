package syntax

import (
	"iter"
	"sort"

	"github.com/driftvet/driftvet/rules"
)

// A Statement is a piece of code with the statements that it governs. Finding
// the statements of a file parses none of them; [Statement.Parts] does that.
//
// Each branch of an if is a statement of its own, next to the others in its
// parent's Body. A function literal is a statement too, inside the one that
// holds it. The file is the statement with no Parent.
type Statement struct {
	// The tokens from Start up to Head are the statement's own: all of a simple
	// statement, or what comes before the colon or brace of a compound one. Its
	// body runs on to End. Neither range ends in a semicolon or a Newline.
	Start, Head, End int

	// Keyword is the first word of a statement of control ("if", "else", "for",
	// "while", "return", "raise", "throw", "try", "case" and so on), or empty.
	// It is "elif" for an "else if" too, and "switch" for Python's "match".
	Keyword string

	Parent   *Statement
	Body     []*Statement
	Closures []*Statement // the function literals among its own tokens

	IsFunction bool
	isLiteral  bool // it is one of its parent's Closures
	// Name is the token that names a function, or that a literal is assigned to, or -1.
	Name int

	window *Window
	parts  []*Node
}

// Span returns the bytes of the statement, its body included.
func (st *Statement) Span() (start, end int) {
	if st.Parent == nil {
		return 0, len(st.window.text)
	}
	return int(st.window.Token(st.Start).Start), int(st.window.Token(st.End - 1).End)
}

// Function returns the innermost function that is or holds the statement, or
// else the whole file.
func (st *Statement) Function() *Statement {
	for !st.IsFunction && st.Parent != nil {
		st = st.Parent
	}
	return st
}

// FunctionName returns the name of a function, or the one that a function literal is assigned to. It may be nil.
func (st *Statement) FunctionName() *Node {
	if st.Name < 0 {
		return nil
	}
	return st.window.nodeAt(st.Name)
}

// Statements yields the outermost statements of a file, in one slice unless the file is very large.
func Statements(file *rules.File) iter.Seq[[]*Statement] {
	return func(yield func([]*Statement) bool) {
		for w := range windows(file, wideWindowAt) {
			body := w.Top().Body
			if len(body) > 0 && !yield(body) {
				return
			}
		}
	}
}

// windows yields the windows of a file, in order.
func windows(file *rules.File, at func(*rules.File, int) *Window) iter.Seq[*Window] {
	return func(yield func(*Window) bool) {
		for offset := 0; offset < len(file.Text); {
			w := at(file, offset)
			offset = max(offset+1, w.End)
			if !yield(w) {
				return
			}
		}
	}
}

// Top returns the statement whose Body is the whole window.
func (w *Window) Top() *Statement {
	if w.top != nil {
		return w.top
	}
	end := len(w.Tokens)
	w.top = &Statement{End: end, Name: -1, window: w}
	switch {
	case w.Language == JSON || w.Language == YAML:
		w.top.Body = []*Statement{{Head: end, End: end, Parent: w.top, Name: -1, window: w}}
	case w.indents():
		w.byIndentation(w.top)
	default:
		w.byBraces(w.top, 0, end, 0)
	}
	return w.top
}

// StatementAt returns the innermost statement that holds a token.
func (w *Window) StatementAt(token int) *Statement {
	for st := w.Top(); ; {
		inner := st.Body
		if token < st.Head {
			inner = st.Closures
		}
		i := sort.Search(len(inner), func(i int) bool { return inner[i].End > token })
		if i == len(inner) || inner[i].Start > token {
			return st
		}
		st = inner[i]
	}
}

// keywords lists the words that start a statement of control, with the languages that have them.
var keywords = []struct {
	words []string
	in    languageSet
}{
	{words: []string{"if", "else", "for", "while", "try", "finally", "class", "return", "break", "continue"}},
	{words: []string{"elif", "except", "with", "raise", "assert"}, in: 1<<Python | 1<<Ruby | 1<<Shell},
	{words: []string{"switch", "case", "default", "do", "catch", "throw"}, in: ^languageSet(1 << Python)},
	{words: []string{"select"}, in: 1 << Go},
	{words: []string{"foreach"}, in: 1 << CSharp},
}

func (w *Window) newStatement(parent *Statement, start int) *Statement {
	return &Statement{
		Start:   start,
		Head:    start,
		End:     start,
		Keyword: w.keywordAt(start, parent),
		Parent:  parent,
		Name:    -1,
		window:  w,
	}
}

func (w *Window) keywordAt(i int, parent *Statement) string {
	if w.Is(i, "async") {
		i++
	}
	switch {
	case w.Kind(i) != Name || w.Is(i+1, "=", ":=", ".", ",") || w.Language == SQL:
		return ""
	case w.Is(i, "elsif"), w.Is(i, "else") && w.Is(i+1, "if"):
		return "elif"
	case w.Language == Python && w.Is(i, "match") && w.Is(w.lineEnd(i)-1, ":"):
		return "switch"
	case w.Language == Python && w.Is(i, "case") && parent.Keyword == "switch":
		return "case"
	}
	text := w.Text(i)
	for _, row := range keywords {
		for _, word := range row.words {
			if string(text) == word && row.in.has(w.Language) {
				return word
			}
		}
	}
	return ""
}

// lineEnd returns the semicolon or the Newline that follows a token, or the end of the window.
func (w *Window) lineEnd(i int) int {
	for i < len(w.Tokens) && !w.separates(i) {
		i = w.Skip(i)
	}
	return i
}

func isJump(keyword string) bool {
	switch keyword {
	case "return", "raise", "throw", "break", "continue":
		return true
	}
	return false
}
