package syntax

import (
	"slices"
	"testing"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/rules"
)

// querySeeds has a text for each family of syntax. Each is also tried in every other language.
var querySeeds = []string{
	"from .a import b as c\nclass K(B):\n  '''Doc a.'''\n  def f(s, a=1):\n    if a in {'x': f'{a}'}: s.a = a[0]\n",
	"import a, {b} from './a'\nconst {c = 1} = a ? <p x={b}>a b</p> : `${a}`\nswitch (a) { case /b/: break }",
	"package a\nimport b \"c/d\"\ntype T struct{ A int `json:\"a\"` }\nfunc (t T) f() { a, b := m[\"a\"], 1 } // a",
	"use a::{b, c};\nfn f<'a>(a: S) { match a { S::A | S::B => r#\"a\"#, _ => vec![b] } }",
	"#include <a.h>\nenum E { A = 1 };\nclass K : B { @A(b) void f() { /* a */ a->b(R\"(c)\"); } }",
	"a=\"$(b ${c:-d})\"\ncase $a in b) cat <<E ;; esac\na\nE\nif a then %w[b] end",
	"a: &b\n  - {c: 'd'}\n  - |\n    a b\n[a.b]\nc = \"\"\"a\"\"\"\n",
	"---\na: b\n---\n# A b\n`a` [b](c)\n```py\na = 1\n```\nA\n=\n+-+\n|a|\n+-+\n.. a:: b\n",
	"<script lang=ts>let a = 'b'</script><style>a{b:c}</style><p a=\"b\">{{ a }}<!-- a --></p>",
	`{"cells": [{"cell_type": "code", "source": ["a = 'b'\n", "# a"]}, {"cell_type": "markdown", "source": "a"}]}`,
	"#: a.py:1\nmsgid \"a\"\n\"b\"\nmsgstr \"c\"\n\\a{b} % a\nSELECT a FROM b WHERE c = 'a' -- a",
}

// FuzzQueries asks all that rules can ask, at every name of a text.
func FuzzQueries(f *testing.F) {
	paths := []string{"a.unknown"}
	for _, language := range languages {
		for start, end := range lexicon.Names([]byte(language.extensions)) {
			paths = append(paths, "a."+language.extensions[start:end])
			break
		}
	}
	for i := range paths {
		for _, seed := range querySeeds {
			f.Add(uint8(i), seed)
		}
	}
	terms := phrase.Of("a b")
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		file := fileOf(paths[int(language)%len(paths)], text)
		Unsure(file)
		answers := []any{
			Find(file, terms),
			Pieces(file),
			slices.Collect(Imports(file)),
			slices.Collect(MessageIDs(file)),
			slices.Collect(StretchesAfter(file, -1)),
			slices.Collect(StretchesBefore(file, len(text))),
		}
		for start, end := range lexicon.Names(file.Text) {
			answers = append(answers, askAboutName(file, start, end)...)
			answers = append(answers, askAboutNode(NodeAt(file, start))...)
		}
		marktest.CheckBounds(t, text, answers...)
		if hasEmptyRow(Pieces(file)) {
			t.Error("a bracket has an empty row")
		}
	})
}

func hasEmptyRow(pieces []Piece) bool {
	for _, piece := range pieces {
		if slices.ContainsFunc(piece.Rows, func(row Row) bool { return len(row) == 0 || hasEmptyRow(row) }) {
			return true
		}
	}
	return false
}

func TestAYAMLDocumentThatIsNullGivesNoRow(t *testing.T) {
	pieces := Pieces(&rules.File{Path: "a.yaml", Text: []byte("null\n---\na: [b]\n")})
	if len(pieces[0].Rows) != 1 {
		t.Errorf("got the rows %v", pieces[0].Rows)
	}
}

func askAboutName(file *rules.File, start, end int) []any {
	name := string(file.Text[start:end])
	here := At(file, start)
	Declaration(file, name)
	ClashAt(file, start, name, "b")
	MessageIDAt(file, start)
	answers := []any{
		here,
		IsDocstring(file, here),
		IsFieldTag(file, here),
		IsInExample(file, start),
		IsInDrawnTable(file, start),
		IsLocalAt(file, name, start),
		IsStandardMember(file, start),
		Adornments(file, start),
		KnownOutside(file, start, end),
		LanguageAt(file, start),
		LooksCommented(file, start),
		MembersNamed(file, name),
		ModuleUseAt(file, start),
		NameAround(file, start, end),
		ReadTogether(file, 0, start),
		WordingAt(file, start, end),
	}
	if here.Class == InString {
		answers = append(answers, UseOfString(file, here, start))
	}
	return answers
}

func askAboutNode(n *Node) []any {
	var answers []any
	for ; n != nil; n = n.Parent {
		comparison, _ := n.ComparisonAround()
		assignment, _ := n.Assignment()
		collection, key, _ := n.Lookup()
		n.StringValue()
		answers = append(answers, n, comparison, assignment, collection, key,
			n.Assignments(), n.Declarations(), n.DeclaredValues(), n.LikelyValues(), n.Receivers(),
			n.ComparedWith(), n.Listed(), n.Outcomes(), n.Callee(), n.Reading(),
			n.IsLocal(), n.KeyUse(), n.namesData(), n.NeverReturns(), n.LooksLikeType(),
			n.Statement.Parts(), n.Statement.Cases(), n.Statement.Unset(), n.Statement.OnlyDeclares())
	}
	return answers
}
