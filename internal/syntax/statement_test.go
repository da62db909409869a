package syntax

import (
	"strings"
	"testing"
)

// outline shows functions by name, statements of control by keyword, and any other as a dot.
func outline(s *window, list []*Statement) string {
	var parts []string
	for _, st := range list {
		part := st.Keyword
		if st.IsFunction {
			part = "fn:" + string(s.Text(st.name))
		} else if part == "" {
			part = "."
		}
		if st.closures != nil {
			part += "<" + outline(s, st.closures) + ">"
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
		{"a.c", "#define A(b) c\nconst char *f(void) { return d; }\nint e;", ". fn:f(return) ."},
		{"a.rs", "a! { b }\nconst fn f() { match c() { _ => { d } } if e {} }", ". fn:f(.<fn:(.)> if)"},
		{"a.rb", "def f(a)\n  b\nend\n", "fn:f(.) ."},
	} {
		s := lexed(c.path, c.text)
		got := outline(s, s.outline().Body)
		if got != c.want {
			t.Errorf("%s %q:\n got %s\nwant %s", c.path, c.text, got, c.want)
		}
	}
}
