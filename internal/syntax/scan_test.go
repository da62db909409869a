package syntax

import (
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func fileOf(path, text string) *rules.File { return &rules.File{Path: path, Text: []byte(text)} }

// lexed returns a small file as one window.
func lexed(path, text string) *window { return wideWindowAt(fileOf(path, text), 0) }

// contents lists the content of a file's strings (keys with a colon) and markup text (after a ~),
// and then of its comments (after a #).
func contents(file *rules.File) string {
	var texts, comments []string
	w := wideWindowAt(file, 0)
	for found := range StretchesAfter(file, -1) {
		content := string(file.Text[found.ContentStart:found.ContentEnd])
		switch {
		case found.Class == InComment:
			comments = append(comments, "#"+strings.TrimSpace(content))
		case found.Class == InMarkup:
			texts = append(texts, "~"+content)
		case w.Token(w.At(found.Start)).Is(Key):
			texts = append(texts, content+":")
		default:
			texts = append(texts, content)
		}
	}
	return strings.Join(append(texts, comments...), "|")
}

type contentsCase struct{ path, text, want string }

func checkContents(t *testing.T, cases []contentsCase) {
	t.Helper()
	for _, c := range cases {
		got := contents(fileOf(c.path, c.text))
		if got != c.want {
			t.Errorf("%s %q:\n got %q\nwant %q", c.path, c.text, got, c.want)
		}
	}
}

func TestStringsAndComments(t *testing.T) {
	checkContents(t, []contentsCase{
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
		{"a.c", "/* open", "#open"},
		{"a.unknown", "'a' # b", ""},
		{"a.json", `{"a": ["b", {"c" : 1}]} // d`, "a:|b|c:|#d"},
		{"a.yml", "a b: it's#c # d\n'e': [f, {g: h}]\ni:\n  - j: k\n      l\n    m: http://n", "a b:|it's#c|e:|f|g:|h|i:|j:|k\n      l|m:|http://n|#d"},
		{"a.yaml", "a: |- # b\n  c: d\n\n  # e\n# f\ng: &x !t h", "a:|c: d\n\n  # e|g:|h|#b|#f"},
		{"a.toml", "d.\"e\" = ['f', {g = \"\"\"h\"\"\"\"}] # i", `e:|f|h"|#i`},
		{"a.py", `f"\N{EM DASH}{a}" if"{b" else 1`, `\N{EM DASH}||{b`},
		{"a.c", "// a \\\nb\n/*/ c */ 'd'", "d|#a \\\nb|#/ c"},
		{"a.sh", "cat <<'A;' <<B\na\nA;\nb\nB\n'c'", "a\n|b\n|c"},
		{"a.rb", "a = ?/ + $/ + ?( + \"#{$$}\"\n__END__\nit's", "||\nit's"},
	})
}

func TestBareKeysAreStrings(t *testing.T) {
	w := lexed("a.toml", "[a.b-c]\nd.1 = [e, {f = g}]")
	var keys []string
	for i, token := range w.Tokens {
		if token.Kind == stringToken && token.Is(Key) {
			keys = append(keys, string(w.Text(i)))
		}
	}
	const want = "a b-c d 1 f"
	got := strings.Join(keys, " ")
	if got != want {
		t.Errorf("the keys are %q, want %q", got, want)
	}
}

func TestSlashDividesOrStartsAPattern(t *testing.T) {
	checkContents(t, []contentsCase{
		{"a.js", "if (f(a)) /* b */ /[/*]/.test(c)", "[/*]|#b"},
		{"a.js", "for await (a of b) /'/.test(a)", "'"},
		{"a.js", "if (a) {}\n/'/.test(a)", "'"},
		{"a.js", "if (a) !/'/.test(a); return !/b/", "'|b"},
		{"a.js", "f(a) / 2 + '/'", "/"},
		{"a.js", "a.if(b) / 2 + a.in / 2 + '/'", "/"},
		{"a.js", "a++ / 2 + `${b}` / 2 + '/'", "||/"},
		{"a.ts", "a! / 2 + '/'", "/"},
		{"a.rb", "a\n/b\n'#{c}/x", "b\n'|"},
		{"a.rb", "a.sub! /'/, b; c! / 2; d != e / 2", "'"},
		{"a.rb", "split /'/; a / b; c/d; def /(e) :/ end", "'"},
	})
}

func TestJSX(t *testing.T) {
	checkContents(t, []contentsCase{
		{"a.tsx", "f(<p>it's in a/* or http://b</p>) // c", "~it's in a/* or http://b|#c"},
		{"a.jsx", "x = <a b=\"c\\\" {...d} /* e */ f={'g'}>\n<i/>h{/* j */}{k && <>l</>}</a> + 'm'", `c\|g|~h|~l|m|#e|#j`},
		{"a.tsx", "return <List<Row, () => 1> a='b'>c</List>", "b|~c"},
		{"a.tsx", "x = <Hint>(it's)</Hint>", "~(it's)"},
		{"a.js", "x = a < b ? 'c' : d <e> 'f' << g", "c|f"},
		{"a.ts", "x = <T>y + 'a' // b", "a|#b"},
		{"a.tsx", "x = <T,>(a) => 'a'; y = <T extends U>(b) => 'b'", "a|b"},
		{"a.tsx", "type F = <T>(a: T) => 'a'; f<T>('b')", "a|b"},
	})
}

func TestLoneCarriageReturn(t *testing.T) {
	checkContents(t, []contentsCase{
		{"a.py", "# a\r'b'", "b|#a"},
		{"a.js", "// a\r'b'", "b|#a"},
		{"a.java", "// a\r'b'", "b|#a"},
		{"a.c", "// a\r'b'", "b|#a"},
		{"a.sql", "-- a\r'b'", "b|#a"},
		{"a.yaml", "# a\rb: c\rd: e", "b:|c|d:|e|#a"},
		{"a.go", "// a\r'b'", "#a\r'b'"},
		{"a.sh", "# a\r'b'", "#a\r'b'"},
	})
}

func TestUnsure(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.py", "x = ('a') # it's\r\n", ""},
		{"a.md", "it's (", ""},
		{"a.sh", "case a in b) ;; esac", ""},
		{"a.unknown", "", "its language is not known"},
		{"a.py", "\nx = 'a\ny = 'b", "line 2 opens a string that is not closed"},
		{"a.c", "/* a", "line 1 opens a comment that is not closed"},
		{"a.go", "f(\n", "line 1 opens a bracket that is not closed"},
		{"a.go", "f(\n]", "line 2 has a closing bracket that does not match"},
		{"a.js", "`${a", "line 1 opens an interpolation that is not closed"},
		{"a.js", "x = /a", "line 1 opens a regular expression that is not closed"},
		{"a.jsx", "x = <p>a", "line 1 opens a JSX element that is not closed"},
		{"a.jsx", "x = <p>a => b</p>", "line 1 has a > or a } in JSX text"},
		{"a.js", "// a\u2028b()", "line 1 has a Unicode line separator in a comment"},
		{"a.sh", "cat <<E\na", "line 1 opens a heredoc that is not closed"},
		{"a.js", strings.Repeat("`${", maxDepth+1), "line 1 nests too deeply"},
		{"a.go", "// a\rb", "line 1 has a lone carriage return, which not every tool takes for a line end"},
	} {
		got := Unsure(fileOf(c.path, c.text))
		if got != c.want {
			t.Errorf("%s %q:\n got %q\nwant %q", c.path, c.text, got, c.want)
		}
	}
}

