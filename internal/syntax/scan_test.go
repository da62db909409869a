package syntax

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func lexed(path, text string) *Source { return Of(&rules.File{Path: path, Text: []byte(text)}) }

// texts lists the content of a file's strings (keys with a colon) and then of its comments.
func texts(s *Source) string {
	var found []string
	for i, t := range s.Tokens {
		if t.Is(Key) {
			found = append(found, string(s.Content(i))+":")
		} else if t.Kind == String {
			found = append(found, string(s.Content(i)))
		}
	}
	for _, t := range s.Comments {
		start, end := t.Content()
		found = append(found, "#"+strings.TrimSpace(string(s.text[start:end])))
	}
	return strings.Join(found, "|")
}

func TestStringsAndComments(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.PY", `x = r'a\'b' + """c"#""" # d`, `a\'b|c"#|#d`},
		{"a.py", `f"a{x["k"]!r:'>{w}}b{{c}}" # d`, `a|k|:'>||b{{c}}|#d`},
		{"a.py", "x = 'open\ny = 1 # c\r\n", "open|#c"},
		{"run", "#!/usr/bin/env -S python3.12 -u\n'a'", "a|#!/usr/bin/env -S python3.12 -u"},
		{"a.go", "`a\\` + \"//\" + '\"' /* b */ // c", `a\|//|"|#b|#c`},
		{"a.ts", "x = a / b / c; y = /[/']/g; `a${f(`b`)}c` // d", "[/']|a|b|c|#d"},
		{"a.jsx", "<p>{a}</p> /* b */", "#b"},
		{"a.java", `s = """` + "\n\"a\"\n" + `"""; // b`, "\n\"a\"\n|#b"},
		{"a.kt", `"a${"b"}" + """c\"""" /* d /* e */ f */`, `a|b||c\"|#d /* e */ f`},
		{"a.cpp", "#include <a/b.h>\nn = 1'000; R\"x(a)\"b)x\" // c", `a/b.h|a)"b|#c`},
		{"a.cs", `@"a\""b" + $"c{d}" + """e"f""" // g`, `a\""b|c||e"f|#g`},
		{"a.rs", `fn f<'a>(x: &'a str) { r#"a"b"#; '"'; '\'' } // c`, `a"b|"|\'|#c`},
		{"a.rb", "a = <<~T + %w[b [c]]\n  it's\n  T\nx <<y # d\n=begin\ne\n=end\n\"f#{g}\"", "b [c]|  it's\n|f||#d|#e"},
		{"a.sh", "echo $# ${a#b} \\' \"c$(d \"e\")\" $((1<<n)) <<'E' # f\nit's\nE\n'g\\'", "c|e||it's\n|g\\|#f"},
		{"a.sql", `select 'it''s\' -- a`, `it''s\|#a`},
		{"a.json", `{"a": ["b", {"c" : 1}]} // d`, "a:|b|c:|#d"},
		{"a.toml", "[a.b-c]\nd.\"e\" = ['f', {g = \"\"\"h\"\"\"\"}] # i", `a:|b-c:|d:|e:|f|g:|h"|#i`},
		{"a.yml", "a b: it's#c # d\n'e': [f, {g: h}]\ni:\n  - j: k\n      l\n    m: http://n", "a b:|it's#c|e:|f|g:|h|i:|j:|k\n      l|m:|http://n|#d"},
		{"a.yaml", "a: |- # b\n  c: d\n\n  # e\n# f\ng: &x !t h", "a:|c: d\n\n  # e|g:|h|#b|#f"},
		{"a.c", "/* open", "#open"},
		{"a.unknown", "'a' # b", ""},
	} {
		if got := texts(lexed(c.path, c.text)); got != c.want {
			t.Errorf("%s %q:\n got %q\nwant %q", c.path, c.text, got, c.want)
		}
	}
}

