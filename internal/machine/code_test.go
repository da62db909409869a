package machine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/rules"
)

// Each of these says A → B, A → C, B → C and B → D, and nothing else.
var tablesOfOneMachine = []string{
	`py T = {S.A: {S.B, S.C}, S.B: frozenset({S.C, S.D}), S.C: set()}`,
	`py T = [("a", "go", "b"), ("a", "skip", "c"), ("b", "go", "c"), ("b", "end", "d")]`,
	`py T = {(S.A, E.GO): S.B, (S.A, E.SKIP): S.C, (S.B, E.GO): S.C, (S.B, E.END): S.D}`,
	`py T = {S.A.value: [S.B.value, S.C.value], S.B.value: (S.C.value, S.D.value)}`,
	`py T = [{"trigger": "x", "source": "a", "dest": "b"}, {"source": ["a", "b"], "dest": "c"},
		dict(dest="d", source="b")]`,
	"py def f(s):\n  match s:\n    case S.A:\n      return {S.B, S.C}\n    case S.B:\n      return {S.C, S.D}\n",
	`ts const T: Record<S, readonly S[]> = Object.freeze({ a: ["b", "c"], b: ["c", "d"] as S[], c: [] } as const);`,
	`ts const T = new Map<S, Set<S>>([[S.A, new Set<S>([S.B, S.C])], [S.B, new Set([S.C, S.D])]]);`,
	`ts const T = { [S.A]: { [S.B]: true, [S.C]: true, [S.D]: false }, [S.B]: { [S.C]: true, [S.D]: true } };`,
	`ts const T = { a: { GO: "b", SKIP: "c" }, b: { GO: "c", END: "d" } };`,
	`ts m({ states: { a: { entry: "log", on: { GO: "b", SKIP: { target: "c", actions: "x" } } },
		b: { on: { GO: "c", END: { target: "d", guard: "ok" } } }, c: { type: "final" } } });`,
	`ts function f() { switch (s) { case S.A: return [S.B, S.C]; case S.B: return to === S.C || to === S.D;
		case S.C: case S.D: default: return false; } }`,
	`go var t = map[S]map[S]struct{}{A: {B: {}, C: struct{}{}}, B: {C: {}, D: {}}}`,
	`go var t = fsm.Events{{Name: "x", Src: []string{"a"}, Dst: "b"}, {Src: []string{"a", "b"}, Dst: "c"},
		{Src: []string{"b"}, Dst: "d"}}`,
	`go func f() bool { switch s { case A: return slices.Contains([]S{B, C}, to)
	case B: return to == C || to == D } }`,
	`rs fn f(&self) -> &[S] { match self { S::A => { vec![S::B, S::C] } S::B => &[S::C, S::D], _ => &[], } }`,
	`rs fn f(a: S, b: S) -> bool { matches!((a, b), (A, B) | (A, C) | (B, C | D)) }`,
	`rs fn f() { match (s, e) { (S::A, E::X) => Ok(S::B), (S::A | S::B, E::Y(n)) if n > 0 => Ok(S::C),
		(S::B, E::Z) => Ok(S::D), _ => Err(e) } }`,
	`java class K { static final Map<S, Set<S>> T = Map.of(A, EnumSet.of(B, C), B, Set.of(C, D),
		C, EnumSet.noneOf(S.class)); }`,
	`java class K { static { T.put(S.A, EnumSet.of(S.B, S.C)); T.put(S.B, EnumSet.of(S.C, S.D)); } }`,
	`java class K { boolean f(S to) { return switch (this) { case A -> to == B || to == C;
		case B -> to == C || to == D; case C, D -> false; }; } }`,
	`java class K { void f() { t.source(S.A).target(S.B).event(E.X).and().source(S.A).target(S.C)
		.and().source(S.B).target(S.C).and().source(S.B).target(S.D); } }`,
	`kt val t = mapOf(S.A to setOf(S.B, S.C), S.B to setOf(S.C, S.D), S.C to emptySet())`,
	"kt fun f(to: S) = when (this) {\n A -> to in setOf(B, C)\n B -> to == C || to == D\n else -> false\n}",
	`cs class K { static X T = new() { [S.A] = new[] { S.B, S.C }, [S.B] = [S.C, S.D] }; }`,
	`cs class K { static X T = new Dictionary<S, List<S>> { { S.A, new List<S> { S.B, S.C } },
		{ S.B, new() { S.C, S.D } } }; }`,
	`cs class K { void f() { m.Configure(S.A).Permit(T.X, S.B).Permit(T.Y, S.C);
		m.Configure(S.B).Permit(T.X, S.C).Permit(T.Y, S.D); } }`,
	`cpp const std::map<S, std::set<S>> t = { {S::A, {S::B, S::C}}, {S::B, {S::C, S::D}}, {S::C, {}} };`,
	`rb T = { a: %i[b c], :b => [:c, :d].freeze }.freeze`,
	"rb transitions from: :a, to: :b\ntransitions from: [:a, :b], to: :c\ntransitions from: :b, to: :d\n",
	"rb transition a: :b\ntransition [:a, :b] => :c\ntransition b: :d\n",
	`ts const T = { go: [{ from: S.A, to: S.B }], skip: [{ from: S.A, to: S.C }, { from: S.B, to: S.C }],
		end: [{ from: S.B, to: S.D }], open: [{ from: null, to: S.A }] };`,
	`rs fn f() { match (s, e) { (S::A, E::X) => { self.state = S::B { n: 0 }; } (S::A, E::Y) => { self.state = S::C; }
		(S::B { n }, E::X) => S::C, (S::B { .. }, E::Y) => S::D } }`,
	`ts const T = new Map().set(S.A, [S.B, S.C]).set(S.B, [S.C, S.D]);`,
	`ts const T = new Set(["a->b", "a->c", "b->c", "b->d"]);`,
	`ts const T = [{ state: "a", on: "x", next: "b" }, { state: "a", next: "c" },
		{ state: "b", next: "c" }, { state: "b", next: "d" }];`,
	`ts const T = { a: [{ status: "b", asks: "why" }, { status: "c" }], b: [{ status: "c" }, { status: "d" }] };`,
	`ts function f() { switch (s) { case S.A: if (e === "x") return S.B; if (e === "y") { return S.C; } break;
		case S.B: switch (to) { case S.C: case S.D: return true; case S.A: case S.B: return false; } } }`,
	`rs fn f() { match s { S::A => match e { E::X => Some(S::B), E::Y => Some(S::C), _ => None },
		S::B => matches!(to, S::C | S::D) } }`,
	`go func f() R { switch { case x == A && y == B: return apply(); case x == A && y == C: return apply()
	case x == B && y == C: return apply(); case x == B && y == D: return apply()
	case x == A && y == D: return later() } }`,
	`java enum S { A, B, C, D; static { A.next = EnumSet.of(B, C); B.next = EnumSet.of(C, D); } }`,
	`kt val t = setOf(S.A to S.B, S.A to S.C, S.B to S.C, S.B to S.D)`,
	`cs class K { X T = new() { { (S.A, E.X), S.B }, { (S.A, E.Y), S.C }, { (S.B, E.X), S.C }, { (S.B, E.Y), S.D } }; }`,
	`cs class K { X T = new() { [(S.A, E.X)] = S.B, [(S.A, E.Y)] = S.C, [(S.B, E.X)] = S.C, [(S.B, E.Y)] = S.D }; }`,
	"rb case s\nwhen :a then [:b, :c]\nwhen :b\n  %i[c d]\nwhen :c, :d then []\nelse []\nend\n",
	`kt val t = mapOf(S.A::class to setOf(S.B::class, S.C::class), S.B::class to setOf(S.C::class, S.D::class))`,
	"kt fun f() = when (s) {\n is S.A -> setOf(S.B, S.C)\n is S.B -> setOf(S.C, S.D)\n}",
	`java class K { X t = Map.of(S.A.name(), Set.of(S.B.name(), S.C.name()), S.B.name(), Set.of(S.C, S.D)); }`,
	`java enum S { A(S.B, S.C), B(S.C, S.D), C(), D; S(S... next) {} }`,
	`rs fn f() { matches!((a, b), (S::A, S::B) | (S::A, S::C(_)) | (S::B, S::C(..)) | (S::B, S::D { .. })) }`,
	`php <?php $t = [S::A->value => [S::B->value, S::C->value], S::B->value => [S::C->value, S::D->value]];`,
	"yaml states:\n- name: a\n  transitions: [b, c]\n- name: b\n  transitions: [c, d]\n",
	`php <?php $t = match ($this) { self::A => [self::B, self::C], self::B => [self::C, self::D],
		self::C, self::D => [] };`,
	`swift let t: [S: Set<S>] = [.a: [.b, .c], .b: [.c, .d]]`,
	`dart const t = <S, Set<S>>{ S.a: {S.b, S.c}, S.b: {S.c, S.d}, S.c: <S>{} };`,
	`scala val t = Map(A -> Set(B, C), B -> Set(C, D))`,
	`lua local t = { a = {'b', 'c'}, ['b'] = { c = true, d = true }, c = {} }`,
	`json {"transitions": {"a": ["b", "c"], "b": ["c", "d"]}}`,
	"yaml transitions:\n  a: [b, c]\n  b:\n    - c\n    - d\n",
	`sql INSERT INTO moves (a, b) VALUES ('a', 'b'), ('a', 'c'), ('b', 'c'), ('b', 'd');`,
}

