package machine

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

const modeType = `package p

import ("errors"; "slices"; "sync")

type Mode int

const (
	ModeUnknown Mode = iota
	ModeIdle
	ModeSyncing
	ModeUser
	ModeAgent
	ModeSuperUser
	DefaultMode = ModeIdle
)
`

// programs follow modeType, and have their findings marked for [expect].
var programs = map[string]string{
	"named types, aliases and sets": `
type M = Mode
type set map[M]struct{}
type graph map[Mode]set
var a = graph{DefaultMode: {ModeUser: {}, ModeAgent: {}}, ModeUser: set{ModeAgent: struct{}{},
	ModeIdle: {}‼}}
type edge struct{ from, to Mode }
var b = map[edge]bool{{ModeIdle, ModeUser}: true, {to: ModeAgent, from: ModeIdle}: true, {ModeUser, ModeAgent}: true,
	{to: ModeIdle, from: ModeAgent}: true‼}
func local() map[Mode][]Mode {
	return map[Mode][]Mode{‼‼
		ModeIdle: []Mode{ModeUser}, ModeUser: nil,
	}
}`,
	"constants that are no state": `
var a = map[Mode][]Mode{ModeUnknown: {ModeIdle}, ModeIdle: {ModeUser, ModeAgent}, ModeUser: {ModeAgent,
	ModeSuperUser‼}}`,
	"tables that are not all there": `
var empty = map[Mode][]Mode{}
var grown = map[Mode][]Mode{ModeIdle: {ModeUser}}
func init() { grown[ModeUser] = []Mode{ModeAgent} }
var shared = []Mode{ModeUser, ModeAgent}
var computed = map[Mode][]Mode{ModeIdle: shared, ModeUser: {ModeIdle‼}}
var flagged = map[[2]Mode]bool{{ModeUser, ModeIdle}: len(shared) > 0}`,
	"tables that any sort of statement adds to": `
var inCase = map[Mode][]Mode{ModeIdle: {ModeUser}}
var inHead = map[Mode][]Mode{ModeIdle: {ModeUser}}
var inPair = map[Mode][]Mode{ModeIdle: {ModeUser}}
func fill(n int) (err error) {
	switch n {
	case 1:
		inCase[ModeUser] = nil
	}
	if inHead[ModeUser] = nil; n > 1 {
		inPair[ModeUser], err = load()
	}
	return err
}`,
	"tables of something else": `
var forbiddenMoves = map[Mode][]Mode{ModeUser: {ModeIdle}}
var reachedFrom = map[Mode][]Mode{ModeUser: {ModeIdle, ModeAgent}, ModeAgent: {ModeIdle, ModeUser}}
var labels = map[Mode][]string{ModeUser: {"U"}}
var writable = map[Mode]bool{ModeUser: true}`,
	"another machine over the same type": `
var workspaceModeEdges = map[Mode][]Mode{ModeIdle: {ModeUser, ModeAgent}, ModeUser: {ModeAgent}}
var phoneLineEdges = map[Mode][]Mode{ModeUser: {ModeIdle}, ModeAgent: {ModeIdle}}
var legacyEdges = map[Mode][]Mode{ModeIdle: {ModeUser, ModeAgent}}‼
var shortcuts = map[Mode][]Mode{ModeIdle: {ModeUser}}‼‼`,
	"predicates in many styles": `
func (m Mode) CanTransitionTo(next Mode) bool {‼
	switch {
	case m == next:
		return false
	case m == ModeIdle:
		break
	default:
		return next != ModeSyncing && !(m == ModeAgent && next == ModeIdle)
	}
	return true
}
func allowed(to, from Mode) bool {
	switch ok := to == ModeAgent; from {
	case ModeIdle:
		ok = ok || to == ModeUser
		fallthrough
	case ModeUser:
		return ok
	}
	return false
}
func (m Mode) CanFollow(other Mode) bool { return m > other && m >= ModeUser }
var isValid = func(a, b Mode) bool { return a != b }‼‼
var errMode = errors.New("mode")
func validateTransition(from, to Mode) error {‼
	if from != ModeIdle {
		return errMode
	} else if to == ModeIdle {
		return errors.New("same")
	}
	return nil
}
type Workspace struct { sync.Mutex; mode Mode; busy bool }
func (w *Workspace) CanSwitch(to Mode) bool {‼
	w.Lock()
	defer w.Unlock()
	if w.mode == ModeAgent {
		return !w.busy && to == ModeUser
	}
	return to != w.mode
}
func step(from, to Mode) bool { return from == ModeIdle && to != from }‼`,
	"functions that are something else or cannot be run": `
func (m Mode) Equal(other Mode) bool { return m == other }
func (m Mode) Less(other Mode) bool { return m < other }
func canShare(a, b Mode) bool { return a == ModeIdle }
func needsSave(from, to Mode) bool { return from == ModeUser }
func invalidTransition(from, to Mode) bool { return to == ModeIdle }
var next map[Mode][]Mode
func CanMove(from, to Mode) bool { return to == ModeIdle || slices.Contains(next[from], to) }
func CanGo(from, to Mode) bool { for range 3 {}; return true }
func CanStep(from, to Mode) bool { ModeUser := from; return to != ModeUser && CanGo(from, to) }
func CanChange(from, to Mode) bool`,
}

