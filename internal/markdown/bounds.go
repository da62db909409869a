package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// This file wraps those of goldmark's parsers whose time can grow faster than their input.

const (
	// maxNesting bounds quotes and lists, whose further marks are text. goldmark
	// recurses over blocks, and visits each open one on every line.
	maxNesting = 64
	// maxOpenBrackets bounds the unclosed "[" of a paragraph, which it visits at every link.
	maxOpenBrackets = 128
	// maxCellsPerByte bounds a table, whose short rows it fills with empty cells.
	maxCellsPerByte = 4
	// definitionBatch is how many lines it searches for definitions at once,
	// since it copies the rest after each one.
	definitionBatch = 64
)

type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

type fewBrackets struct{ parser.InlineParser }

func (f fewBrackets) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	s, closing := stateOf(pc), block.Peek() == ']'
	if !closing && s.openBrackets == maxOpenBrackets {
		return nil
	}
	node := f.InlineParser.Parse(parent, block, pc)
	switch {
	case closing:
		s.openBrackets = max(0, s.openBrackets-1)
	case node != nil && node.Kind() != ast.KindLink && node.Kind() != ast.KindImage:
		s.openBrackets++
	}
	return node
}

func (f fewBrackets) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	stateOf(pc).openBrackets = 0
	f.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// indexedTicks searches a paragraph in vain for closing backticks only once.
type indexedTicks struct{ parser.InlineParser }

func (t indexedTicks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	line, segment := block.PeekLine()
	if ticks := leadingTicks(line); s.lastTicks != nil && s.lastTicks[ticks] <= segment.Start {
		block.Advance(ticks)
		return ast.NewText(text.NewSingleLineValueFromSegment(segment.WithStop(segment.Start+ticks), block.Decoder()))
	}
	node := t.InlineParser.Parse(parent, block, pc)
	if node.Kind() == ast.KindText && s.lastTicks == nil {
		s.lastTicks = map[int]int{}
		lines := parent.(ast.BlockNode).Source()
		source := block.Source()[:lines[len(lines)-1].Stop]
		for at := segment.Start; at < len(source); at++ {
			if ticks := leadingTicks(source[at:]); ticks > 0 {
				s.lastTicks[ticks], at = at, at+ticks
			}
		}
	}
	return node
}

func (indexedTicks) CloseBlock(_ ast.Node, _ text.Reader, pc parser.Context) {
	stateOf(pc).lastTicks = nil
}

func leadingTicks(b []byte) int { return len(b) - len(bytes.TrimLeft(b, "`")) }

// denseTables keeps from the table parser a paragraph that would be nearly all empty cells.
type denseTables struct{}

func (denseTables) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := node.Source()
	if len(lines) <= 2 {
		return
	}
	columns := 0
	for _, segment := range lines {
		if line := segment.Bytes(reader.Source()); len(bytes.Trim(line, "-|: \t\r\n")) == 0 {
			columns = max(columns, bytes.Count(line, []byte("|")))
		}
	}
	if columns*len(lines) > maxCellsPerByte*(lines[len(lines)-1].Stop-lines[0].Start) {
		// goldmark stops transforming a paragraph that has left the tree.
		insertParagraph(node, lines)
		node.Parent().RemoveChild(node)
	}
}

func insertParagraph(before ast.Node, lines []text.Segment) *ast.Paragraph {
	paragraph := ast.NewParagraph()
	paragraph.SetSource(slices.Clone(lines))
	before.Parent().InsertBefore(before, paragraph)
	return paragraph
}

type batchedDefinitions struct{}

func (batchedDefinitions) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	for len(node.Source()) > definitionBatch {
		lines := node.Source()
		next := slices.IndexFunc(lines[definitionBatch:], func(line text.Segment) bool {
			return bytes.HasPrefix(bytes.TrimSpace(line.Bytes(reader.Source())), []byte("["))
		})
		if next < 0 {
			break
		}
		end := definitionBatch + next
		batch := insertParagraph(node, lines[:end])
		parser.LinkReferenceParagraphTransformer.Transform(batch, reader, pc)
		if batch.Parent() != nil { // the definitions end in this batch
			node.SetSource(lines[end-len(batch.Source()):])
			node.Parent().RemoveChild(batch)
			return
		}
		node.SetSource(lines[end:])
	}
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
}