func TestEveryShapeOfTableGivesItsEdges(t *testing.T) {
	for _, sample := range tablesOfOneMachine {
		extension, text, _ := strings.Cut(sample, " ")
		var got []string
		for _, table := range readCode(&rules.File{Path: "a." + extension, Text: []byte(text)}).tables {
			var edges []string
			for _, e := range table.Edges {
				edges = append(edges, strings.ToLower(e.From+e.To))
			}
			slices.Sort(edges)
			got = append(got, fmt.Sprint(edges))
		}
		if !slices.Contains(got, "[ab ac bc bd]") {
			t.Errorf("got %v from %s", got, sample)
		}
	}
}

func TestHalfWrittenTablesStayWithinTheirFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		extension, text, _ := strings.Cut(rapid.SampledFrom(tablesOfOneMachine).Draw(t, "sample"), " ")
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			start := rapid.IntRange(0, len(text)).Draw(t, "start")
			end := rapid.IntRange(start, min(start+8, len(text))).Draw(t, "end")
			marks := []string{"", ",", ":", "{", "]", "(", "=>", "|", `"`, " as ", " if ", "<", "\n"}
			text = text[:start] + rapid.SampledFrom(marks).Draw(t, "mark") + text[end:]
		}
		for _, table := range readCode(&rules.File{Path: "a." + extension, Text: []byte(text)}).tables {
			for _, e := range table.Edges {
				if e.At.Start >= e.At.End || e.At.End > len(text) || !slices.Contains(table.States, e.To) {
					t.Fatalf("edge %+v in %q", e, text)
				}
			}
		}
	})
}

