package syntax

import (
	"testing"

	"github.com/driftvet/driftvet/internal/phrase"
)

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
		got := len(Find(fileOf(c.path, c.text), set)) > 0
		if got != c.joined {
			t.Errorf("%s %q: joined is %v", c.path, c.text, got)
		}
	}
}