func TestAt(t *testing.T) {
	for _, c := range []struct {
		path, text string // the offset is that of the X
		class      Class
		want       string
	}{
		{"a.js", "a $bXc.d", InCode, "$bXc"},
		{"a.js", "`a${bX}`", InCode, "bX"},
		{"a.py", "a rb'X' c", InString, "rb'X'"},
		{"a.py", "a # X\r\n", InComment, "# X"},
		{"a.jsx", "<p>a X</p>", InMarkup, "a X"},
		{"a.md", "a `X`", InCode, "`X`"},
		{"a.md", "a <!-- X -->", InComment, "<!-- X -->"},
		{"a.txt", "a X", InMarkup, "a X"},
		{"a.unknown", "a X", InUnknown, "a X"},
	} {
		found := At(fileOf(c.path, c.text), strings.Index(c.text, "X"))
		got := c.text[found.Start:found.End]
		if found.Class != c.class || got != c.want {
			t.Errorf("%s %q: got %q of class %d, want %q of class %d", c.path, c.text, got, found.Class, c.want, c.class)
		}
	}
}

func TestScanStopsNearTheOffset(t *testing.T) {
	file := fileOf("a.js", strings.Repeat("f('a'); // b\n", 100_000))
	const offset = 1000
	At(file, offset)
	scanned := scannerOf(file).at
	if scanned > offset+2*maxRun || len(parseOf(file).windows) > 0 {
		t.Errorf("At scanned %d bytes and built %d windows", scanned, len(parseOf(file).windows))
	}
	windowAt(file, offset)
	scanned = scannerOf(file).at
	if scanned > 2*smallestWindow {
		t.Errorf("windowAt scanned %d bytes", scanned)
	}
}

func TestTooManyLexemesRefuseTheFile(t *testing.T) {
	const text = `x = f"{g('a'):{b}}" # c`
	lexemes := scannedTo(fileOf("a.py", text), len(text)).lexemes.count()
	for most := range lexemes + 1 {
		file := fileOf("a.py", text)
		scannerOf(file).most = most
		last := At(file, len(text)-1)
		refused := file.Refusal != nil
		if refused != (most < lexemes) || refused != (last.Class == InUnknown) {
			t.Errorf("within %d lexemes: the refusal is %v, and the end is of class %d", most, file.Refusal, last.Class)
		}
	}
}