const loanDeclaration = `{states: [Shelved, Reserved, Lent, Lost], transitions: [
  {from: Shelved, to: [Reserved, Lent]}, {from: Reserved, to: [Lent, Shelved]}, {from: Lent, to: [Shelved, Lost]}]}`

func TestTablesInCode(t *testing.T) {
	const rows = `shelved: ["reserved", "lent"], reserved: ["lent", "shelved"]`
	m, err := load(loanDeclaration)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"a forbidden pair":        `t = {` + rows + `, lent: ["shelved", "lost"],` + "\n" + `lost: ["lent"]‼}`,
		"a missing pair":          `t = {‼` + rows + `, lent: ["lost"]}`,
		"a missing state":         `t = {‼` + rows + `, lent: ["shelved"]}`,
		"an unknown state":        `t = {` + rows + `, lent: ["shelved", "lost",` + "\n" + `"overdue"‼]}`,
		"a spread":                `t = {` + rows + `, ...others}`,
		"a shared list":           `t = {` + rows + `, lent: ENDS}`,
		"a list that is added to": `t = {` + rows + `, lent: []}; t["lent"].push("lost")`,
		"constants with values": `enum S { In = "shelved", Held = "reserved", Out = "lent", Gone = "lost" }
			t = {‼[S.In]: [S.Held, S.Out], [S.Held]: [S.Out, S.In], [S.Out]: [S.Gone]}`,
		"stores among other statements": `function f() {‼ const t = new Map(); t.set("shelved", ["reserved", "lent"]);
			t.set("reserved", ["lent", "shelved"]); t.set("lent", ["lost"]); return t; }`,
		"stores and a call": `function f() { t.set("shelved", ["reserved", "lent"]);
			t.set("reserved", ["lent", "shelved"]); t.set("lent", ["lost"]); fill(t); }`,
		"what one role may do": `staffMoves = {` + rows + `, lent: ["lost"]}`,
		"a choice of targets": `switch (s) { case "shelved": return ["reserved", "lent"];
			case "reserved": return e === "go" ? "lent" : "shelved"; case "lent": return e === "x" ? "shelved" : "lost" }`,
		"labels under a telling name": `TRANSITION_NAMES = {shelved: ["Shelved"], reserved: ["Reserved"],
			lent: ["Lent"], lost: ["Lost"]}`,
		"predecessors under any name": `needs = {shelved: ["reserved", "lent"], reserved: ["shelved"],
			lent: ["shelved", "reserved"], lost: ["lent"]}`,
		"a comment":        "// t = {" + rows + "}",
		"labels":           `t = {shelved: "Shelved", reserved: "Reserved", lent: "Lent", lost: "Lost"}`,
		"the usual way":    `NEXT = {shelved: "reserved", reserved: "lent", lent: "shelved"}`,
		"forbidden moves":  `t = {lost: ["lent", "reserved"], shelved: ["lost"], lent: ["reserved"]}`,
		"predecessors":     `allowedFrom = {reserved: ["shelved"], lent: ["shelved", "reserved"], lost: ["lent"]}`,
		"another machine":  `transitions = {shelved: ["lost", "sold"], lost: ["lent", "sold"], lent: ["sold"]}`,
		"a narrower table": `t = {` + rows + `, lent: ["shelved", "lost"]}; guest = {` + rows + `}`,
		"branches": `switch (s) { case "shelved": if (to === "reserved" || to === "lent") { go(); } break;
			case "reserved": if (to === "lost") { throw new Error("no"); } break;
			case "lent": if (to === "lost") { go(); }
			if (to === "reserved"‼) { go(); } }`,
	} {
		t.Run(name, func(t *testing.T) { expect(t, m, "a.ts", text) })
	}
	t.Run("groups that are searched", func(t *testing.T) {
		expect(t, m, "a.py", "a = to in (S.RESERVED, S.LENT)\nto in (S.RESERVED, S.LENT)\n"+
			"to in (S.LENT, S.SHELVED)\nto in (S.SHELVED, S.LOST)\n")
	})
	t.Run("the cases of a test", func(t *testing.T) {
		expect(t, m, "a.test.ts",
			`each([["shelved", "lent"], ["lent", "lost"], ["reserved", "lent"], ["lost", "lent"]])`)
	})
}

