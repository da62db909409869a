package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/driftvet/driftvet/internal/markdown"
)

// Each source has an X at the offset that is asked about.
func TestAt(t *testing.T) {
	for source, want := range map[string]markdown.Kind{
		"a X b":                         markdown.InProse,
		"[X](b)":                        markdown.InProse,
		"[*X*](b)":                      markdown.InProse,
		"[a](b) X":                      markdown.InProse,
		"> [a](b)\n> X":                 markdown.InProse,
		"`a`X":                          markdown.InProse,
		"# a *X*":                       markdown.InHeading,
		"X\n===":                        markdown.InHeading,
		"# a `X`":                       markdown.InCodeSpan,
		"> `a\n> X`":                    markdown.InCodeSpan,
		"a | b\n-|-\n`c\\|X` | d":       markdown.InCodeSpan,
		"```X\n```":                     markdown.InCodeBlock,
		"- a\n  ```\n  X\n  ```":        markdown.InCodeBlock,
		"    X":                         markdown.InCodeBlock,
		"\ufeff---\r\na: X\r\n---\r\nb": markdown.InFrontMatter,
		"[a](X)":                        markdown.InTarget,
		"![`a`](b 'X')":                 markdown.InTarget,
		"[![a](b)](X)":                  markdown.InTarget,
		"[a][X]\n\n[x]: b":              markdown.InTarget,
		"[X]\n\n[x]: b":                 markdown.InTarget,
		"[a]: X":                        markdown.InTarget,
		"<https://X.org>":               markdown.InTarget,
		"a <b id=X>":                    markdown.InHTML,
		"<div>\nX\n</div>":              markdown.InHTML,
		"a <!-- X -->":                  markdown.InComment,
		"<div><!-- X --></div>":         markdown.InComment,
		"<!--\n\nX":                     markdown.InComment,
	} {
		got := markdown.Parse([]byte(source)).At(strings.Index(source, "X")).Kind
		if got != want {
			t.Errorf("%q: kind %d, want %d", source, got, want)
		}
	}
}

func TestTogether(t *testing.T) {
	for source, want := range map[string]bool{
		"X\nY":            true,
		"> X\r\n> Y":      true,
		"- X\n  Y":        true,
		"<!-- X\n\nY -->": true,
		"X\nY\n===":       true,
		"X\n\nY":          false,
		"- X\n- Y":        false,
		"# X\nY":          false,
		"X | Y\n-|-":      false,
		"```\nX\nY\n```":  false,
	} {
		doc := markdown.Parse([]byte(source))
		got := doc.Together(strings.Index(source, "X"), strings.Index(source, "Y"))
		if got != want {
			t.Errorf("%q: together is %v", source, got)
		}
	}
}

func TestBlocksHaveTheirTextAndRange(t *testing.T) {
	source := "| *From* | To |\r\n|---|---|\r\n| `a` | b &amp; c |\r\n| d |\r\n\r\n" +
		"- [x] one\r\n  more\r\n  1. **two**\r\n\r\n" +
		"> ```mermaid x\r\n> A --> B\r\n> ```\r\n\r\n" +
		"![i](<a b.png>) <img src='c.png'>\r\n"
	doc := markdown.Parse([]byte(source))
	var got []string
	note := func(plain string, r markdown.Range) {
		got = append(got, fmt.Sprintf("%s=%q", plain, source[r.Start:r.End]))
	}
	for _, row := range append([]markdown.Row{doc.Tables[0].Header}, doc.Tables[0].Rows...) {
		for _, cell := range row.Cells {
			note(cell.Plain, cell.Range)
		}
	}
	item := doc.Lists[0].Items[0]
	note(item.Plain, item.Range)
	note(item.Nested[0].Items[0].Plain, doc.Lists[1].Items[0].Range)
	note("code", doc.CodeBlocks[0].Lines[0])
	for _, link := range doc.Links {
		note(link.Target, link.Range)
	}
	want := "From=\"*From*\" To=\"To\" a=\"`a`\" b & c=\"b &amp; c\" d=\"d\" =\"\" " +
		`one more="[x] one\r\n  more" two="**two**" code="A --> B" a b.png="a b.png" c.png="c.png"`
	joined := strings.Join(got, " ")
	if joined != want {
		t.Errorf("got  %s\nwant %s", joined, want)
	}
}
