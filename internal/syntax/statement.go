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
	// Keyword is the first word of a statement of control ("if", "else", "for",
	// "while", "return", "raise", "throw", "try", "case" and so on), or empty.
	// It is "elif" for an "else if" too, and "switch" for Python's "match".
	Keyword    string
	IsFunction bool
	Parent     *Statement
	Body       []*Statement

	// The tokens from first up to head are the statement's own: all of a simple
	// statement, or what comes before the colon or brace of a compound one. Its
	// body runs on to end. Neither range ends in a semicolon or a newlineToken.
	window           *window
	first, head, end int

	name      int          // the token that names a function, or that a literal is assigned to, or -1
	closures  []*Statement // the function literals among its own tokens
	isLiteral bool         // it is one of its parent's closures
	parts     []*Node
}

// Span returns the bytes of the statement, its body included.
func (st *Statement) Span() (start, end int) {
	if st.Parent == nil {
		return 0, len(st.window.text)
	}
	return int(st.window.Token(st.first).Start), int(st.window.Token(st.end - 1).End)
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
	if st.name < 0 {
		return nil
	}
	return st.window.nodeAt(st.name)
}

// Statements yields the outermost statements of a file, in one slice unless the file is huge.
func Statements(file *rules.File) iter.Seq[[]*Statement] {
	return func(yield func([]*Statement) bool) {
		for w := range windows(file, wideWindowAt) {
			body := w.outline().Body
			if len(body) > 0 && !yield(body) {
				return
			}
		}
	}
}

// whole returns the statement with all of its body, of which its own window may have only a part.
func (st *Statement) whole() *Statement {
	if !st.window.Partial {
		return st
	}
	start, _ := st.Span()
	w := wideWindowAt(st.window.file, start)
	return w.statementAt(w.At(start))
}

// windows yields the windows of a file, in order.
func windows(file *rules.File, at func(*rules.File, int) *window) iter.Seq[*window] {
	return func(yield func(*window) bool) {
		for offset := 0; offset < len(file.Text); {
			w := at(file, offset)
			offset = max(offset+1, w.End)
			if !yield(w) {
				return
			}
		}
	}
}

// outline returns the statement whose Body is the whole window.
func (w *window) outline() *Statement {
	if w.top != nil {
		return w.top
	}
	end := len(w.Tokens)
	w.top = &Statement{end: end, name: -1, window: w}
	switch {
	case w.Language == JSON || w.Language == YAML:
		w.top.Body = []*Statement{{head: end, end: end, Parent: w.top, name: -1, window: w}}
	case w.indents():
		w.byIndentation(w.top)
	default:
		w.byBraces(w.top, 0, end, 0)
	}
	return w.top
}

// statementAt returns the innermost statement that holds a token.
func (w *window) statementAt(token int) *Statement {
	for st := w.outline(); ; {
		inner := st.Body
		if token < st.head {
			inner = st.closures
		}
		i := sort.Search(len(inner), func(i int) bool { return inner[i].end > token })
		if i == len(inner) || inner[i].first > token {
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

func (w *window) newStatement(parent *Statement, start int) *Statement {
	st := w.statements.take(&spareStatements)
	*st = Statement{
		first:   start,
		head:    start,
		end:     start,
		Keyword: w.keywordAt(start, parent),
		Parent:  parent,
		name:    -1,
		window:  w,
	}
	return st
}

func (w *window) keywordAt(i int, parent *Statement) string {
	if w.Is(i, "async") {
		i++
	}
	switch {
	case w.Kind(i) != nameToken || w.Is(i+1, "=", ":=", ".", ",") || w.Language == SQL:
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

// lineEnd returns the semicolon or the newlineToken that follows a token, or the end of the window.
func (w *window) lineEnd(i int) int {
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
