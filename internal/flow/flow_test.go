package flow

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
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

// problems returns the lines with a problem, or nil if the text does not compile.
func problems(t interface{ Fatal(...any) }, text string) (*machine.Machine, map[int]bool) {
	pack, err := rules.LoadPack("p.yaml", []byte(declaration), []rules.Kind{{Key: "machine", Build: machine.Build}})
	if err != nil {
		t.Fatal(err)
	}
	m, fset := pack.Rules[0].Checker.Folder.(*machine.Machine), token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", prelude+text, parser.SkipObjectResolution)
	if err != nil {
		return m, nil
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	if _, err := new(types.Config).Check("p", fset, []*ast.File{file}, info); err != nil {
		return m, nil
	}
	found, _ := Check(m, Package{Files: []*ast.File{file}, Info: info, Imported: func(*types.Func) *Summary { return nil }})
	lines := map[int]bool{}
	for _, problem := range found {
		lines[fset.Position(problem.Pos).Line] = true
	}
	return m, lines
}

// A run is a generated function at work.
type run struct {
	mode        machine.State
	busy, other bool
	made        func(line int, to machine.State)
}

// A program writes a random function, and builds closures that do what it does.
type program struct {
	*rapid.T
	lines []string
}

func (p *program) state() (machine.State, string) {
	i := rapid.IntRange(0, 2).Draw(p.T, "state")
	return machine.State(i), []string{"Idle", "User", "Agent"}[i]
}

func (p *program) condition(depth int) (string, func(*run) bool) {
	switch kind := rapid.IntRange(0, 3+min(depth, 1)*3).Draw(p.T, "condition"); kind {
	case 0, 1:
		state, name := p.state()
		return "w.mode == " + name, func(r *run) bool { return r.mode == state }
	case 2:
		return "w.busy", func(r *run) bool { return r.busy }
	case 3:
		return "w.other", func(r *run) bool { return r.other }
	case 4:
		text, holds := p.condition(depth - 1)
		return "!(" + text + ")", func(r *run) bool { return !holds(r) }
	default:
		a, first := p.condition(depth - 1)
		b, second := p.condition(depth - 1)
		if kind == 5 {
			return "(" + a + " && " + b + ")", func(r *run) bool { return first(r) && second(r) }
		}
		return "(" + a + " || " + b + ")", func(r *run) bool { return first(r) || second(r) }
	}
}

// block returns what runs some statements, and reports whether they returned.
func (p *program) block(depth int) func(*run) bool {
	var steps []func(*run) bool
	for range rapid.IntRange(1, 3).Draw(p.T, "statements") {
		steps = append(steps, p.statement(depth))
	}
	return func(r *run) bool {
		for _, step := range steps {
			if step(r) {
				return true
			}
		}
		return false
	}
}

func (p *program) statement(depth int) func(*run) bool {
	switch kind := rapid.IntRange(0, 3+min(depth, 1)*5).Draw(p.T, "statement"); kind {
	case 0, 1:
		to, name := p.state()
		p.lines = append(p.lines, fmt.Sprintf([]string{"w.mode = %s", "w.set(%s)"}[kind], name))
		line := strings.Count(prelude, "\n") + len(p.lines)
		return func(r *run) bool { r.made(line, to); r.mode = to; return false }
	case 2:
		busy := rapid.Bool().Draw(p.T, "busy")
		p.lines = append(p.lines, fmt.Sprint("w.busy = ", busy))
		return func(r *run) bool { r.busy = busy; return false }
	case 3:
		p.lines = append(p.lines, "return")
		return func(*run) bool { return true }
	}
	text, holds := p.condition(2)
	p.lines = append(p.lines, "if "+text+" {")
	then := p.block(depth - 1)
	p.lines = append(p.lines, "} else {")
	otherwise := p.block(depth - 1)
	p.lines = append(p.lines, "}")
	return func(r *run) bool {
		if holds(r) {
			return then(r)
		}
		return otherwise(r)
	}
}

func TestNoRunMakesAnAllowedTransitionWhereOneIsReported(t *testing.T) {
	reported := 0
	rapid.Check(t, func(t *rapid.T) {
		p := &program{T: t, lines: []string{"func (w *W) f() {"}}
		body := p.block(3)
		text := strings.Join(p.lines, "\n") + "\n}"
		m, lines := problems(t, text)
		if lines == nil {
			t.Fatal("it does not compile:\n" + text)
		}
		reported += len(lines)
		for start := range 12 {
			r := &run{mode: machine.State(start % 3), busy: start&1 != 0, other: start >= 6}
			r.made = func(line int, to machine.State) {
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
	if _, lines := problems(t, text.String()+"}\nw.mode = Idle\n}"); len(lines) != 1 {
		t.Errorf("lines with a problem: %v", lines)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("func f(w *W, c chan *W) (err error) { m := w.mode; L: switch m { case Idle, User: goto L }; select { case w = <-c: }; w.set(m); return }")
	f.Add("func g[T ~*W](w *W, a map[int]W) bool { for _, v := range a { b := !w.busy && v.mode != Agent; if b { (*W).set(w, User) } }; return w.busy == false }")
	f.Fuzz(func(t *testing.T, text string) { problems(t, text) })
}
