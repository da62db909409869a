package syntax

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var formNames = map[Form]string{
	Template: "template", Member: ".", Index: "index", Call: "call", Composite: "new", Group: "group", List: "list",
	Mapping: "map", Entry: ":", Assign: "=", Typed: "typed", Type: "type", Cast: "as", Conditional: "?",
	Comprehension: "each", Iteration: "for", Function: "fn", Switch: "switch", Element: "jsx", Sequence: "seq",
}

var opNames = map[Op]string{
	Or: "or", And: "and", Not: "not", Equal: "==", NotEqual: "!=", In: "in", NotIn: "!in",
	Union: "|", Pass: "pass", Spread: "...", Other: "op",
}

// shape writes a tree as Lisp would, with a dash for a Missing node.
func shape(n *Node) string {
	if n.Is(Missing) {
		return "-"
	}
	if n.isLeaf() {
		return string(n.Text())
	}
	parts := []string{opNames[n.Op] + formNames[n.Form]}
	for child := range n.Children() {
		parts = append(parts, shape(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// splitCase splits a test's input into the name of a file and its text.
func splitCase(input string) (path, text string) {
	extension, text, _ := strings.Cut(input, " ")
	return "a." + extension, text
}

func TestExpressionsAndTables(t *testing.T) {
	for input, want := range map[string]string{
		"py not a == b or c and d.e(f)[g]":            "(or (not (== a b)) (and c (index (call (. d e) f) g)))",
		"py a if b is not c else -d + 1":              "(? a (!= b c) (op (op d) 1))",
		"py [a for a, b in c if d]":                   "(list (each a (for (list a b) c) d))",
		"py f(lambda: a, b=f'{c}')":                   "(call f (fn (seq) a) (: b (template f' (group (seq c)) ')))",
		"py a = b +":                                  "(= a (op b -))",
		"py T = {S.A: {S.B}, 'c': frozenset(('d',))}": "(= T (map (: (. S A) (map (. S B))) (: 'c' (call frozenset (list 'd')))))",
		"go var t = map[S][]S{A: {B, C}}":             "(= t (new (type map S S) (: A (map B C))))",
		"ts t = new Map<S, S[]>([[a, [b]]])":          "(= t (pass (call (index Map S (index S)) (list (list a (list b))))))",
		"ts const t: R<A, B> = { [a]: b } as const":   "(= (typed t (type (index R A B))) (as (map (: (list a) b)) const))",
		"ts f(async (a): T => b ? c : d)":             "(call f (fn (seq (typed (call async a) (type T))) (? c b d)))",
		"tsx a && <B c={d}>e</B> || f":                "(or (and a (jsx B (: c (group (seq d))) B)) f)",
		"kt val t = mapOf(A to setOf(B))":             "(= t (call mapOf (: A (call setOf B))))",
		"rs match a { B | C => d, _ => e }":           "(switch a (: (| B C) d) (: _ e))",
		"java t = switch (a) { case B, C -> d; }":     "(= t (switch (group a) (: (list B C) d)))",
		"rb T = { a: [:b], 'c' => d }":                "(= T (map (: a (list b)) (: 'c' d)))",
		`sh A=b c "$d"`:                               `(seq (= A b) c "$d")`,
		"sql a <> 'b' AND c NOT IN ('d', 'e')":        "(and (!= a 'b') (!in c (list 'd' 'e')))",
		`json {"a": [1, {"b": null}]}`:                `(map (: "a" (list 1 (map (: "b" null)))))`,
		"toml a.b = {c = ['d']}":                      "(: (. a b) (map (: c (list 'd'))))",
		"yaml a:\n- b: c\n  d: [e]\n- f\ng:\n  h:":    "(map (: a (list (map (: b c) (: d (list e))) f)) (: g (map (: h -))))",
	} {
		for statements := range Statements(fileOf(splitCase(input))) {
			got := shape(statements[0].Expression())
			if got != want {
				t.Errorf("%q:\n got %s\nwant %s", input, got, want)
			}
		}
	}
}

// nodeX returns the node at the first x of a test's input.
func nodeX(input string) *Node {
	path, text := splitCase(input)
	return NodeAt(fileOf(path, text), strings.Index(text, "x"))
}

func TestKeyUse(t *testing.T) {
	for want, inputs := range map[KeyUse][]string{
		ReadKey: {
			`py a = m["x"]`, `py m.get("x", 1)`, `py "x" not in m`, `py m[f"x{a}"]`, `py m["x"].a = 1`, `py a[m["x"]] = 1`,
			`ts const a = m?.["x"], b = 1`, `go delete(m, "x")`, `sql a->>'x'`,
		},
		WrittenKey: {
			`py a = {"x": 1}`, `py (a, m["x"]) = b`, `py m["x"]: T = 1`, `ts m["x"] &&= 1`, `ts a = {["x"]: 1}`,
			`rb a = {"x" => 1}`, `java m.put("x", 1);`, `rs #[serde(rename = "x")]`, `yaml x: a`,
		},
		NoKey: {
			`py a = ["x"]`, `py a: Optional["x"]`, `py m.get(a, "x")`, `py get("x")`, `ts a ? "x" : b`,
			`ts switch (a) { case "x": b }`, `rs match a { "x" => b }`, `yaml a: x`,
		},
	} {
		for _, input := range inputs {
			got := nodeX(input).KeyUse()
			if got != want {
				t.Errorf("%q: got %d, want %d", input, got, want)
			}
		}
	}
}

func TestReceivers(t *testing.T) {
	for input, want := range map[string]string{
		"py a, b = f(x)":           "a b",
		"py a, (b, c) = 1, (x, 2)": "b",
		"py a = b.c = not x":       "c a",
		"py a = f(b=x)":            "b",
		"py for a in x: pass":      "a",
		"py def a():\n  return x":  "a",
		"py a[x] = 1":              "",
		"ts const {a, b: c} = x":   "a c",
		"ts a = () => { f(x) }":    "",
	} {
		var names []string
		for _, name := range nodeX(input).Receivers() {
			names = append(names, string(name.Text()))
		}
		got := strings.Join(names, " ")
		if got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestImports(t *testing.T) {
	aliased := func(name string, alias *Node) string {
		if alias == nil {
			return name
		}
		return name + "=" + string(alias.Text())
	}
	for input, want := range map[string]string{
		"py import a.b as c, d\nfrom ..e import (f as g,\n h)\nfrom . import i": "a.b=c; d; ..e f=g h; . i",
		"go package a\nimport \"b\"\nimport (\nc \"d/e\"\n. \"f\"\n)":           "b; d/e=c; f",
		"ts import a, { b as c, type d } from 'e'\nimport * as f from 'g'":      "e=a b=c d; g=f",
		"ts export { a } from 'b'\nconst { c: d } = require('e')\nimport('f')":  "b a; e c=d; f",
		"java import static a.B.c; import d.*;":                                 "a.B.c; d",
		"kt import a.B as C":                                                    "a.B=C",
		"cs using A.B; using C = D.E; using var f = g;":                         "A.B; D.E=C",
		"rs pub use a::{b as c, d::e}; mod f; mod g {}":                         "a::b=c; a::d::e; f",
		"c #include <a.h>\n#include \"b.h\"\nchar *c = \"d\";":                  "a.h; b.h",
		"rb require 'a'\nputs 'b'":                                              "a",
	} {
		var found []string
		for imported := range Imports(fileOf(splitCase(input))) {
			text := aliased(imported.Path, imported.Alias)
			for _, name := range imported.Names {
				text += " " + aliased(string(name.Name.Text()), name.Alias)
			}
			found = append(found, text)
		}
		got := strings.Join(found, "; ")
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", input, got, want)
		}
	}
}

func TestSwitchLargerThanAWindowKeepsItsCases(t *testing.T) {
	const cases = 40000
	subject := nodeX("go switch x {\n" + strings.Repeat("case 1:\nf(a, b)\n", cases) + "}")
	got := len(subject.ComparedWith())
	if got != cases {
		t.Errorf("got %d labels, want %d", got, cases)
	}
}

// checkNodes asks every question of every token of a text, and returns the first way in which a tree is unsound.
func checkNodes(path, text string) error {
	file := fileOf(path, text)
	for range Imports(file) {
	}
	for w := range windows(file, windowAt) {
		for i, token := range w.Tokens {
			if token.Start == token.End || (token.Kind != nameToken && token.Kind != stringToken) {
				continue
			}
			n := w.nodeAt(i)
			if !n.isLeaf() || n.Start != int(token.Start) || n.End != int(token.End) {
				return fmt.Errorf("the node at %d is %s", token.Start, shape(n))
			}
			if n.depth() > 4*maxDepth {
				return fmt.Errorf("the node at %d is %d deep", n.Start, n.depth())
			}
			for inner := n; inner.Parent != nil; inner = inner.Parent {
				if inner.Start < inner.Parent.Start || inner.End > inner.Parent.End {
					return fmt.Errorf("%s is outside %s", shape(inner), shape(inner.Parent))
				}
			}
			askEverything(n)
		}
	}
	return nil
}

func askEverything(n *Node) {
	n.KeyUse()
	n.IsAssigned()
	n.Receivers()
	n.moduleUse()
	n.StringValue()
	n.Declarations()
	n.ComparedWith()
	if assignment, ok := n.Assignment(); ok {
		assignment.Values()
	}
	if n.Statement.Parent != nil {
		n.Statement.Unset()
		n.Statement.OnlyDeclares()
		n.Statement.Cases()
	}
}

func TestAnyTextGivesSoundNodes(t *testing.T) {
	pieces := strings.Split("\n|\n  | |a |b|'c'|\"$d\"|1|(|)|[|]|{|}|()|{}|,|;|:|: |- |=|:=|==|=>|->|?|.|*|!|<|>|</|/>|#|$|@|"+
		"`${|f'{|if |else |for |in |not |lambda |case |switch |match |when |var |const |func |def |import |from |use |"+
		"as |map|define |async |return ", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "text"), "")
		for _, path := range scannedPaths() {
			if err := checkNodes(path, text); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
		}
	})
}

func TestDepthIsBounded(t *testing.T) {
	for _, unit := range []string{"(a", "[a", "a=", "a.", "a+", "!", "a?a:", "a=>", "a: ", "- ", "match ", "lambda:"} {
		text := strings.Repeat(unit, 600) + "a" + strings.Repeat(")", 600) + strings.Repeat("]", 600)
		for _, path := range []string{"a.py", "a.ts", "a.rs", "a.yaml"} {
			if err := checkNodes(path, text); err != nil {
				t.Errorf("%q in %s: %.200v", unit, path, err)
			}
		}
	}
}
