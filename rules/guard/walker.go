package guard

import (
	"cmp"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A walker goes through one file for one rule.
type walker struct {
	rule     *checker
	file     *rules.File
	cues     []int     // the offsets of the flag and the guarded names
	mentions []mention // in order
	stakes   []int     // the offsets of those that a finding can be about
	searched int       // the offset up to which mentions have been looked for
	findings []rules.Finding
	reported map[int]bool // by offset

	definitions *definitions
	// summary, if not nil, is being worked out for a helper, in which nothing is reported.
	summary *summary

	state
	scope
	breaks breakSet // of the innermost loop or switch so far
	trail  []local  // the earlier value at each assignment, to take a branch back
}

// A scope is an outermost function with a name, or the code outside all of those.
type scope struct {
	locals    map[string]fact
	holdsFlag bool // some local has been given the flag
	end       int  // the offset at which it ends
}

// state is what holds at the statement that the walker is at.
type state struct {
	function    *function
	proven      bool         // the test holds
	exit        exit         // how the path has ended
	gate        *syntax.Node // the flag that decides an enclosing branch
	isNested    bool         // it is in a function that the walker has entered
	inGate      bool         // the flag decides the innermost branch
	rival       passage      // whether the rival value comes this way
	inCondition bool         // the expression decides a branch
}

type local struct {
	name string
	fact fact
}

// A function is one with a name, or the code outside all of those.
type function struct {
	name   *syntax.Node // nil outside
	exempt bool         // it is, or is within, the definition of a guarded name

	// These are the first use of the flag that decides what it must not, and the
	// name of the function or the target that it decides about.
	decider, decided *syntax.Node
}

func (w *walker) set(name string, f fact) {
	old := w.locals[name]
	if old != f {
		w.trail = append(w.trail, local{name: name, fact: old})
		w.locals[name] = f
		w.holdsFlag = w.holdsFlag || f.flag != nil || f.copied != nil
	}
}

// define walks the body of a function, which ends at an offset. With no name, it
// counts as part of the function around it. A nested function sees the locals
// and the proof of the place where it is written.
func (w *walker) define(name *syntax.Node, end int, body func()) {
	if name == nil {
		w.enter(w.function, body)
		return
	}
	defined := &function{name: name, exempt: w.function.exempt || w.is(name, roleGuarded)}
	if w.function.name != nil {
		w.enter(defined, body)
	} else {
		outer := w.scope
		w.scope = scope{locals: map[string]fact{}, end: end}
		w.enter(defined, body)
		w.scope = outer
	}
	w.reportDecision(defined)
}

// enter walks a function's body, which leaves no trace in the state or the locals.
func (w *walker) enter(entered *function, body func()) {
	w.branch(func() {
		w.state = state{function: entered, proven: w.proven, rival: w.rival, isNested: true}
		body()
	})
}

// decides notes that a value decides what the current function does.
func (w *walker) decides(f fact) {
	if f.decider() != nil && w.is(w.function.name, roleFunction) {
		w.noteDecision(f.decider(), w.function.name)
	}
}

// noteDecision keeps the first of a function's decisions. The flag may be nil.
func (w *walker) noteDecision(flag, about *syntax.Node) {
	first := w.function.decider
	if flag != nil && (first == nil || flag.Start < first.Start) {
		w.function.decider = flag
		w.function.decided = about
	}
}

func (w *walker) reportDecision(ended *function) {
	if ended.decider == nil {
		return
	}
	problem := "decides whether " + quoted(ended.decided) + " is set"
	if ended.decided == ended.name {
		problem = "decides what " + quoted(ended.name) + " does"
	}
	w.report(ended.decider, problem, w.rule.testAdvice())
}

// use reports a guarded name that is used where the test need not hold.
func (w *walker) use(name *syntax.Node) {
	if !w.proven && !w.function.exempt && w.is(name, roleGuarded) && !isAboutUse(name) {
		w.report(name, "is used with no guard", w.rule.testAdvice())
	}
}

// isAboutUse reports whether a name only speaks of a guarded thing, as refund_id
// and mock_refund do. One that is called is always a use.
func isAboutUse(name *syntax.Node) bool {
	words := phrase.Split(string(name.Text()))
	if len(words) < 2 || name.Reading().Callee() == name {
		return false
	}
	const nouns = "id ids err error count name dir path url label message result response request params status"
	isMock := lexicon.Among(strings.ToLower(words[0]), "mock mocked fake can should")
	return isMock || lexicon.Among(strings.ToLower(words[len(words)-1]), nouns)
}

func (w *walker) report(n *syntax.Node, problem, advice string) {
	if w.summary != nil || w.reported[n.Start] {
		return
	}
	w.reported[n.Start] = true
	subject := quoted(n)
	if n.Is(syntax.Identifier) && !w.is(n, roleFlag|roleGuarded) {
		subject += ", which is set from the flag,"
	}
	start, end := n.ContentSpan()
	w.findings = append(w.findings, w.file.At(start, end, subject+" "+problem+"; "+cmp.Or(w.rule.advice, advice)))
}

func quoted(n *syntax.Node) string { return quote.Text(string(n.Content())) }

func (c *checker) testAdvice() string {
	if c.test == "" {
		return "test what the behaviour depends on"
	}
	return "test that " + c.test
}
