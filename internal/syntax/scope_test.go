package syntax_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

func TestClash(t *testing.T) {
	type sample struct{ path, text string }
	clashing := []sample{
		{"a.py", "gate = 1\ndoor = 2"},
		{"a.py", "def f(gate):\n    return door"},
		{"a.py", "gate = 1\ndef f():\n    door = 2\n    return gate"},
		{"a.py", "def f(door):\n    def g():\n        gate = 1\n        return door"},
		{"a.py", "def f():\n    global gate\n    gate = 1\ndef g():\n    global door\n    door = 2"},
		{"a.py", "from m import door\ndef f():\n    return gate"},
		{"a.py", "import door.frame\ngate = 1"},
		{"a.py", "from m import gate as a, door as b"},
		{"a.py", "f(gate=1, door=2)"},
		{"a.py", "x.gate = 1\nx.door = 2"},
		{"a.py", "class A:\n    gate = 1\n    def f(self):\n        self.door = 2"},
		{"a.py", "class A:\n    def gate(self): pass\nclass B(A):\n    def door(self): pass"},
		{"a.py", "def f(gate):\n    return [door for door in gate]"},
		{"a.py", "def f(gate):\n    return f'{door}'"},
		{"a.js", "const x = {gate, door: 1}"},
		{"a.js", "const x = {gate: 1}\nx.door = 2"},
		{"a.js", "function f(gate) { return xs.map(door => door + gate) }"},
		{"a.js", "let door\nfunction f() { gate = 1 }"},
		{"a.js", "function f(gate) { return [...door] }"},
		{"a.js", "function f(gate) { return c ? door : 1 }"},
		{"a.js", "function f(gate) { switch (c) { case door: break } }"},
		{"a.js", "function f({a: gate}) { return door }"},
		{"a.tsx", "const x = <A gate={1} door={2} />"},
		{"a.ts", "interface A { gate: string; door?: number }"},
		{"a.ts", "class A { gate = 1\n door() {} }"},
		{"a.go", "package p\nfunc f() { gate := 1; door(gate) }"},
		{"a.go", "package p\ntype T struct {\n\tgate int\n\tdoor int\n}"},
		{"a.go", "package p\nfunc f(gate int) { m := map[int]int{door: gate} }"},
		{"A.java", "class A { int door; int f(int gate) { return door + gate; } }"},
		{"a.c", "struct s { int gate; int door; };"},
		{"a.c", "int door;\nvoid f(void) { int *gate; gate = &door; }"},
		{"a.rs", "use m::door;\nfn f() { let gate = 1; door(gate); }"},
		{"a.rs", "struct A { gate: u8, door: u8 }"},
		{"a.rs", "impl A { fn gate() {} }\nimpl A { fn door() {} }"},
		{"a.rb", "def f(gate)\nend\ndef g(door)\nend"},
	}
	apart := []sample{
		{"a.py", "def f(x):\n    gate = x.door\n    return g(door=gate)"},
		{"a.py", "def f(gate):\n    return gate\ndef g(door):\n    return door"},
		{"a.py", "def door(): pass\ndef f():\n    for gate in xs:\n        print(gate)"},
		{"a.py", "def f():\n    from m.door import a\n    gate = a"},
		{"a.py", "gate = 1\nclass A:\n    def door(self): pass"},
		{"a.py", "class A:\n    gate = 1\nclass B:\n    door = 2"},
		{"a.js", "function f(gate) { return {door: gate} }"},
		{"a.js", "const f = (gate) => { return gate }\nconst g = (door) => { return door }"},
		{"a.tsx", "function f(gate: string) { return <A door={gate} /> }"},
		{"a.ts", "interface A { door: string }\nconst gate = 1"},
		{"a.go", "package p\ntype T struct {\n\tdoor int\n}\nfunc f(gate int) T { return T{door: gate} }"},
		{"a.go", "package p\nfunc f() { gate := 1 }\nfunc g() { var door int }"},
		{"A.java", "class A { int door; void f(int gate) { this.door = gate; } }"},
		{"a.c", "void f(struct door *gate) { gate->door = 1; }"},
		{"a.c", "void f(void) { int gate; }\nvoid g(void) { int door = 1; }"},
		{"a.rs", "use m::door::A;\nfn f() { let gate = A; }"},
	}
	for want, samples := range map[bool][]sample{true: clashing, false: apart} {
		for _, s := range samples {
			for _, names := range [][2]string{{"gate", "door"}, {"door", "gate"}} {
				file := &rules.File{Path: s.path, Text: []byte(s.text)}
				clash, got := syntax.ClashAt(file, strings.Index(s.text, names[0]), names[0], names[1])
				offset := clash.Offset
				if got != want || (got && !strings.HasPrefix(s.text[offset:], names[1])) {
					t.Errorf("%s %q, %s to %s: got %v at %d", s.path, s.text, names[0], names[1], got, offset)
				}
			}
		}
	}
}

func TestHyphenatedNameIsFoundAfterManyOthers(t *testing.T) {
	file := &rules.File{Path: "a.css", Text: []byte("/* pay-gate */ .pay-gate, .door {}")}
	for i := range 100 {
		syntax.FirstIdentifier(file, "name"+strconv.Itoa(i))
	}
	for name, want := range map[string]int{"pay-gate": 16, "door": 27} {
		if got, ok := syntax.FirstIdentifier(file, name); !ok || got != want {
			t.Errorf("%s is at %d (%v), want %d", name, got, ok, want)
		}
	}
}

