package flow

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

const (
	declaration = `{name: p, rules: [{id: m, machine: {states: [Idle, User, Agent], transitions: [
  {from: Idle, to: [User, Agent]}, {from: User, to: Agent}, {from: Agent, to: User, unless: busy}]}}]}`
	prelude = `package p
type Mode int
const (Idle Mode = iota; User; Agent)
type W struct{ mode Mode; busy, other bool }
func (w *W) set(to Mode) { w.mode = to }
`
)

func loadMachine(t testing.TB) *machine.Machine {
	t.Helper()
	kinds := []rules.Kind{{Key: "machine", Build: machine.Build}}
	pack, err := rules.LoadPack("p.yaml", []byte(declaration), kinds)
	if err != nil {
		t.Fatal(err)
	}
	return pack.Rules[0].Checker.Folder.(*machine.Machine)
}

// problemLines checks the prelude followed by a text. The error is for a text that does not compile.
func problemLines(m *machine.Machine, text string) (map[int]bool, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", prelude+text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	pkg := Package{
		Files: []*ast.File{file},
		Info: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
		Imported: func(*types.Func) *Summary { return nil },
	}
	if _, err := new(types.Config).Check("p", fset, pkg.Files, pkg.Info); err != nil {
		return nil, err
	}
	problems, _ := Check(m, pkg)
	lines := map[int]bool{}
	for _, problem := range problems {
		lines[fset.Position(problem.Pos).Line] = true
	}
	return lines, nil
}

// A run is one call of a generated function: the fields of its W, and who is told of its stores.
type run struct {
	mode        machine.State
	busy, other bool
	onStore     func(line int, to machine.State)
}

// A generator writes a random function, and builds closures that do what it does.
type generator struct {
	*rapid.T
	lines []string
}

type (
	// A test is a generated condition.
	test func(*run) bool
	// A step runs generated statements, and reports whether they returned.
	step func(*run) (returned bool)
)

// choose picks among the simple forms, and among the nested ones too while depth remains.
func (g *generator) choose(depth int, simple, nested []string) string {
	if depth > 0 {
		simple = slices.Concat(simple, nested)
	}
	return rapid.SampledFrom(simple).Draw(g.T, "form")
}

func (g *generator) state() (machine.State, string) {
	names := []string{"Idle", "User", "Agent"}
	i := rapid.IntRange(0, len(names)-1).Draw(g.T, "state")
	return machine.State(i), names[i]
}

func (g *generator) condition(depth int) (string, test) {
	form := g.choose(depth, []string{"mode", "mode", "busy", "other"}, []string{"!", "&&", "||"})
	switch form {
	case "mode":
		state, name := g.state()
		return "w.mode == " + name, func(r *run) bool { return r.mode == state }
	case "busy":
		return "w.busy", func(r *run) bool { return r.busy }
	case "other":
		return "w.other", func(r *run) bool { return r.other }
	case "!":
		text, holds := g.condition(depth - 1)
		return "!(" + text + ")", func(r *run) bool { return !holds(r) }
	}
	leftText, left := g.condition(depth - 1)
	rightText, right := g.condition(depth - 1)
	text := fmt.Sprintf("(%s %s %s)", leftText, form, rightText)
	if form == "&&" {
		return text, func(r *run) bool { return left(r) && right(r) }
	}
	return text, func(r *run) bool { return left(r) || right(r) }
}

func (g *generator) block(depth int) step {
	var steps []step
	for range rapid.IntRange(1, 3).Draw(g.T, "statements") {
		steps = append(steps, g.statement(depth))
	}
	return func(r *run) bool {
		for _, next := range steps {
			if next(r) {
				return true
			}
		}
		return false
	}
}

func (g *generator) statement(depth int) step {
	simple := []string{"w.mode = %s", "w.set(%s)", "busy", "return"}
	// Most statements branch, since only conditions prove a state.
	form := g.choose(depth, simple, slices.Repeat([]string{"if"}, 5))
	switch form {
	case "if":
		return g.branch(depth)
	case "return":
		g.lines = append(g.lines, "return")
		return func(*run) bool { return true }
	case "busy":
		busy := rapid.Bool().Draw(g.T, "busy")
		g.lines = append(g.lines, fmt.Sprint("w.busy = ", busy))
		return func(r *run) bool {
			r.busy = busy
			return false
		}
	}
	to, name := g.state()
	g.lines = append(g.lines, fmt.Sprintf(form, name))
	line := strings.Count(prelude, "\n") + len(g.lines)
	return func(r *run) bool {
		r.onStore(line, to)
		r.mode = to
		return false
	}
}

