package guard

import (
	"cmp"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A walker goes through one file for one rule.
type walker struct {
	*syntax.Source
	rule      *checker
	file      *rules.File
	meanings  []meaning
	meaningOf []int32                   // by token, an index of meanings
	cues      []int                     // the tokens that are the flag or a guarded name
	closures  map[int]*syntax.Statement // by their first token, and by their opening brace
	findings  []rules.Finding
	reported  map[int]bool // by token

	state
	locals map[string]fact
	trail  []local // the earlier value at each assignment, to take a branch back
	depth  int     // of the expression
}

// state is what holds at the statement that the walker is at.
type state struct {
	fn        *function
	proven    bool  // the test holds
	exit      exit  // how the path has ended
	gate      place // the flag that decides an enclosing branch
	condition bool  // the expression decides a branch
}

type local struct {
	name string
	fact
}

type function struct {
	name     int  // its token, or -1
	exempt   bool // it is, or is within, the definition of a guarded name
	decision place
	decided  int // the token of the function or the target that the decision is about
}

// A span is the tokens from start up to end.
type span struct{ start, end int }

// is reports whether a token is a name with any of the roles.
func (w *walker) is(i int, r role) bool { return w.Kind(i) == syntax.Name && w.meaning(i).role&r != 0 }

// isKey reports the same of a string that names an attribute.
func (w *walker) isKey(i int, r role) bool { return w.IsLiteral(i) && w.meaning(i).role&r != 0 }

// find returns the first of the texts in a span, outside its brackets, or the span's end.
func (w *walker) find(s span, texts ...string) int {
	for i := s.start; i < s.end; i = w.Skip(i) {
		if w.Is(i, texts...) && !w.Is(i-1, ".") {
			return i
		}
	}
	return s.end
}

// split cuts a span at each of the texts, and at line breaks that end a statement.
func (w *walker) split(s span, texts ...string) []span {
	var parts []span
	for i := s.start; i < s.end; i = w.Skip(i) {
		if w.Is(i, texts...) || w.Kind(i) == syntax.Newline && w.Language == syntax.Go {
			parts, s.start = append(parts, span{s.start, i}), i+1
		}
	}
	if s.start < s.end {
		parts = append(parts, s)
	}
	return parts
}

// inside returns the tokens within a bracket.
func (w *walker) inside(open int) span { return span{open + 1, w.Skip(open) - 1} }

func (w *walker) set(name string, f fact) {
	if old := w.locals[name]; old != f {
		w.trail, w.locals[name] = append(w.trail, local{name, old}), f
	}
}

// function walks a function's body. A nested one sees the locals and the proof
// of the place where it is written.
func (w *walker) function(fn *function, nested bool, body func()) {
	outer, locals, trail := w.state, w.locals, w.trail
	if !nested {
		w.locals, w.trail = map[string]fact{}, nil
	}
	w.branch(func() {
		w.state = state{fn: fn, proven: outer.proven}
		body()
	})
	if !nested {
		w.locals, w.trail = locals, trail
	}
	if fn != outer.fn && fn.decision != 0 {
		problem := "decides whether " + w.quoted(fn.decided) + " is set"
		if fn.decided == fn.name {
			problem = "decides what " + w.quoted(fn.name) + " does"
		}
		w.report(fn.decision, problem, w.rule.testAdvice())
	}
}

// define walks the body of a function that a token names. With no name, it
// counts as part of the function around it.
func (w *walker) define(name int, body func()) {
	fn := w.fn
	if name >= 0 {
		fn = &function{name: name, exempt: fn.exempt || w.is(name, roleGuarded)}
	}
	w.function(fn, name < 0 || w.fn.name >= 0, body)
}

// decides notes that a value decides what the current function does.
func (w *walker) decides(f fact) {
	if w.is(w.fn.name, roleFunction) {
		w.decision(f.decider(), w.fn.name)
	}
}

// decision keeps the first of a function's decisions.
func (w *walker) decision(flag place, about int) {
	if flag != 0 && (w.fn.decision == 0 || flag < w.fn.decision) {
		w.fn.decision, w.fn.decided = flag, about
	}
}

// use reports a guarded name that is used where the test need not hold.
func (w *walker) use(i int) {
	if w.is(i, roleGuarded) && !w.proven && !w.fn.exempt {
		w.report(at(i), "is used with no guard", w.rule.testAdvice())
	}
}

func (w *walker) report(p place, problem, advice string) {
	i := p.token()
	if w.reported[i] {
		return
	}
	w.reported[i] = true
	name := w.quoted(i)
	if w.meaning(i).role&(roleFlag|roleGuarded) == 0 {
		name += ", which is set from the flag,"
	}
	start, end := w.Token(i).Content()
	w.findings = append(w.findings, w.file.At(start, end, name+" "+problem+"; "+cmp.Or(w.rule.advice, advice)))
}

func (w *walker) quoted(i int) string { return quote.Text(string(w.Content(i))) }

func (c *checker) testAdvice() string {
	if c.test == "" {
		return "test what the behaviour depends on"
	}
	return "test that " + c.test
}
