package syntax

import (
	"testing"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

func TestModuleUseAtRulesOutNoModule(t *testing.T) {
	for path, text := range map[string]string{
		"a.py": "import a.b as c, d\nfrom .e import (f, # why\n  g as h,\n)\nif x: import i; from j import \\\n k\ny = z(w)",
		"a.go": "// Package a.\npackage /* the */ a\nvar b = c.d",
		"a.rs": "mod a;\nfn f() { b::c(d) }",
		"a.kt": "package a.b\nimport c.d.E\nval f = g",
	} {
		file := &rules.File{Path: path, Text: []byte(text)}
		modules := 0
		for start, end := range lexicon.Names(file.Text) {
			want := NodeAt(file, start).moduleUse()
			if want != NoModule {
				modules++
			}
			if ModuleUseAt(file, start) != want && !Detect(file).Reserves(text[start:end]) {
				t.Errorf("%s: the use of %s is not %d", path, text[start:end], want)
			}
		}
		if modules == 0 {
			t.Errorf("%s has no module", path)
		}
	}
}
