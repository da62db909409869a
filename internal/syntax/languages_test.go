package syntax

import (
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/markdown"
)

func TestStringsAndCommentsOfMoreLanguages(t *testing.T) {
	cases := []contentsCase{
		{"a.php", "it's <?php $a['b']; # c ?> d <?= <<<E\n e'\n E; #[f]\n", "~it's |b|~ d | e'\n|#c"},
		{"a.php", "a<!-- b --><!-- <?php c ?> -->", "~a|~<!-- |~ -->|#b"},
		{"a.swift", `"a\(b["c"])d" + #"e"f"# /* g /* h */ */`, `a|c|d|e"f|#g /* h */`},
		{"a.dart", `r'a\' + 'b${c['d']}' // e`, `a\|b|d||#e`},
		{"a.scala", `s"a${"b"}" + 'c + '"' // d`, `a|b||"|#d`},
		{"build.gradle", `a =~ /'/; "b${c}" // d`, `'|b||#d`},
		{"a.lua", "a[b[1]] = [=[c]]]=] --[[ d\n]] -- e", "c]]|#d|#e"},
		{"a.ps1", "\"a`\"\\\" + @'\nb'\n'@ <# c #> d#e # f", "a`\"\\|\nb'|#c|#f"},
		{"a.tf", "a = \"b${c[\"d\"]}\" # e\nf = <<-G\n it's\n G\n", "b|d|| it's\n|#e"},
		{"a.graphql", `"""a""" type B # c`, "a|#c"},
		{"Makefile", "a:\n\techo 'b # c' $$# # d", "b # c|#d"},
		{"Makefile", "a:\n\t@# it's b\n\techo $${@#c}", "#it's b"},
		{"a.css", `a { b: url(//c/*d); e: "f" } /* g */`, "//c/*d|f|#g"},
		{"a.scss", `a { b: url(//c) } // d`, "//c|#d"},
		{"a.html", `<a b="c">it's {{ d('e') }}<!-- f --></a><script>'<b>' // g</script>`, "c|~it's |e|<b>|#f|#g"},
		{"a.xml", `<a b='c'>{{ d<![CDATA[<e>]]></a>`, "c|~{{ d|<e>"},
		{"a.vue", `<a :b="c('d')" e="f"/><style lang="scss">// g</style>`, "d|f|scss|#g"},
		{"a.svelte", `{#if a > 'b'}c{/if}<d e={() => 'f'}/>`, "b|~c|f"},
		{"a.astro", "---\n'a' // b\n---\n{c.map(d => <p>it's</p>)}", "a|~it's|#b"},
		{"a.po", "# a\nmsgid \"b\"", "b|#a"},
		{
			"a.ipynb", `{"cells": [{"source": ["a[\"b\"] # c\n", "'d'"], "cell_type": "code"}, {"source": "# e"}]}`,
			"cells:|source:|b|d|cell_type:|code|source:|# e|#c",
		},
	}
	checkContents(t, cases)
	for _, c := range cases {
		if reason := Unsure(fileOf(c.path, c.text)); reason != "" {
			t.Errorf("%s %q: unsure, as %s", c.path, c.text, reason)
		}
	}
}

func TestLanguageAt(t *testing.T) {
	const text = `<p>one {{ two }}</p><style>.three {}</style>`
	file := fileOf("a.vue", text)
	for word, want := range map[string]Language{"one": Vue, "two": JavaScript, "three": CSS} {
		if got := LanguageAt(file, strings.Index(text, word)); got != want {
			t.Errorf("%q is in %s, want %s", word, got, want)
		}
	}
}

func TestKindsInDocuments(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       markdown.Kind
	}{
		{"a.mdx", "import {\n  X,\n} from './a'\n", markdown.InCodeBlock},
		{"a.mdx", "export function a() {\n  b()\n\n  return X\n}\n", markdown.InCodeBlock},
		{"a.mdx", "import a from 'a'\n\nX", markdown.InProse},
		{"a.md", "import X from the menu.", markdown.InProse},
		{"a.md", "{a} b {% if\nX %}", markdown.InCodeSpan},
		{"a.md", "`{` {a} X", markdown.InProse},
		{"a.md", "a {\n\nX", markdown.InProse},
		{"a.adoc", "----\na\n\nX\n----\n", markdown.InCodeBlock},
		{"a.adoc", "----\na\n----\nSee xref:a[X].", markdown.InProse},
		{"a.adoc", "include::X[]", markdown.InTarget},
		{"a.tex", `5\% \emph{X}`, markdown.InProse},
		{"a.tex", `\input{X}`, markdown.InTarget},
	} {
		if got := ProseKind(fileOf(c.path, c.text), strings.Index(c.text, "X")); got != c.want {
			t.Errorf("%s %q: X is of kind %d, want %d", c.path, c.text, got, c.want)
		}
	}
}

func TestKeysOfMoreLanguages(t *testing.T) {
	for path, text := range map[string]string{
		"write.php": `<?php $a = ['X' => 1];`,
		"read.php":  `<?php $a = $b->c['X'];`,
		"a.swift":   `let a = ["X": 1]`,
		"a.dart":    `var a = json['X'];`,
		"a.lua":     `local a = b["X"]`,
		"a.vue":     `<p :a="b['X']">`,
	} {
		if NodeAt(fileOf(path, text), strings.Index(text, "X")).KeyUse() == NoKey {
			t.Errorf("%s %q: X is no key", path, text)
		}
	}
}
