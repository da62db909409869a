package starter

import (
	"strings"
	"testing"
)

// FuzzWithTerm holds that a term is either refused or added, and that no text is lost to it.
func FuzzWithTerm(f *testing.F) {
	f.Add("")
	f.Add("packs: []\rexclude: [a]\rrules: []\r")
	f.Add("# Ours.\r\nrules:\r\n- id: words\r\n  terms: [gate]\r\n\r\npacks: []")
	f.Add("rules: [{id: retired, terms: []}] # none yet\n")
	f.Add("rules:\n  - id: retired\n    terms:\n      - old: a\n        new: b\n    help: |\n      # Why.\n")
	f.Fuzz(func(t *testing.T, before string) {
		term := savedTerm{Old: "day pass", New: "visit ticket", Except: []string{"Old*"}}
		after, err := withTerm(before, term)
		if err != nil {
			return
		}
		if again, err := withTerm(after, term); err != nil || again != after {
			t.Errorf("a second time gives %q and %v, after %q", again, err, after)
		}
		rest := after
		for _, kept := range []byte(before) {
			at := strings.IndexByte(rest, kept)
			if at < 0 {
				t.Fatalf("%q has lost some of %q", after, before)
			}
			rest = rest[at+1:]
		}
	})
}