func (g *generator) branch(depth int) step {
	text, holds := g.condition(2)
	g.lines = append(g.lines, "if "+text+" {")
	then := g.block(depth - 1)
	g.lines = append(g.lines, "} else {")
	otherwise := g.block(depth - 1)
	g.lines = append(g.lines, "}")
	return func(r *run) bool {
		if holds(r) {
			return then(r)
		}
		return otherwise(r)
	}
}

// everyStart returns a run for each value that the fields of W can have.
func everyStart() []*run {
	var runs []*run
	for mode := range machine.State(3) {
		for _, busy := range []bool{false, true} {
			for _, other := range []bool{false, true} {
				runs = append(runs, &run{mode: mode, busy: busy, other: other})
			}
		}
	}
	return runs
}

func TestNoRunMakesAnAllowedTransitionWhereOneIsReported(t *testing.T) {
	m := loadMachine(t)
	reported := 0
	rapid.Check(t, func(t *rapid.T) {
		g := &generator{T: t, lines: []string{"func (w *W) f() {"}}
		body := g.block(3)
		text := strings.Join(g.lines, "\n") + "\n}"
		lines, err := problemLines(m, text)
		if err != nil {
			t.Fatalf("%v:\n%s", err, prelude+text)
		}
		reported += len(lines)
		for _, r := range everyStart() {
			r.onStore = func(line int, to machine.State) {
				if lines[line] && m.Verdict(machine.Pair{From: r.mode, To: to}) == machine.Allowed {
					t.Fatalf("line %d is reported, but goes from %d to %d:\n%s", line, r.mode, to, prelude+text)
				}
			}
			body(r)
		}
	})
	if reported == 0 {
		t.Error("nothing was reported, so nothing was tested")
	}
}

func TestManyIndependentConditionsEndAndKeepWhatIsProved(t *testing.T) {
	var text strings.Builder
	text.WriteString("func f(w *W, all []*W) {\nif w.mode != User { return }\nfor range all {\n")
	for i := range 200 {
		fmt.Fprintf(&text, "if all[%d].mode == Idle { println() }\n", i)
	}
	text.WriteString("}\nw.mode = Idle\n}")
	lines, err := problemLines(loadMachine(t), text.String())
	if err != nil || len(lines) != 1 {
		t.Errorf("want one line with a problem, got %v, %v", lines, err)
	}
}

// FuzzCheck looks for a program that makes the analysis panic or never end.
func FuzzCheck(f *testing.F) {
	f.Add(`func f(w *W, c chan *W) (err error) {
	m := w.mode
L:	switch m { case Idle, User: goto L }
	select { case w = <-c: }
	w.set(m)
	return
}`)
	f.Add(`func g[T ~*W](w *W, a map[int]W) bool {
	for _, v := range a { b := !w.busy && v.mode != Agent; if b { (*W).set(w, User) } }
	return w.busy == false
}`)
	m := loadMachine(f)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := problemLines(m, text); err != nil {
			t.Skip("it does not compile")
		}
	})
}

func TestTypesThatReferToEachOtherAllReachTheState(t *testing.T) {
	// Whichever type is looked into first, a function that is handed a Helper may change the mode.
	lines, err := problemLines(loadMachine(t), `type Owner struct{ helper *Helper; mode Mode }
type Helper struct{ all List[int]; owner *Owner }
type List[T any] struct{ next *List[T]; pairs *Pair[T, int] }
type Pair[A, B any] struct{ list List[A]; turned *Pair[B, A] }
func reset(o *Owner) { *o = Owner{} }
func external(*Helper)
func f(o *Owner) {
	if o.mode == User {
		external(o.helper)
		o.mode = Idle
	}
}`)
	if err != nil || len(lines) != 0 {
		t.Errorf("want no problem, got %v, %v", lines, err)
	}
}
