package suppress

import (
	"fmt"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

// parsed shows each directive as line:rules:reason; @ in the text stands for the cue.
func parsed(path, text string) string {
	var found []string
	for _, d := range Parse(&rules.File{Path: path, Text: []byte(strings.ReplaceAll(text, "@", Cue))}) {
		line := fmt.Sprint(d.Covers[0].First)
		if d.WholeFile {
			line = "file"
		}
		found = append(found, line+":"+strings.Join(d.Rules, "+")+":"+d.Reason)
	}
	return strings.Join(found, " | ")
}

func TestDirectives(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.py", "x = 1  # @ a/b kept for v1\r\n", "1:a/b:kept for v1"},
		{"a.py", "#@ a/b,c/d, e/* -- why\nx", "2:a/b+c/d+e/*:why"},
		{"a.py", "x # @: a/b, kept, sadly", "1:a/b:kept, sadly"},
		{"a.py", "x # noqa: E1 # @ a/b why", "1:a/b:why"},
		{"a.py", "# x = 1  # @ a/b why", "1:a/b:why"},
		{"a.py", "# @ a/b one\n# @ c/d two\nx", "3:a/b:one | 3:c/d:two"},
		{"a.py", "x # @-next-line a/b why", "1::"},
		{"a.js", "}) // @ a/b why\nx", "1:a/b:why"},
		{"a.jsx", "<p>\n{/* @ a/b why */}\n</p>", "3:a/b:why"},
		{"a.c", "/* @ a/b */ x;", "1:a/b:"},
		{"a.c", "/* @-file a/* why */", "file:a/*:why"},
		{"a.c", "/*\n * @ a/b why\n */\nx;", "4:a/b:why"},
		{"a.c", "/* é */ /* @ a/b why */\nx;", "1:a/b:why"},
		{"a.py", "x # @ a/b why\ry", "1:a/b:why"},
		{"a.js", "f({ // @ a/b why\n})", "1:a/b:why"},
		{"a.md", "<!-- @ a/b -->\nx", "2:a/b:"},
		{"a.md", "text <!-- @ a/b 理由 -->", "1:a/b:理由"},
		{"a.md", "---\ntitle: x # @ a/b why\n---\n", "2:a/b:why"},
		{"a.rst", ".. @ a/b why\nx", "2:a/b:why"},
		{"a.txt", "x  # @ a/b why", "1:a/b:why"},
		{"a.html", "{# @ a/b #}\nx", "2:a/b:"},
		{"a.bat", "REM @ a/b why\nx", "2:a/b:why"},
	} {
		got := parsed(c.path, c.text)
		if got != c.want {
			t.Errorf("%s %q:\n got %q\nwant %q", c.path, c.text, got, c.want)
		}
	}
}

func TestMentionsAreNoDirectives(t *testing.T) {
	for _, c := range [][2]string{
		{"a.py", `x = "# @ a/b why"`},
		{"a.py", "'''\n# @ a/b why\n'''"},
		{"a.py", "# Write @ a/b and a reason."},
		{"a.py", "x # see `# @ a/b why`"},
		{"a.py", "x # needs no @ here"},
		{"a.py", "# @d"},
		{"a.jsx", "x = <p>// @ a/b why</p>"},
		{"a.yaml", "run: |\n  # @ a/b why\n"},
		{"a.md", "Use @ a/b why, or `<!-- @ a/b why -->`."},
		{"a.md", "# @ a/b\n\n    <!-- @ a/b why -->"},
		{"a.md", "<!-- explain @ here -->"},
		{"a.rst", "So::\n\n  .. @ a/b why"},
		{"a.txt", "One way: @ with a reason"},
		{"a.html", "Use @ or `@` with a reason"},
	} {
		got := parsed(c[0], c[1])
		if got != "" {
			t.Errorf("%s %q gives %q", c[0], c[1], got)
		}
	}
}

func TestDirectiveAmongLoneCarriageReturnsRefusesTheFile(t *testing.T) {
	for text, want := range map[string]bool{
		"x\ry # @ a/b why\rz":        true,
		"x\r# @-file a/b why\rz":     false,
		"x\ry\nz # @ a/b why\r\r\nz": false,
	} {
		file := &rules.File{Path: "a.py", Text: []byte(strings.ReplaceAll(text, "@", Cue))}
		Parse(file)
		if (file.Refusal != nil) != want {
			t.Errorf("%q: the refusal is %v", text, file.Refusal)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("x # @ a/b, c/d why\n/* @-file a/* */\n<!-- @ -->")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ReplaceAll(text, "@", Cue)
		for _, path := range []string{"a.py", "a.js", "a.md", "a.rst", "a.txt", "a"} {
			previous := 0
			for _, d := range Parse(&rules.File{Path: path, Text: []byte(text)}) {
				own := text[d.Start:d.End]
				if d.Start < previous || !strings.HasPrefix(own, Cue) || strings.Contains(own, "\n") {
					t.Fatalf("%s: the directive %+v has the text %q", path, d, own)
				}
				previous = d.End
			}
		}
	})
}