func TestGo(t *testing.T) {
	for name, text := range programs {
		t.Run(name, func(t *testing.T) { expect(t, modes(t), "a.go", modeType+text) })
	}
}

func TestATestMayTrySomePairs(t *testing.T) {
	expect(t, modes(t), "a_test.go", modeType+"func f() { _ = map[Mode][]Mode{ModeIdle: {ModeUser}} }")
}

func TestATableMayLieApartFromItsType(t *testing.T) {
	findings := modes(t).CheckFolder([]*rules.File{
		{Path: "a.go", Text: []byte("package p\nconst other = 1 // not while Syncing\n")},
		{Path: "b.go", Text: []byte("package p\nvar next = map[Mode][]Mode{ModeIdle: {ModeUser, ModeAgent}}\n")},
		{Path: "c.go", Text: []byte(modeType)},
	})
	if len(findings) != 1 || findings[0].Path != "b.go" {
		t.Errorf("want the pair that b.go lacks, got %+v", findings)
	}
}

func TestLongestStateNamesAConstant(t *testing.T) {
	m, err := load(`{states: [Paid, Not Paid, in_review], initial: Not Paid,
  transitions: [{from: Not Paid, to: in_review}, {from: in_review, to: Paid}]}`)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, m, "a.go", `package p
type S string
const (S_NOT_PAID S = "0"; StatusIsNowPaid = S("1"); Third S = "IN-REVIEW")
var next = map[S][]S{S_NOT_PAID: {Third}, Third: {StatusIsNowPaid,
	S_NOT_PAID‼}}`)
}

// A goForm is a way to write a machine in Go.
type goForm struct {
	head, rowStart, pair, rowEnd, tail string // {from} and {to} stand for constants

	isPredicate bool // so a pair that it wrongly allows is reported at its head
}

// write returns the machine in that form, with one pair added or left out, and the finding marked.
func (form goForm) write(m *Machine, changed Pair) string {
	var headMark, pairMark string
	switch {
	case !m.bindsCode(changed):
	case m.Verdict(changed) == Forbidden && !form.isPredicate:
		pairMark = "‼"
	default:
		headMark = "‼"
	}
	var text strings.Builder
	text.WriteString(form.head + headMark + "\n")
	for _, pair := range allPairs(m) {
		names := strings.NewReplacer("{from}", "Mode"+m.States[pair.From], "{to}", "Mode"+m.States[pair.To])
		if pair.To == 0 {
			text.WriteString(names.Replace(form.rowStart))
		}
		declared := m.Verdict(pair) != Forbidden
		if pair == changed && !declared {
			text.WriteString(names.Replace(form.pair) + pairMark + "\n")
		} else if pair != changed && declared {
			text.WriteString(names.Replace(form.pair) + "\n")
		}
		if int(pair.To) == len(m.States)-1 {
			text.WriteString(form.rowEnd)
		}
	}
	return text.String() + form.tail
}

func TestEveryChangeOfOnePairIsOneFindingThere(t *testing.T) {
	m := modes(t)
	for _, form := range []goForm{
		{head: "var t = map[Mode][]Mode{", rowStart: "{from}: {\n", pair: "{to},", rowEnd: "},\n", tail: "}"},
		{
			head:     "var t = map[Mode]map[Mode]bool{",
			rowStart: "{from}: {\n",
			pair:     "{to}: true,",
			rowEnd:   "},\n",
			tail:     "}",
		},
		{head: "var t = map[[2]Mode]bool{", pair: "{ {from}, {to} }: true,", tail: "}"},
		{
			head:        "func CanTransition(a, b Mode) bool {",
			rowStart:    "if a == {from} { switch b {\n",
			pair:        "case {to}: return true",
			rowEnd:      "}}\n",
			tail:        "return false }",
			isPredicate: true,
		},
	} {
		for _, changed := range allPairs(m) {
			expect(t, m, "a.go", modeType+form.write(m, changed))
		}
	}
}

func FuzzGo(f *testing.F) { fuzz(f, "a.go", modeType, slices.Sorted(maps.Values(programs))...) }
