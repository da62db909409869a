package refs

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/proptest"
	"github.com/driftvet/driftvet/rules"
)

func TestMain(m *testing.M) { proptest.Main(m) }

var sample = map[string]string{
	"go.mod":                  "module github.com/acme/gate\n",
	"fare/fare.go":            "",
	"src/app/__init__.py":     "",
	"src/app/redis.py":        "",
	"requirements.txt":        "redis==5\n",
	"web/card/index.tsx":      "",
	"rs/Cargo.toml":           "[package]\nname = \"gate-core\"\n[dependencies]\nserde = \"1\"\n",
	"rs/src/lib.rs":           "",
	"rs/src/fee.rs":           "",
	"java/com/acme/Fare.java": "",
	"docs/set up.md":          "",
	"vendor/lib/a.h":          "",
}

func sampleIndex() *Index {
	return NewIndex(slices.Sorted(maps.Keys(sample)), func(path string) *rules.File {
		return &rules.File{Path: path, Text: []byte(sample[path])}
	})
}

func TestWhereAReferenceLeads(t *testing.T) {
	tests := []struct {
		from, text string
		leads      Lead
		path       string
	}{
		{"a.go", `import "github.com/acme/gate/fare"`, Tree, "fare"},
		{"a.go", `import "github.com/other/fare"`, Outside, ""},
		{"src/app/a.py", "from .redis import x", Tree, "src/app/redis.py"},
		{"src/app/redis.py", "import redis", Outside, ""},
		{"tests/a.py", "import app.redis", Likely, "src/app/redis.py"},
		{"web/a.ts", `import x from "./card?raw"`, Tree, "web/card"},
		{"web/a.vue", "<script>\nimport x from '@/card'\n</script>", Likely, "web/card"},
		{"web/a.ts", `import x from "card"`, Outside, ""},
		{"rs/src/lib.rs", "use crate::fee::Fee;", Tree, "rs/src/fee.rs"},
		{"rs/tests/a.rs", "use gate_core::{fee::Fee};", Tree, "rs/src/fee.rs"},
		{"rs/src/lib.rs", "use serde::Serialize;", Outside, ""},
		{"A.java", "import static com.acme.Fare.of;", Likely, "java/com/acme/Fare.java"},
		{"A.java", "import com.other.Fare;", Outside, ""},
		{"a.c", `#include "vendor/lib/a.h"`, Outside, ""},
		{"a.md", "[a](docs/set%20up#top)", Tree, "docs/set up.md"},
		{"a.md", "[a](https://github.com/acme/gate/blob/main/fare/fare.go)", Tree, "fare/fare.go"},
		{"a.md", "[a](https://github.com/acme/fork/blob/main/fare/fare.go)", Outside, ""},
		{"a.md", "[a](gone.md)", Nowhere, ""},
		{"a.adoc", "include::fare/fare.go[]", Tree, "fare/fare.go"},
		{"a.html", `<a href="fare/">`, Tree, "fare"},
	}
	for _, test := range tests {
		file := &rules.File{Path: test.from, Text: []byte(test.text)}
		found := In(file)
		if len(found) != 1 {
			t.Errorf("%s has %d references, want 1", test.text, len(found))
			continue
		}
		got := sampleIndex().Resolve(file, found[0])
		if got.Leads != test.leads || got.Path != test.path {
			t.Errorf("%s: lead %d to %q, want %d to %q", test.text, got.Leads, got.Path, test.leads, test.path)
		}
	}
}

func TestAnchorsAreThoseOfGitHub(t *testing.T) {
	text := "# First *steps*!\n## First steps\n## A & `b_c`\n<a id=\"own\"></a>\n\n`<a id=\"quoted\">`\n"
	var got []string
	for _, anchor := range Anchors(&rules.File{Path: "a.md", Text: []byte(text)}) {
		got = append(got, anchor.ID)
	}
	if want := []string{"first-steps", "first-steps-1", "a--b_c", "own"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextGivesReferencesWithinIt(t *testing.T) {
	pieces := strings.Split("import |from |use |mod |package |#include |require |.. toctree::\n|[a](|url(|"+
		"https://|fare|@|.|..|/|::|\\|\"|'|<|>|(|)|{|}|*|#|?|;|\n| ", "|")
	extensions := strings.Fields(".py .go .ts .rs .java .c .rb .php .dart .mdx .rst .adoc .html .scss")
	index := sampleIndex()
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14).Draw(t, "text"), "")
		for _, extension := range extensions {
			file := &rules.File{Path: "a" + extension, Text: []byte(text)}
			found := In(file)
			for offset := range len(text) {
				found = append(found, PathAt(file, offset, offset+1))
				index.LoanAt(file, Range{Start: offset, End: offset + 1})
			}
			for _, ref := range found {
				index.Resolve(file, ref)
				if ref.Start < 0 || ref.Start > ref.End || ref.End > len(text) {
					t.Fatalf("%s: the range %v is not in the text", extension, ref.Range)
				}
			}
		}
	})
}
