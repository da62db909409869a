package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"
)

// A builder turns goldmark's tree into a Document.
type builder struct {
	doc     *Document
	source  []byte
	extents map[ast.Node]Range
	depth   int    // of list items
	scratch []byte // the line being put together
}

// blocks reads the children of a container that stands in item, or in none.
func (b *builder) blocks(parent ast.Node, item *Item) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Paragraph:
			b.paragraph(n, item)
		case *ast.Heading:
			b.heading(n, item)
		case *ast.List:
			b.list(n, item)
		case *ast.Blockquote:
			b.blocks(n, item)
		case *tableast.Table:
			b.table(n)
		case *ast.CodeBlock:
			b.codeBlock(n)
		case *ast.HTMLBlock:
			b.htmlBlock(n)
		case *ast.LinkReferenceDefinition:
			target, label := n.Destination.Index(), n.Label.Index()
			b.mark(Range{n.Pos(), b.lineEnd(max(n.Pos(), target.Stop))}, InTarget)
			b.link(n.Destination, Range{label.Start, label.Stop})
		}
	}
}

func (b *builder) paragraph(n ast.BlockNode, item *Item) {
	lines := b.inlines(n, InProse)
	if len(lines) == 0 {
		return
	}
	first := b.source[lines[0].Start:lines[0].End]
	lines[0].role = opening
	lines[0].bold = item == nil && bytes.HasPrefix(first, []byte("**")) && bytes.HasSuffix(first, []byte("**"))
	if item != nil && item.Range == (Range{}) {
		lines[0].role, lines[0].unticked = bullet, strings.HasPrefix(lines[0].text, "[ ] ")
		lines[0].text = withoutTaskBox(lines[0].text)
		item.Text = join(lines)
	}
	for i, l := range lines {
		if level := b.unspacedHeading(l); level > 0 {
			lines[i].role = title
			b.doc.Headings = append(b.doc.Headings, Heading{Text{l.Range, plain(strings.TrimLeft(l.text, "#"))}, level})
		}
	}
	b.doc.lines = append(b.doc.lines, lines...)
}

// unspacedHeading returns the level of "##Title", or of a heading whose space is
// no-break or full-width, or 0. One mark before a word is a tag or an issue number.
func (b *builder) unspacedHeading(l line) int {
	source := b.source[l.Start:l.End]
	rest := bytes.TrimLeft(source, "#")
	next, _ := utf8.DecodeRune(rest)
	if level := len(source) - len(rest); level <= 6 && (level > 1 && unicode.IsLetter(next) || unicode.IsSpace(next)) {
		return level
	}
	return 0
}

func withoutTaskBox(s string) string {
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		if rest, ok := strings.CutPrefix(s, box); ok {
			return strings.TrimSpace(rest)
		}
	}
	return s
}

func (b *builder) heading(n *ast.Heading, item *Item) {
	if b.isFieldsAboveRule(n) {
		b.paragraph(n, item)
		return
	}
	lines := b.inlines(n, InHeading)
	heading := Heading{Text{Range{n.Pos(), b.lineEnd(n.Pos())}, join(lines).Plain}, n.Level}
	b.doc.Headings = append(b.doc.Headings, heading)
	for _, l := range lines {
		l.role = title
		b.doc.lines = append(b.doc.lines, l)
	}
}

// isFieldsAboveRule spots "Label: value" right above a "---" that was meant as a
// rule, which CommonMark makes a heading.
func (b *builder) isFieldsAboveRule(n *ast.Heading) bool {
	if n.HeadingKind != ast.HeadingKindSetext || n.Level != 2 {
		return false
	}
	segments := n.Source()
	whole := b.extent(segments)
	bar := b.nextLine(whole.End)
	short := bytes.Count(b.source[bar:b.lineEnd(bar)], []byte("-")) <= len("---")
	return (short || len(segments) > 1) && bytes.ContainsAny(b.source[whole.Start:whole.End], colons)
}

func (b *builder) list(n *ast.List, parent *Item) {
	list := &List{}
	b.doc.Lists = append(b.doc.Lists, list)
	if parent != nil {
		parent.Nested = append(parent.Nested, list)
	}
	b.depth++
	for node := n.FirstChild(); node != nil; node = node.NextSibling() {
		var item Item
		b.blocks(node, &item)
		if item.Range == (Range{}) {
			item.Range = Range{node.Pos(), node.Pos()}
		}
		list.Items = append(list.Items, item)
	}
	b.depth--
}

func (b *builder) codeBlock(n *ast.CodeBlock) {
	block := CodeBlock{Range: Range{n.Pos(), b.lineEnd(n.Pos())}, Info: strings.Clone(n.Info.Value(b.source))}
	for _, segment := range n.Value.Segments() {
		block.End = b.lineEnd(segment.Start)
		block.Lines = append(block.Lines, Range{min(segment.Start, block.End), block.End})
	}
	b.doc.CodeBlocks = append(b.doc.CodeBlocks, block)
	b.mark(block.Range, InCodeBlock)
	if n.CodeBlockKind == ast.CodeBlockKindFenced && b.endsDocument(n, block.End) {
		opening := b.source[block.Start:]
		b.doc.closer = string(opening[:len(opening)-len(bytes.TrimLeft(opening, string(opening[:1])))])
	}
}

// endsDocument reports whether a block would take in a line added at the margin.
func (b *builder) endsDocument(n ast.Node, end int) bool {
	return n.Parent().Kind() == ast.KindDocument && n.NextSibling() == nil && len(bytes.TrimSpace(b.source[end:])) == 0
}

// frontMatter notes YAML or TOML at the top, and blanks it for goldmark.
func (b *builder) frontMatter() {
	start := len(b.source) - len(bytes.TrimLeft(b.source, "\r\n"))
	lineAt := func(at int) []byte { return bytes.TrimRight(b.source[at:b.lineEnd(at)], " \t") }
	fence, first := lineAt(start), b.nextLine(start)
	// An empty line after the dashes makes them a rule.
	if string(fence) != "---" && string(fence) != "+++" || len(lineAt(first)) == 0 {
		return
	}
	for at := first; at < len(b.source); at = b.nextLine(at) {
		if l := lineAt(at); bytes.Equal(l, fence) || string(l) == "..." {
			whole := Range{start, b.lineEnd(at)}
			b.mark(whole, InFrontMatter)
			for i := first; i < at; i = b.nextLine(i) {
				b.doc.lines = append(b.doc.lines, metadataLine(Range{i, b.lineEnd(i)}, string(lineAt(i))))
			}
			for i := whole.Start; i < whole.End; i++ {
				b.source[i] = '\n'
			}
			return
		}
	}
}

func (b *builder) mark(r Range, kind Kind) {
	if n := len(b.doc.regions); n > 0 {
		r.Start = max(r.Start, b.doc.regions[n-1].End)
	}
	if r.Start < r.End {
		b.doc.regions = append(b.doc.regions, Region{r, kind})
	}
}

// extent returns the range of a block's lines, without the last line end.
func (b *builder) extent(segments []text.Segment) Range {
	start := segments[0].Start
	end := max(start, segments[len(segments)-1].Stop)
	return Range{start, start + len(bytes.TrimRight(b.source[start:end], " \t\r\n"))}
}

func (b *builder) nextLine(offset int) int {
	if i := bytes.IndexByte(b.source[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(b.source)
}

func (b *builder) lineEnd(offset int) int {
	return offset + len(bytes.TrimRight(b.source[offset:b.nextLine(offset)], "\r\n"))
}
