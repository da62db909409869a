package syntax

import (
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestDeclaration(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       bool
	}{
		{path: "a.py", text: "class A:\n    def the_name(self): pass\n", want: true},
		{path: "a.py", text: "the_name: int = 1\n", want: true},
		{path: "a.py", text: "class A:\n    the_name = 1\n"},
		{path: "a.py", text: "def f(the_name):\n    def the_name(): pass\n"},
		{path: "a.py", text: "from a import the_name\n"},
		{path: "a.go", text: "func (a *A) the_name() {}\n", want: true},
		{path: "a.go", text: "const (\n\ta = iota\n\tthe_name\n)\n", want: true},
		{path: "a.go", text: "type A interface {\n\tthe_name()\n}\n", want: true},
		{path: "a.go", text: "type A struct {\n\tthe_name int\n}\n"},
		{path: "a.go", text: "func f() {\n\tvar the_name int\n}\n"},
		{path: "a.ts", text: "export const the_name = () => 1\n", want: true},
		{path: "a.ts", text: "class A {\n  the_name() {}\n}\n", want: true},
		{path: "a.ts", text: "const a = {\n  the_name() {}\n}\n"},
		{path: "a.ts", text: "import type the_name from 'a'\n"},
		{path: "a.js", text: "const the_name = require('a')\n"},
		{path: "a.rs", text: "impl A {\n    pub fn the_name(&self) {}\n}\n", want: true},
		{path: "A.java", text: "class A {\n  int the_name() { return 1; }\n}\n", want: true},
		{path: "A.java", text: "class A {\n  @Override\n  int the_name() { return 1; }\n}\n"},
		{path: "a.c", text: "static int the_name(void) { return 1; }\n", want: true},
		{path: "a.c", text: "struct the_name *a;\n"},
		{path: "a.sh", text: "the_name() {\n  :\n}\n", want: true},
		{path: "a.sh", text: "the_name=1\n"},
	} {
		_, got := Declaration(&rules.File{Path: test.path, Text: []byte(test.text)}, "the_name")
		if got != test.want {
			t.Errorf("%s: %q: got %t, want %t", test.path, test.text, got, test.want)
		}
	}
}
