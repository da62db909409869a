package davincicheck_test

import (
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/davincicheck"
	"github.com/driftvet/driftvet/internal/davincipath"
)

// registered returns the designs that a registry names, in a project whose only file is ui/root.pen.
func registered(text string) []string {
	exists := func(path string) bool { return path == "ui/root.pen" }
	return davincicheck.ReadRegistry([]byte(text), exists).Registered
}

func TestRegistryNames(t *testing.T) {
	for text, want := range map[string]string{
		"Open designs/a.pen, then (b.pen) or 'c.pen'.":                 "a.pen|b.pen|c.pen",
		"**designs/a.pen** *b.pen* _c.pen_ <d.pen> [e.pen]":            "a.pen|b.pen|c.pen|d.pen|e.pen",
		"a.pen,b.pen;c.PEN a.pen":                                      "a.pen|b.pen|c.PEN",
		`.\.da-vinci\designs\_a.pen my\_b.pen`:                         "_a.pen|my_b.pen",
		"Path:designs/a(1).pen":                                        "a(1).pen",
		"**Path:**a.pen | <code>b.pen</code>":                          "a.pen|b.pen",
		"设计稿是.da-vinci/designs/首页.pen，备用：Экран.pen。":                   "首页.pen|Экран.pen",
		"`` my app.pen `` `open designs/b.pen`":                        "my app.pen|b.pen",
		"`b.pen (main)`":                                               "b.pen",
		"[x.pen](designs/my%20a.pen#home) [`y.pen`](designs/my b.pen)": "my a.pen|my b.pen",
		"[a](/.da-vinci/designs/a.pen) <a href='designs/b.pen'>b</a>":  "a.pen|b.pen",
		"| Main | designs/a.pen |\n|-|-|":                              "a.pen",
		"```\n└── a.pen\n```":                                          "a.pen",
		"[main][m]\n# Historical\n[m]: designs/a.pen":                  "a.pen",
		"## SECONDARY\na.pen\n### Old\nb.pen\n## Now\nc.pen":           "c.pen",
		"./ui/root.pen [r](../ui/root.pen)":                            "ui/root.pen",
		"/Users/dev/a.pen `C:\\b.pen` ../../c.pen":                     "/Users/dev/a.pen|C:/b.pen|../../c.pen",
	} {
		got := strings.ReplaceAll(strings.Join(registered(text), "|"), davincipath.Designs, "")
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRegistryPassesOverWhatIsNoLocalDesign(t *testing.T) {
	for _, text := range []string{
		"A .pen or `.lib.pen` file: *.pen, designs/*.pen, **/*.pen, *-old.pen",
		"<name>.pen, designs/<my name>.pen, {id}.pen, [name].pen, .../a.pen",
		"https://x.org/a.pen <https://x.org/b.pen> [c](//x.org/c.pen)",
		"(pencil:kit.pen) lib=pencil:kit.pen",
		"a.pen.bak a.pencil a.pen/b a.pen-old <!-- a.pen --> [a.pen](https://x.org)",
	} {
		got := registered(text)
		if len(got) > 0 {
			t.Errorf("%q registers %q", text, got)
		}
	}
}

func FuzzRegistry(f *testing.F) {
	f.Add("# Secondary\n- `a b.pen` [c](<d e.pen>) **f.pen** [g]\n\n[g]: h.pen")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range registered(text) {
			if !davincipath.NamesPen(name) {
				t.Errorf("%q registers %q", text, name)
			}
		}
	})
}
