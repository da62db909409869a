package syntax

import "sort"

// A Statement is a range of tokens, with the statements that it governs.
//
// Each branch of an if is a statement of its own, next to the others in its
// parent's Body. A function literal is a statement too, inside the tokens of
// the one that holds it.
type Statement struct {
	// The tokens from Start up to Head are the statement's own: all of a simple
	// statement, or what comes before the colon or brace of a compound one. Its
	// body runs on to End. Neither range ends in a semicolon or a Newline.
	Start, Head, End int

	// Keyword is the first word of a statement of control ("if", "else", "for",
	// "while", "return", "raise", "throw", "try", "case" and so on), or empty.
	// It is "elif" for an "else if" too.
	Keyword string

	Parent   *Statement
	Body     []*Statement
	Closures []*Statement // the function literals among its own tokens

	IsFunction bool
	// Name is the token that names a function, or that a literal is assigned to, or -1.
	Name int
}

// Function returns the innermost function that is or holds the statement, or
// else the whole file.
func (st *Statement) Function() *Statement {
	for !st.IsFunction && st.Parent != nil {
		st = st.Parent
	}
	return st
}

// Top returns the statement whose Body is the whole file.
func (s *Source) Top() *Statement {
	if s.top == nil {
		s.top = &Statement{End: len(s.Tokens), Name: -1}
		switch s.Language {
		case Python, Ruby, Shell, YAML, TOML:
			s.byIndentation(s.top)
		default:
			s.byBraces(s.top, 0, len(s.Tokens), 0)
		}
	}
	return s.top
}

// StatementAt returns the innermost statement that holds a token.
func (s *Source) StatementAt(i int) *Statement {
	for st := s.Top(); ; {
		inner := st.Body
		if i < st.Head {
			inner = st.Closures
		}
		at := sort.Search(len(inner), func(at int) bool { return inner[at].End > i })
		if at == len(inner) || inner[at].Start > i {
			return st
		}
		st = inner[at]
	}
}

var keywords = []string{
	"if", "elif", "else", "for", "foreach", "while", "do", "switch", "select", "case", "default",
	"try", "except", "catch", "finally", "with", "class",
	"return", "raise", "throw", "break", "continue",
}

func (s *Source) newStatement(parent *Statement, start int) *Statement {
	st := &Statement{Start: start, Head: start, End: start, Parent: parent, Name: -1}
	if s.Is(start, "async") {
		start++
	}
	if s.Kind(start) != Name || s.Is(start+1, "=", ":=", ".", ",") {
		return st
	}
	for _, word := range keywords {
		if string(s.Text(start)) == word {
			st.Keyword = word
		}
	}
	if st.Keyword == "else" && s.Is(start+1, "if") || s.Is(start, "elsif") {
		st.Keyword = "elif"
	}
	return st
}

// byIndentation makes each line the child of the nearest line above it that is indented less.
func (s *Source) byIndentation(top *Statement) {
	type level struct {
		*Statement
		indent int
	}
	open := []level{{top, -1}}
	closeDownTo := func(indent int) {
		for ; open[len(open)-1].indent >= indent; open = open[:len(open)-1] {
			open[len(open)-2].End = max(open[len(open)-2].End, open[len(open)-1].End)
		}
	}
	for i := 0; i < len(s.Tokens); i++ {
		indent := s.indent(i)
		closeDownTo(indent)
		parent := open[min(len(open), maxDepth)-1].Statement
		for first := true; i < len(s.Tokens) && s.Kind(i) != Newline; first = false {
			st := s.lineStatement(parent, i)
			if st.End > st.Start {
				parent.Body = append(parent.Body, st)
				parent.End = max(parent.End, st.End)
			}
			if i = st.End; s.Is(i, ":", ";") {
				i++
			}
			if first && st.End > st.Start {
				if len(open) < maxDepth {
					open = append(open, level{st, indent})
				}
				if s.Is(st.End, ":") && open[len(open)-1].Statement == st {
					parent = st
				}
			}
		}
	}
	closeDownTo(0)
}

// lineStatement reads up to a semicolon, the end of the line, or the colon of a compound statement.
func (s *Source) lineStatement(parent *Statement, start int) *Statement {
	st := s.newStatement(parent, start)
	def := start
	if s.Is(def, "async") {
		def++
	}
	if s.Is(def, "def") && s.Kind(def+1) == Name {
		st.IsFunction, st.Name = true, def+1
	}
	compound := s.Language == Python && (st.IsFunction || st.Keyword != "" && !isJump(st.Keyword))
	i := start
	for i < len(s.Tokens) && s.Kind(i) != Newline && !s.Is(i, ";") && (!compound || !s.Is(i, ":")) {
		i = s.Skip(i)
	}
	st.Head, st.End = i, i
	return st
}

func isJump(keyword string) bool {
	return keyword == "return" || keyword == "raise" || keyword == "throw" || keyword == "break" || keyword == "continue"
}

// indent returns how many blanks stand before a token that starts a line.
func (s *Source) indent(i int) int {
	start := int(s.Tokens[i].Start)
	at := start
	for at > 0 && (s.text[at-1] == ' ' || s.text[at-1] == '\t') {
		at--
	}
	return start - at
}
