package glob

import (
	"io/fs"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzShortcuts tests that no shortcut changes what a pattern matches.
func FuzzShortcuts(f *testing.F) {
	f.Add("src/**/*.{c,h}", "src/a/b.H")
	f.Add("!a/[!b]?/gen/**", "a/cd/gen/e")
	f.Add("./**.tar.gz", "a/.tar.GZ")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		const longest = 40 // doublestar takes exponential time on many braces
		if len(pattern) > longest || len(path) > longest || !utf8.ValidString(pattern) {
			t.Skip()
		}
		list, err := MustList("*").Add(pattern)
		if err != nil || !fs.ValidPath(path) || path == "." {
			t.Skip()
		}
		folder := path[:strings.LastIndexByte(path, '/')+1]
		matches := list.Match(path)
		if list.In(folder).Match(path) != matches || (folder != "" && list.Covers(folder) && !matches) {
			t.Fatalf("%q: the answer for %q is not that for its folder", pattern, path)
		}
		for _, quick := range list {
			slow := quick
			slow.simple = nil
			slow.prefix = ""
			slow.infix = ""
			if quick.Match(path) != slow.Match(path) {
				t.Fatalf("%q: the shortcut for %q gives %v", pattern, path, quick.Match(path))
			}
		}
	})
}
