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
		{"a.md", "the pay\rgate", true},
		{"a.md", "the pay\r\rgate", false},
		{"a.py", "x = pay\rgate = 1", false},
		{"a.html", "<p>the pay\n  gate</p>", true},
		{"a.html", "<li>pay</li>\n<li>gate</li>", false},
		{"a.jsx", "x = <p>the pay\n  gate</p>", true},
		{"a.adoc", "the pay\ngate", true},
		{"a.adoc", "// the pay\n// gate", true},
		{"a.adoc", "* pay\n* gate", false},
		{"a.tex", "the pay~gate", true},
		{"a.org", "It goes through the pay\ngate, and ships.", true},
		{"a.hs", "total = sum of all pay\ngate x = 1", false},
		{"a.nim", "if a and b or pay\ngate(x)", false},
		{"words.list", "pay\ngate", false},
		{"requirements.txt", "pay\ngate", false},
	} {
		got := len(Find(fileOf(c.path, c.text), set)) > 0
		if got != c.joined {
			t.Errorf("%s %q: joined is %v", c.path, c.text, got)
		}
	}
}
