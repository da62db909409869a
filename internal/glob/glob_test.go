package glob

import (
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

func TestList(t *testing.T) {
	for _, c := range []struct {
		patterns, path string
		want           bool
	}{
		{"**/*.png", "a/B.PNG", true},
		{"**/*.{PNG,svg}", "a/b.png", true},
		{"docs/*.md", "Docs/a.md", false},
		{"README.md", "readme.md", false},
		{"./docs/", "docs/a/b.md", true},
		{"/docs", "docs/a/b.md", true},
		{"web/**/*[!a-z.-]*", "web/menu/side-bar.js", false},
		{"web/**/*[!-a-z.]*", "web/menu/Top.js", true},
		{"a[^x]b", "a/b", false},
		{"{src,lib}", "lib/a/b.go", true},
		{"{src/,lib/}", "src/b.go", true},
		{"src/**.go", "src/a/b.go", true},
		{"{**/a,b/**}", "b/c/d", true},
		{".//docs/./a", "docs/a", true},
		{".", "a/b", true},
		{"café/*.md", "cafe\u0301/a.md", true},
		{"cafe\u0301", "café/a.md", true},
		{`a\,b`, "a,b", true},
		{"docs/*", "docs/a/b.md", false},
		{"**/vendor/**", "a/vendor", false},
		{"a/** !a/b/**", "a/b/c", false},
		{"a/** !a/b/** **/c", "a/b/c", true},
	} {
		got := MustList(strings.Fields(c.patterns)...).Match(c.path)
		if got != c.want {
			t.Errorf("%s on %s: got %v", c.patterns, c.path, got)
		}
	}
}

func TestBadPatternsAreRefused(t *testing.T) {
	for _, pattern := range []string{
		"", "a/[b", "{a,b", `docs\old\**`, `a\`, `\[a\]\b`, "“docs/**”", "*.go,*.md", "docs, src", "*.go *.md",
		"../a", "C:/a", "^src/", "(a|b)/*", "src**", "[[:upper:]]*",
	} {
		if _, err := Compile(pattern); err == nil {
			t.Errorf("%q was accepted", pattern)
		}
	}
}

// pathsOf generates paths of one to three of the segments.
func pathsOf(segments ...string) *rapid.Generator[string] {
	chosen := rapid.SliceOfN(rapid.SampledFrom(segments), 1, 3)
	return rapid.Map(chosen, func(s []string) string { return strings.Join(s, "/") })
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	patterns := pathsOf("a", "b", "*", "**", "**", "*.c", "{a,b/a}", "a?", "[ab]")
	paths := pathsOf("a", "b", "ab", "a.c")
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			var list List
			path := paths.Draw(t, "path")
			for _, pattern := range rapid.SliceOfN(patterns, 1, 3).Draw(t, "patterns") {
				g, _ := Compile(pattern)
				want := doublestar.MatchUnvalidated(pattern, path)
				if !g.isForWholeFolders() && g.Match(path) != want {
					t.Fatalf("%s on %s differs from doublestar", pattern, path)
				}
				list, _ = list.Add(rapid.SampledFrom([]string{"", "!"}).Draw(t, "negation") + pattern)
			}
			folder := path[:strings.LastIndexByte(path, '/')+1]
			if list.In(folder).Match(path) != list.Match(path) {
				t.Fatalf("narrowing to %q changes the answer for %s", folder, path)
			}
			top, _, inFolder := strings.Cut(path, "/")
			if inFolder && list.Covers(top+"/") && !list.Match(path) {
				t.Fatalf("%s is covered, but %s does not match", top, path)
			}
		}
	})
}
