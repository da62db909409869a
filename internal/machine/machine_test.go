package machine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

const modesDeclaration = `{name: workspace mode, states: [Idle, Syncing, User, Agent],
  initial: Idle, system: [Syncing], transitions: [
    {from: Idle, to: [User, Agent]},
    {from: User, to: Agent},
    {from: Agent, to: User, unless: processing work order}]}`

func load(declaration string) (*Machine, error) {
	text := "{name: p, rules: [{id: m, machine: " + declaration + "}]}"
	pack, err := rules.LoadPack("p.yaml", []byte(text), []rules.Kind{{Key: "machine", Build: Build}})
	if err != nil {
		return nil, err
	}
	return pack.Rules[0].Checker.Folder.(*Machine), nil
}

func modes(t testing.TB) *Machine {
	t.Helper()
	m, err := load(modesDeclaration)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func check(m *Machine, path, text string) []rules.Finding {
	file := &rules.File{Path: path, Text: []byte(text)}
	if m.ReadsTogether(path) {
		return m.CheckFolder([]*rules.File{file})
	}
	findings := m.CheckFile(file)
	rules.Sort(findings)
	return findings
}

// expect checks a text, with LF and with CRLF, in which "‼" marks
// a line once for each finding that it must have.
func expect(t *testing.T, m *Machine, path, marked string) {
	t.Helper()
	var want []int
	for i, line := range strings.Split(marked, "\n") {
		want = append(want, slices.Repeat([]int{i + 1}, strings.Count(line, "‼"))...)
	}
	for _, end := range []string{"\n", "\r\n"} {
		var got []int
		var messages []string
		for _, f := range check(m, path, strings.NewReplacer("‼", "", "\n", end).Replace(marked)) {
			got = append(got, f.Start.Line)
			messages = append(messages, fmt.Sprintf("%d: %s", f.Start.Line, f.Message))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("want findings at lines %v, got:\n%s\nin:\n%s", want, strings.Join(messages, "\n"), marked)
		}
	}
}

func TestBadDeclarations(t *testing.T) {
	for _, test := range []struct{ declaration, want string }{
		{
			declaration: `{states: [A, Paid], transitions: [{from: A, to: Piad}]}`,
			want:        `unknown state "Piad"; did you mean "Paid"?`,
		},
		{
			declaration: `{states: [A, B], initial: Start, transitions: [{from: A, to: B}]}`,
			want:        `unknown state "Start"`,
		},
		{
			declaration: `{states: [A, B], system: [Lost], transitions: [{from: A, to: B}]}`,
			want:        `unknown state "Lost"`,
		},
		{
			declaration: `{states: [A, B, C], transitions: [{from: A, to: B}, {from: C, to: A}]}`,
			want:        `"C" cannot be reached from "A"`,
		},
		{
			declaration: `{states: [In Review, in_review], transitions: [{from: A, to: B}]}`,
			want:        `already listed, as "In Review"`,
		},
		{
			declaration: `{states: [A, B], transitions: [{from: A, to: B}, {from: a, to: b}]}`,
			want:        `A → B is listed twice`,
		},
		{
			declaration: `{states: [A, "?"], transitions: [{from: A, to: A}]}`,
			want:        `"?" has no letter or digit`,
		},
		{
			declaration: `{states: [A, B], transitions: [{from: A, to: B, unless: "-"}]}`,
			want:        `guard "-" has no letter or digit`,
		},
		{
			declaration: `{states: [A], transitions: [{from: A, to: A}]}`,
			want:        `from 2 to 256 states`,
		},
		{
			declaration: `{states: [A, B], transitions: [{from: A, to: B, unles: busy}]}`,
			want:        `did you mean "unless"?`,
		},
		{
			declaration: `{states: [A, B], transitions: [{from: A}]}`,
			want:        `"to" is missing`,
		},
		{
			declaration: `{states: [` + strings.Repeat("A,", 257) + `], transitions: [{from: A, to: A}]}`,
			want:        `this one has 257`,
		},
	} {
		_, err := load(test.declaration)
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.HasPrefix(err.Error(), "p.yaml:1: ") {
			t.Errorf("%s: got %v, want %s", test.declaration, err, test.want)
		}
	}
}

func TestWhatFollowsASystemStateIsReachable(t *testing.T) {
	_, err := load(`{states: [A, B, Crash, Repair], system: Crash,
  transitions: [{from: A, to: B}, {from: Crash, to: Repair}]}`)
	if err != nil {
		t.Error(err)
	}
}

func TestFileThatLacksMostStatesIsNotParsed(t *testing.T) {
	m := modes(t)
	document := &rules.File{Path: "a.md", Text: []byte("Syncing\n\n- User → Done: allowed\n- Done → User: no\n")}
	code := []*rules.File{{Path: "a.go", Text: []byte("package a\n\nconst Syncing, User = 1, 2\n")}}
	// Any parse allocates far more than the search does.
	allocations := testing.AllocsPerRun(10, func() {
		document.Memo = rules.Memo{}
		m.CheckFile(document)
		m.CheckFolder(code)
	})
	if allocations > 25 {
		t.Errorf("%v allocations", allocations)
	}
}

// anyMachine draws a machine whose names are hard to write in a table or a diagram, or look like verdicts.
func anyMachine(t *rapid.T) *Machine {
	names := []string{
		"Draft", "In Review", "on-hold", "Paid", "Unpaid", "Pick and Pack",
		"SENT", "Step2", "Geöffnet", "Rejected", "Blocked", "None",
	}
	guards := []string{"", "", ", unless: disputed", ", unless: is not valid"}
	states := rapid.SliceOfNDistinct(rapid.SampledFrom(names), 3, 7, rapid.ID).Draw(t, "states")
	system := rapid.SampledFrom([]string{"", "Frozen"}).Draw(t, "system")
	var transitions []string
	for i, to := range states {
		// An edge from an earlier state makes each one reachable.
		parent := rapid.IntRange(0, max(0, i-1)).Draw(t, "parent")
		for j, from := range states {
			if (i > 0 && j == parent) || rapid.IntRange(0, 4).Draw(t, "edge") == 4 {
				guard := rapid.SampledFrom(guards).Draw(t, "guard")
				transitions = append(transitions, fmt.Sprintf("{from: %q, to: %q%s}", from, to, guard))
			}
		}
	}
	m, err := load(fmt.Sprintf("{states: [%s, %s], system: [%[2]s], transitions: [%s]}",
		strings.Join(states, ", "), system, strings.Join(transitions, ", ")))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestExplanationIsCleanAndNeedsEveryLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMachine(t)
		findings := check(m, "a.md", m.Explain())
		if len(findings) > 0 {
			t.Fatalf("%d: %s\n%s", findings[0].Start.Line, findings[0].Message, m.Explain())
		}
		// With fewer, one line less may name too few states to be about the machine.
		if len(m.States) < 6 {
			return
		}
		lines := strings.Split(m.Explain(), "\n")
		dropped := rapid.IntRange(0, len(m.pairs)-1).Draw(t, "pair")
		const firstRow = 2 // after the header and its rule
		firstEdge := 1 + slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "[*]") })
		for _, line := range []int{firstRow + dropped, firstEdge + dropped} {
			text := strings.Join(slices.Concat(lines[:line], lines[line+1:]), "\n")
			findings := check(m, "a.md", text)
			if len(findings) != 1 || !strings.Contains(findings[0].Message, m.arrow(m.pairs[dropped])) {
				t.Fatalf("without %q: %v", lines[line], findings)
			}
		}
	})
}

// allPairs returns every pair of a machine's states, row by row.
func allPairs(m *Machine) []Pair {
	var pairs []Pair
	for from := range State(len(m.States)) {
		for to := range State(len(m.States)) {
			pairs = append(pairs, Pair{From: from, To: to})
		}
	}
	return pairs
}

// fuzz wants every finding on a prefix followed by any text to lie in the file and have a message.
func fuzz(f *testing.F, path, prefix string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.ReplaceAll(seed, "‼", ""))
	}
	m := modes(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range check(m, path, prefix+text) {
			ordered := finding.Start.Offset <= finding.End.Offset
			inFile := finding.Start.Line >= 1 && finding.End.Offset <= len(prefix+text)
			if !ordered || !inFile || finding.Message == "" {
				t.Errorf("%+v", finding)
			}
		}
	})
}