func TestTableThatIsFarOffIsJudgedOnlyUnderTheMachinesName(t *testing.T) {
	m, err := load(`{name: runner, states: [Idle, Spawning, Running, Done, Failed, Stopped], transitions: [
		{from: Idle, to: Spawning}, {from: Spawning, to: [Running, Failed, Stopped]},
		{from: Running, to: [Done, Failed, Stopped]}]}`)
	if err != nil {
		t.Fatal(err)
	}
	const table = `TRANSITIONS = {pending: ["running", "stopped"], running: ["done", "failed", "stopped"]}`
	const diagram = "stateDiagram\nRunning --> Done\nRunning --> Failed\nRunning --> Stopped\n"
	expect(t, m, "task.ts", table)
	expect(t, m, "task.mmd", diagram+"Pending --> Running")
	expect(t, m, "task.ts", "RUNNER_"+table+"‼‼")
	expect(t, m, "runners/state.ts", table+"‼‼")
	expect(t, m, "runner.mmd", "‼"+diagram+"Pending --> Running‼")
	// What only lacks states is stale under any name.
	expect(t, m, "task.mmd", "‼"+diagram)

	// A plain heading is about what the one above it names.
	const block = "\n```mermaid\n" + diagram + "Pending --> Running\n```\n"
	const reported = "\n```mermaid\n‼" + diagram + "Pending --> Running‼\n```\n"
	expect(t, m, "a.md", "# Runners\n## States"+reported)
	expect(t, m, "a.md", "# Runners\n## Tasks\n### States"+block)
	expect(t, m, "a.md", "## Runners\n## States"+block)

	for name, variable := range map[string]string{
		"runners":    "RUNNER_",
		"deliveries": "DELIVERY_",
		"delivery":   "DELIVERIES_",
		"status":     "STATUS_",
	} {
		m.Name = name
		expect(t, m, "task.ts", table)
		expect(t, m, "task.ts", variable+table+"‼‼")
	}
}

func TestCopyIsNotLeftToAMachineThatWouldNotCheckIt(t *testing.T) {
	order, err := load(`{states: [Draft, Open, Paid, Sent], transitions: [
		{from: Draft, to: Open}, {from: Open, to: Paid}, {from: Paid, to: Sent}]}`)
	if err != nil {
		t.Fatal(err)
	}
	post, err := load(`{states: [Open, Draft, Live], transitions: [{from: Open, to: Draft}, {from: Draft, to: Live}]}`)
	if err != nil {
		t.Fatal(err)
	}
	order.rivals = []*Machine{post}
	expect(t, order, "a.mmd", "‼stateDiagram\nOpen --> Draft‼\nPaid --> Open‼\nSent --> Paid‼")
}