// outline shows functions by name, statements of control by keyword, and any other as a dot.
func outline(s *Source, list []*Statement) string {
	var parts []string
	for _, st := range list {
		part := st.Keyword
		if st.IsFunction {
			part = "fn:" + string(s.Text(st.Name))
		} else if part == "" {
			part = "."
		}
		if st.Closures != nil {
			part += "<" + outline(s, st.Closures) + ">"
		}
		if st.Body != nil {
			part += "(" + outline(s, st.Body) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestStatements(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.py", "class A:\n  async def f(a: int = {1:\n2}) -> B:\n    if a: b; return\n    elif c:\n      d = \\\n1\n  # e\n    else:\n      pass\nx", "class(fn:f(if(. return) elif(.) else(.))) ."},
		{"a.go", "func (r *R) F[T any](a T) (b struct{}) {\nif x := (P{}); x {\nreturn\n} else if y {\n}\nfor range []int{1} {\ng := func() error { return nil }\n}\nm = map[int]func(){}\n}", "fn:F(if(return) elif for(.<fn:g(return)>) .)"},
		{"a.ts", "class A {\n@b() async f<T>(x: T): Promise<T> {\nif (a)\nreturn\nelse b()\n.c()\nconst g = async (y): Z => { d }\n}\n}", "class(fn:f(if(return) else(.) .<fn:g(.)>))"},
		{"a.js", "export default { f() { a }, g: function () { b } }", ".<fn:f(.) fn:g(.)>"},
		{"a.java", "public class A { int[] x = {1}; void f() throws E { for (;;) { a(); } } }", ".(. fn:f(for(.)))"},
		{"a.rb", "def f(a)\n  b\nend\n", "fn:f(.) ."},
	} {
		s := lexed(c.path, c.text)
		if got := outline(s, s.Top().Body); got != c.want {
			t.Errorf("%s %q:\n got %s\nwant %s", c.path, c.text, got, c.want)
		}
	}
}

func TestFindJoinsOnlyOneRunOfText(t *testing.T) {
	set := phrase.Of("pay gate")
	for _, c := range []struct {
		path, text string
		joined     bool
	}{
		{"a.go", "// the pay\r\n// gate", true},
		{"a.go", "a() // the pay\n    // gate", true},
		{"a.go", "a() // we pay\n// gate opens", false},
		{"a.go", "// - pay\n// - gate", false},
		{"a.c", "/* the pay\n * gate */", true},
		{"a.c", "/* * pay\n * * gate */", false},
		{"a.c", "// we pay\ngate();", false},
		{"a.sql", "-- the pay\n-- gate", true},
		{"a.py", "'''the pay\n   gate'''", true},
		{"a.py", "x = pay\ngate = 1", false},
		{"a.py", "# **pay** gate", false},
		{"a.yaml", "a: the pay\n  gate", true},
		{"a.yaml", "- pay\n- gate", false},
		{"a.md", "**pay** gate", true},
		{"a.md", "we pay\n# gate", false},
		{"a.md", "```\npay\ngate\n```", false},
		{"a.rst", "the pay\ngate", true},
		{"a.rst", "So::\n\n  pay\n  gate", false},
		{"a.txt", "- pay\n- gate", false},
		{"a.lua", "-- the pay\n-- gate", true},
		{"a.lua", "x = pay\ngate = 1", false},
		{"requirements.txt", "pay\ngate", false},
	} {
		if got := len(Find(&rules.File{Path: c.path, Text: []byte(c.text)}, set)) > 0; got != c.joined {
			t.Errorf("%s %q: joined is %v", c.path, c.text, got)
		}
	}
}

// wellFormed returns the first way in which a source breaks what callers rely on.
func wellFormed(s *Source) error {
	for _, tokens := range [][]Token{s.Tokens, s.Comments} {
		previous := 0
		for i, t := range tokens {
			start, end := t.Content()
			if int(t.Start) < previous || start > end || int(t.End) > len(s.text) {
				return fmt.Errorf("token %d is out of order or of bounds: %+v", i, t)
			}
			previous = int(t.End)
		}
	}
	for i := range s.Tokens {
		if pair := s.Pair(i); pair >= 0 && s.Pair(pair) != i || s.Enclosing(i) >= i {
			return fmt.Errorf("the brackets at token %d do not pair", i)
		}
		if st := s.StatementAt(i); i < st.Start || i >= st.End || st.Head < st.Start || st.Head > st.End || st.End > len(s.Tokens) {
			return fmt.Errorf("token %d is outside its statement %+v", i, st)
		}
	}
	return nil
}

func TestAnyTextIsWellFormed(t *testing.T) {
	pieces := strings.Split("\n|\n  | |\r\n|\"|'|`|\"\"\"|\\|{|}|(|)|[|]|${|#{|$(|#|//|/*|*/|/|<<|E|f|r|R|%w|:|: |- |;|=|=>|,|if|else|def|func|case|a|1", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 80).Draw(t, "text"), "")
		for language := Python; language <= JSON; language++ {
			if err := wellFormed(scan(language, []byte(text))); err != nil {
				t.Fatalf("language %d: %v", language, err)
			}
		}
	})
}

func TestDeepNesting(t *testing.T) {
	for _, unit := range []string{"{", "`${", `f"{`, "if(a)", "f(()=>{", `"#{`} {
		for _, language := range []Language{Python, JavaScript, Ruby} {
			if err := wellFormed(scan(language, []byte(strings.Repeat(unit, 3000)+strings.Repeat("})", 3000)))); err != nil {
				t.Errorf("%q in language %d: %v", unit, language, err)
			}
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("def f(a):\n  return f'{a:{b}}' # c\n")
	f.Add("func f() { if a { b(`c${d}`) } else /e/ }")
	f.Add("a: |\n  b\n- [c, 'd']\ncat <<E \"$(x)\"\nE\n")
	f.Add("T\n===\n.. a:: b\n\n  c `d <e>`_")
	f.Fuzz(func(t *testing.T, text string) {
		for language := Python; language <= JSON; language++ {
			if err := wellFormed(scan(language, []byte(text))); err != nil {
				t.Fatalf("language %d: %v", language, err)
			}
		}
		previous := 0
		for _, region := range readRST([]byte(text)) {
			if region.Start < previous || region.End < region.Start {
				t.Fatalf("region %+v is out of order", region)
			}
			previous = region.End
		}
	})
}

func scan(language Language, text []byte) *Source {
	return lexed("a"+strings.Fields(language.entry().extensions)[0], string(text))
}