func TestNumberThatIsNoOperandIsNoLocal(t *testing.T) {
	if syntax.IsLocalAt(&rules.File{Path: "a.js", Text: []byte("<0=00")}, "0", 1) {
		t.Error("the number is taken for a local")
	}
}

func TestStandardMembers(t *testing.T) {
	const head = "// import \"os\"\npackage a\nimport (\n\t\"math/rand/v2\"\n\tweb \"net/http\"\n\t\"a.org/io\"\n)\n"
	for owner, want := range map[string]bool{"rand": true, "web": true, "http": false, "io": false, "os": false} {
		text := head + "var s, t = \"io\", " + owner + ".Gate"
		file := &rules.File{Path: "a.go", Text: []byte(text)}
		if got := syntax.IsStandardMember(file, strings.Index(text, "Gate")); got != want {
			t.Errorf("%s.Gate: got %v", owner, got)
		}
	}
}

func TestClashOfOneLocal(t *testing.T) {
	for _, test := range []struct {
		path, text string
		isLocal    bool
	}{
		{"a.py", "def f(x):\n    gate = x.gate\n    door = gate", true},
		{"a.py", "def f(gate):\n    door = gate", false},
		{"a.py", "def f(door):\n    gate = 1\n    return '{gate}'.format(**locals())", false},
		{"a.go", "package p\nfunc f(gate, door int) int { return gate }", true},
		{"a.go", "package p\nfunc f(door int) { for gate := range door { g(gate) } }", true},
		{"a.go", "package p\nfunc f(door int) { gate := gate.New() }", false},
		{"a.go", "package p\nfunc f(door int) {\n\tif a {\n\t\tgate := 1\n\t}\n\tg(gate)\n}", false},
		{"a.js", "function f(door) { const gate = 1; return {gate} }", false},
		{"a.rs", `fn f(door: u8) { let gate = 1; print!("{gate}"); }`, false},
	} {
		file := &rules.File{Path: test.path, Text: []byte(test.text)}
		clash, ok := syntax.ClashAt(file, strings.Index(test.text, "gate"), "gate", "door")
		if !ok || clash.IsLocal != test.isLocal {
			t.Errorf("%s %q: got %+v, %v", test.path, test.text, clash, ok)
		}
		member := strings.Index(test.text, ".gate")
		if _, ok := syntax.ClashAt(file, member+1, "gate", "door"); ok && member >= 0 {
			t.Errorf("%s %q: the member clashes too", test.path, test.text)
		}
	}
}

func TestKnownOutside(t *testing.T) {
	for _, test := range []struct{ path, text, want string }{
		{"a.js", "process.env.GATE", "environment"},
		{"a.js", "const {GATE, B} = process.env", "environment"},
		{"a.js", "options.GATE", ""},
		{"a.rs", `let a = env::var("GATE");`, "environment"},
		{"a.sh", `echo "$GATE"`, "environment"},
		{"a.sh", "GATE=1\necho $GATE", ""},
		{"a.sh", "export GATE=1", "environment"},
		{"Dockerfile", "ENV GATE=1", "environment"},
		{"a.yml", "a: ${{ secrets.GATE }}", "environment"},
		{".env", "GATE=1", "saved"},
		{"a.ini", "a = GATE", ""},
		{"a.csv", "a,GATE\n1,2", "saved"},
		{"a.sql", "CREATE TABLE t (GATE int);", "database"},
		{"a.py", `run("SELECT GATE FROM t")`, "database"},
		{"a.py", "class A(BaseModel):\n    GATE: int", "field"},
		{"a.py", "class A(BaseModel):\n    a: GATE", ""},
		{"a.py", "class A(BaseModel):\n    def GATE(self): pass", ""},
		{"a.py", "class A(BaseModel): pass\nclass B:\n    GATE: int", ""},
		{"a.py", "@dataclass_json\n@dataclass\nclass A:\n    GATE: int", "field"},
		{"a.py", "class A(Base):\n    GATE = Column(Integer)", "field"},
		{"a.rs", "#[derive(Serialize)]\npub enum A { B, GATE(u8) }", "field"},
		{"a.rs", "#[derive(Serialize)]\nstruct A { #[serde(rename = \"b\")] GATE: u8 }", ""},
		{"a.rs", "#[derive(Serialize)]\nstruct A { a: Vec<GATE> }", ""},
		{"a.rs", "#[derive(Serialize)]\nstruct A {}\nstruct B { GATE: u8 }", ""},
		{"a.rs", "impl Serialize for A { fn GATE() {} }", ""},
		{"A.java", "@Entity\nclass A { private int GATE; }", "field"},
		{"a.go", "package p\ntype A struct {\n\tGATE int `json:\",omitempty\"`\n}", "field"},
		{"a.go", "package p\ntype A struct {\n\tGATE int `json:\"b\"`\n}", ""},
		{"a.go", "package p\ntype A struct {\n\tGATE int\n\tB int `json:\"b\"`\n}", "field"},
		{"a.go", "package p\ntype A struct {\n\tGATE int\n}\nvar _, _ = json.Marshal(A{})", "field"},
		{"a.go", "package p\ntype A struct{ GATE int }\nvar _, _ = json.Marshal(A{})", "field"},
		{"a.go", "package p\ntype A struct {\n\tGATE int\n}", ""},
	} {
		start := strings.Index(test.text, "GATE")
		got := syntax.KnownOutside(&rules.File{Path: test.path, Text: []byte(test.text)}, start, start+len("GATE"))
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%s %q: got %q, want %q", test.path, test.text, got, test.want)
		}
	}
}
