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
	doc      *Document
	source   []byte             // a copy of the text, with the same offsets
	extents  map[ast.Node]Range // as in parseState
	depth    int                // how many list items are open
	lineText []byte             // the visible text of the line that is being read
}

// readBlocks reads the children of a container that stands in item, or in none.
func (b *builder) readBlocks(parent ast.Node, item *Item) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Paragraph:
			b.readParagraph(n, item)
		case *ast.Heading:
			b.readHeading(n, item)
		case *ast.List:
			b.readList(n, item)
		case *ast.Blockquote:
			b.readQuote(n, item)
		case *tableast.Table:
			b.readTable(n)
		case *ast.CodeBlock:
			b.readCodeBlock(n)
		case *ast.HTMLBlock:
			b.readHTMLBlock(n)
		case *ast.LinkReferenceDefinition:
			target := n.Destination.Index()
			label := n.Label.Index()
			b.mark(Range{Start: n.Pos(), End: b.lineEnd(max(n.Pos(), target.Stop))}, InTarget)
			b.addLink(n.Destination, Range{Start: label.Start, End: label.Stop})
		}
	}
}

func (b *builder) readQuote(n *ast.Blockquote, item *Item) {
	first := len(b.doc.lines)
	b.readBlocks(n, item)
	for i := first; i < len(b.doc.lines); i++ {
		b.doc.lines[i].quoted = true
	}
}

func (b *builder) readParagraph(n ast.BlockNode, item *Item) {
	lines := b.readInlines(n, InProse)
	if len(lines) == 0 {
		return
	}
	first := &lines[0]
	first.role = opening
	switch {
	case item == nil:
		source := b.source[first.Start:first.End]
		first.allBold = bytes.HasPrefix(source, []byte("**")) && bytes.HasSuffix(source, []byte("**"))
	case item.Range == (Range{}): // This is the item's first paragraph.
		first.role = bullet
		first.unticked = strings.HasPrefix(first.text, "[ ] ")
		first.text = withoutTaskBox(first.text)
		item.Text = joinLines(lines)
	}
	for i, l := range lines {
		level := b.unspacedHeadingLevel(l)
		if level > 0 {
			lines[i].role = title
			b.addHeading(l.Range, plain(strings.TrimLeft(l.text, "#")), level)
		}
	}
	b.doc.lines = append(b.doc.lines, lines...)
}

func (b *builder) addHeading(r Range, text string, level int) {
	b.doc.Headings = append(b.doc.Headings, Heading{Text: Text{Range: r, Plain: text}, Level: level})
}

// unspacedHeadingLevel returns the level of a line that is meant as a heading though
// CommonMark sees none: "##Title", or one whose space is no-break or full-width.
// For any other it returns 0. A single mark, as in "#design", is a tag.
func (b *builder) unspacedHeadingLevel(l line) int {
	source := b.source[l.Start:l.End]
	level := leadingRun(source, '#')
	next, _ := utf8.DecodeRune(source[level:])
	isHeading := unicode.IsSpace(next) || (level > 1 && unicode.IsLetter(next))
	if isHeading && level <= 6 {
		return level
	}
	return 0
}

// leadingRun returns how many times c is repeated at the start of text.
func leadingRun(text []byte, c byte) int {
	n := 0
	for n < len(text) && text[n] == c {
		n++
	}
	return n
}

func withoutTaskBox(s string) string {
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		if rest, ok := strings.CutPrefix(s, box); ok {
			return strings.TrimSpace(rest)
		}
	}
	return s
}

func (b *builder) readHeading(n *ast.Heading, item *Item) {
	if b.isFieldsAboveRule(n) {
		b.readParagraph(n, item)
		return
	}
	lines := b.readInlines(n, InHeading)
	b.addHeading(b.restOfLine(n.Pos()), joinLines(lines).Plain, n.Level)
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
	// A heading that is meant as one has a single line, underlined by more than three dashes.
	underline := b.trimmedLine(b.nextLine(whole.End))
	looksLikeRule := bytes.Count(underline, []byte("-")) <= len("---") || len(segments) > 1
	return looksLikeRule && bytes.ContainsAny(b.source[whole.Start:whole.End], colons)
}

func (b *builder) readList(n *ast.List, parent *Item) {
	list := &List{}
	b.doc.Lists = append(b.doc.Lists, list)
	if parent != nil {
		parent.Nested = append(parent.Nested, list)
	}
	b.depth++
	for node := n.FirstChild(); node != nil; node = node.NextSibling() {
		var item Item
		b.readBlocks(node, &item)
		if item.Range == (Range{}) {
			item.Range = Range{Start: node.Pos(), End: node.Pos()}
		}
		list.Items = append(list.Items, item)
	}
	b.depth--
}

func (b *builder) readCodeBlock(n *ast.CodeBlock) {
	block := CodeBlock{Range: b.restOfLine(n.Pos())}
	for _, segment := range n.Value.Segments() {
		block.End = b.lineEnd(segment.Start)
		block.Lines = append(block.Lines, Range{Start: min(segment.Start, block.End), End: block.End})
	}
	b.doc.CodeBlocks = append(b.doc.CodeBlocks, block)
	b.mark(block.Range, InCodeBlock)
	if n.CodeBlockKind == ast.CodeBlockKindFenced && b.endsDocument(n, block.End) {
		// The fence was never closed, and the same run of marks would close it.
		fence := b.source[block.Start:]
		b.doc.closer = string(fence[:leadingRun(fence, fence[0])])
	}
}

// endsDocument reports whether a block stands at the top level with nothing after
// its end, not even a closing fence, so that it may take in text that is added.
func (b *builder) endsDocument(n ast.Node, end int) bool {
	isLastBlock := n.Parent().Kind() == ast.KindDocument && n.NextSibling() == nil
	return isLastBlock && len(bytes.TrimSpace(b.source[end:])) == 0
}

// mark gives a range its kind. Ranges must come in order, and what overlaps the last is cut off.
func (b *builder) mark(r Range, kind Kind) {
	if len(b.doc.regions) > 0 {
		last := b.doc.regions[len(b.doc.regions)-1]
		r.Start = max(r.Start, last.End)
	}
	if r.Start < r.End {
		b.doc.regions = append(b.doc.regions, Region{Range: r, Kind: kind})
	}
}

// extent returns the range of a block's lines, without the last line end.
func (b *builder) extent(segments []text.Segment) Range {
	start := segments[0].Start
	end := max(start, segments[len(segments)-1].Stop)
	return Range{Start: start, End: start + len(bytes.TrimRight(b.source[start:end], " \t\r\n"))}
}

// nextLine returns where the line after that of offset starts, or the end of the source.
func (b *builder) nextLine(offset int) int {
	i := bytes.IndexByte(b.source[offset:], '\n')
	if i < 0 {
		return len(b.source)
	}
	return offset + i + 1
}

// restOfLine returns the range from offset to its line's end.
func (b *builder) restOfLine(offset int) Range { return Range{Start: offset, End: b.lineEnd(offset)} }

// trimmedLine returns the text from offset to its line's end, less trailing spaces.
func (b *builder) trimmedLine(offset int) []byte {
	return bytes.TrimRight(b.source[offset:b.lineEnd(offset)], " \t")
}

// lineEnd returns where the line of offset ends, before its CR or LF.
func (b *builder) lineEnd(offset int) int {
	return offset + len(bytes.TrimRight(b.source[offset:b.nextLine(offset)], "\r\n"))
}
