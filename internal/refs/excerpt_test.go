package refs

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// checkExcerpts tests that an excerpt has the headings of the whole, and that each passage means the same alone.
func checkExcerpts(t *testing.T, text string) {
	file := &rules.File{Path: "a.md", Text: []byte(text)}
	whole := syntax.Document(file)
	outline := ExcerptOf(file, func(p markdown.Passage) bool { return p.MayHaveHeading })
	headings := slices.Clone(syntax.Document(outline.File).Headings)
	for i := range headings {
		headings[i].Range = outline.inWhole(headings[i].Range)
	}
	if !slices.Equal(headings, whole.Headings) {
		t.Fatalf("%q: got the headings %v, want %v", text, headings, whole.Headings)
	}
	for _, passage := range markdown.Passages(file.Text) {
		excerpt := ExcerptOf(file, func(p markdown.Passage) bool { return p == passage })
		for at := passage.Start; at < passage.End; at++ {
			got := syntax.Document(excerpt.File).At(excerpt.offsetOf(at)).Kind
			if text[at] > ' ' && got != whole.At(at).Kind {
				t.Fatalf("%q: offset %d is of kind %d alone, and %d in the whole", text, at, got, whole.At(at).Kind)
			}
		}
	}
}

var (
	lineStarts = []string{"", "", "", "", "", " ", "  ", "   ", "    ", "\t", "- ", "1. ", "> ", "  - ", "-"}
	lineBodies = []string{
		"", "", "", "", "", "", "a", "a: b", "# h", "## [r] `c`", "##h", "---", "===", "+++", "```", "```", "```go", "````",
		"``` a`", "~~~", "<!--", "-->", "<!-- a -->", "<div>", "<a id=x>", "<pre>", "</pre>", "<h2>t</h2>", "<?", "?>",
		"[r]: u", "[r]:", "[a [r]](b)", "[a](b)", "`", "| a |", "|-|", "{", "}", "import {", "\ufeff", "a\r# b",
	}
)

func TestExcerptsParseAsTheWholeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		lineEnd := []string{"\n", "\r\n"}[random.IntN(2)]
		for range 12 {
			body := lineBodies[random.IntN(len(lineBodies))]
			if body != "" || random.IntN(4) == 0 {
				text.WriteString(lineStarts[random.IntN(len(lineStarts))])
			}
			text.WriteString(body + lineEnd)
		}
		checkExcerpts(t, text.String())
	}
}

func TestAnOutlineLeavesOutProseAndCode(t *testing.T) {
	file := &rules.File{Path: "a.md", Text: []byte("# A\n\nText.\n\n```sh\n\n# b\n```\n\n<!-- b -->\n\n- c\n\n## D\n")}
	outline := ExcerptOf(file, func(p markdown.Passage) bool { return p.MayHaveHeading })
	if got := string(outline.Text); got != "# A\n\n## D\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzExcerpts(f *testing.F) {
	f.Add("---\na: b\n\n# c\n---\n# a\n\n- ```\n  # b\n\n  ```\n\n```\n\n# c\n```\n\n<!--\n\n# d\n-->\n\ne\n==\n\n[r]: u\n")
	f.Add(strings.Join(lineBodies, "\n\n"))
	f.Fuzz(checkExcerpts)
}
