package refs

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/rules"
)

func TestSkimmingMissesNoLink(t *testing.T) {
	pieces := []string{
		"[a](b.md)", "![a]( c.png 'title')", "[a](<d e.md#f>)", `[a](g\(.md)`, "[a](h(i).md)", "[a](\nj.md)",
		"\n\n[k]: l.md\n\n", "\n\n[m]:\n  <n.md>\n\n", `<a HREF="o.md">`, "<img src=p.png>", "<img\nsrc = 'q r.png'>",
		"[![a](s.png)](t.md)", "\n> ", "\n- ", "\n\n", " ", "`", "word", "[", "*",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var text strings.Builder
		for range 6 {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		file := &rules.File{Path: "a.md", Text: []byte(text.String())}
		skimmed := SkimLinks(file)
		for _, link := range In(file) {
			if !slices.ContainsFunc(skimmed, func(other Reference) bool { return other.Path == link.Path }) {
				t.Fatalf("%q: the link to %q was missed", text.String(), link.Path)
			}
		}
	}
}
