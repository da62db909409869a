package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// sharedParser has goldmark's parsers for CommonMark and tables, some of them
// wrapped. The numbers are priorities, of which the lowest is tried first.
var sharedParser = sync.OnceValue(func() parser.Parser {
	block := util.Prioritized[parser.BlockParser]
	inline := util.Prioritized[parser.InlineParser]
	paragraph := util.Prioritized[parser.ParagraphTransformer]
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			block(parser.NewSetextHeadingParser(), 100),
			block(parser.NewThematicBreakParser(), 200),
			block(nestingBound{parser.NewListParser()}, 300),
			block(parser.NewListItemParser(), 400),
			block(parser.NewCodeBlockParser(), 500),
			block(parser.NewATXHeadingParser(), 600),
			block(parser.NewFencedCodeBlockParser(), 700),
			block(nestingBound{parser.NewBlockquoteParser()}, 800),
			block(yieldingHTML{parser.NewHTMLBlockParser()}, 900),
			block(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			inline(measured{indexedCodeSpans{parser.NewCodeSpanParser()}}, 100),
			inline(measured{bracketBound{parser.NewLinkParser()}}, 200),
			inline(measured{parser.NewAutoLinkParser()}, 300),
			inline(measured{parser.NewRawHTMLParser()}, 400),
			inline(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(paragraph(batchedDefinitions{}, 100), paragraph(tableBound{}, 150)),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

// yieldingHTML ends a block such as <details> at a heading, bullet or comment.
// People leave out the empty line that CommonMark asks for there.
type yieldingHTML struct{ parser.BlockParser }

func (y yieldingHTML) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if endsAtEmptyLine(node.(*ast.HTMLBlock)) {
		line, _ := reader.PeekLine()
		rest := bytes.TrimLeft(line, "#-*")
		isHeadingOrBullet := len(rest) < len(line) && bytes.HasPrefix(rest, []byte(" "))
		if isHeadingOrBullet || bytes.HasPrefix(line, []byte(commentStart)) {
			return parser.Close
		}
	}
	return y.BlockParser.Continue(node, reader, pc)
}

// A parseState is what the wrapped parsers keep during one parse.
type parseState struct {
	// extents has the bytes that an inline parser took for a node, which goldmark does not keep.
	extents map[ast.Node]Range

	// These two are about the block that is being read.
	openBrackets int
	lastTicks    map[int]int // where the last run of backticks of each length starts
}

var stateKey = parser.NewContextKey()

func parseStateOf(pc parser.Context) *parseState { return pc.Get(stateKey).(*parseState) }

// measured notes the extent of each node that is more than text.
type measured struct{ parser.InlineParser }

func (m measured) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, before := block.Position()
	node := m.InlineParser.Parse(parent, block, pc)
	switch node.(type) {
	case *ast.CodeSpan, *ast.Link, *ast.Image, *ast.AutoLink, *ast.RawHTML:
		_, after := block.Position()
		parseStateOf(pc).extents[node] = Range{Start: before.Start, End: after.Start}
	}
	return node
}

func (m measured) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}
