package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }

// checkDocument tests what must be true of any text: every range lies in it, and
// a heading can be added to it.
func checkDocument(t interface{ Fatalf(string, ...any) }, text string) {
	doc := markdown.Parse([]byte(text))
	requireInText := func(r markdown.Range) {
		if r.Start < 0 || r.Start > r.End || r.End > len(text) {
			t.Fatalf("%q: the range %v is not in the text", text, r)
		}
	}
	for _, s := range doc.SectionsFunc(func(markdown.Heading) bool { return true }) {
		requireInText(s.Range)
		requireInText(s.Heading.Range)
		s.Fields("a")
	}
	for _, f := range doc.Fields(func(string) bool { return true }) {
		requireInText(f.Range)
		_, _ = f.Choice("a", "b")
	}
	for _, table := range doc.Tables {
		for _, row := range append(table.Rows, table.Header) {
			for _, cell := range row.Cells {
				requireInText(cell.Range)
			}
		}
	}
	for _, list := range doc.Lists {
		for _, item := range list.Items {
			requireInText(item.Range)
		}
	}
	for _, block := range doc.CodeBlocks {
		for _, line := range append(block.Lines, block.Range) {
			requireInText(line)
		}
	}
	for _, link := range doc.Links {
		requireInText(link.Range)
		requireInText(link.Label)
	}
	for offset := range len(text) {
		requireInText(doc.At(offset).Range)
	}
	grown := text + "\n" + doc.Closer() + "\n\n## The end\n"
	if len(sectionsTitled(markdown.Parse([]byte(grown)), "The end")) == 0 {
		t.Fatalf("%q: the last heading is hidden", grown)
	}
}

// pieces are the marks from which random documents are made.
var pieces = []string{
	"a", "b: c", " ", "\t", "\n", "\r\n", "\r", "\n\n", "# ", "- ", "1. ", "> ", "---", "===",
	"|", "|-|-|", "*", "_", "`", "```", "~~~", "[", "]", "(", ")", "![", "]: ", "\\", "<", ">",
	"<!--", "-->", "<div>", "<pre>", "</pre>", "<?", "<!A", "<![CDATA[", "<img src=a>", "\ufeff", "é",
}

func TestAnyDocument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkDocument(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), ""))
	})
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(pieces, ""))
	f.Add("---\na: b\n---\n# a\n- a: `b`\n  > [a]: <b> 'c'\n\n| a | b |\n|-|-|\n| [a] | ![b](c) |\n```a\n\tb")
	f.Fuzz(func(t *testing.T, text string) { checkDocument(t, text) })
}

func TestManyDefinitionsLoseNothing(t *testing.T) {
	var definitions strings.Builder
	for i := range 200 {
		fmt.Fprintf(&definitions, "[d%d]:\n  t%d\n", i, i)
	}
	doc := markdown.Parse([]byte(definitions.String() + "Status: [x][d199]\n" + strings.Repeat("[y\n", 100)))
	if len(doc.Links) != 201 {
		t.Fatalf("got %d links, want 200 definitions and one reference", len(doc.Links))
	}
	if doc.Links[200].Target != "t199" {
		t.Errorf("the reference leads to %q", doc.Links[200].Target)
	}
	if len(doc.Fields(func(label string) bool { return label == "Status" })) != 1 {
		t.Error("the field after the definitions is lost")
	}
}

func TestBoundsLoseNothingThatFollows(t *testing.T) {
	for name, text := range pathological(20000) {
		doc := markdown.Parse([]byte(text + "\n\n# End `a` [b](c)\n"))
		if len(sectionsTitled(doc, "End a b")) != 1 {
			t.Errorf("%s: the last heading is lost", name)
		}
	}
}

func TestUnclosedBackticksLeaveLaterSpans(t *testing.T) {
	const source = "`` a ` b `c` ``` d ```"
	doc := markdown.Parse([]byte(source))
	if doc.At(strings.Index(source, "a")).Kind != markdown.InProse {
		t.Error("the unclosed run opened a span")
	}
	if doc.At(strings.Index(source, "d")).Kind != markdown.InCodeSpan {
		t.Error("the last span is lost")
	}
}

// pathological returns texts of about size bytes on which a parser may take more than linear time.
func pathological(size int) map[string]string {
	texts := map[string]string{
		"nested emphasis": strings.Repeat("*", size/2) + "a" + strings.Repeat("*", size/2),
		"sparse table": strings.Repeat("a|", size/8) + "\n" + strings.Repeat("-|", size/8) + "\n" +
			strings.Repeat("a\n", size/4),
	}
	for name, unit := range map[string]string{
		"open links":  "[a](",
		"quotes":      ">",
		"emphasis":    "*a_ ",
		"lists":       "- ",
		"definitions": "[a]: b\n",
		"open images": "![[]()",
		"backticks":   "\\``",
	} {
		texts[name] = strings.Repeat(unit, size/len(unit))
	}
	return texts
}

func BenchmarkPathological(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		for name, text := range pathological(size) {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					markdown.Parse([]byte(text))
				}
			})
		}
	}
}
