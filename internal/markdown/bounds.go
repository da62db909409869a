package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Some of goldmark's parsers can take time that grows faster than their input.
// This file wraps them, so that no document can stall a run.

const (
	// maxNesting bounds quotes and lists, whose further marks are text. goldmark
	// recurses over blocks, and visits each open one on every line.
	maxNesting = 64
	// maxOpenBrackets bounds the unclosed "[" of a paragraph. goldmark visits each
	// of them at every link.
	maxOpenBrackets = 128
	// maxCellsPerByte bounds a table, since goldmark fills its short rows with empty cells.
	maxCellsPerByte = 4
	// definitionBatch is how many lines goldmark searches for definitions at once,
	// since it copies the rest after each one.
	definitionBatch = 64
)

// nestingBound opens no quote or list deeper than maxNesting.
type nestingBound struct{ parser.BlockParser }

func (p nestingBound) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// bracketBound leaves a "[" as text while maxOpenBrackets others are open.
type bracketBound struct{ parser.InlineParser }

func (p bracketBound) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	state := parseStateOf(pc)
	closing := block.Peek() == ']'
	if !closing && state.openBrackets == maxOpenBrackets {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, pc)
	switch {
	case closing:
		state.openBrackets = max(0, state.openBrackets-1)
	case node != nil && node.Kind() != ast.KindLink && node.Kind() != ast.KindImage:
		// The parser took only the "[", and not a whole link.
		state.openBrackets++
	}
	return node
}

func (p bracketBound) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	parseStateOf(pc).openBrackets = 0
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}

// indexedCodeSpans keeps goldmark from searching the rest of a paragraph anew for
// each run of backticks that is never closed. After the first such search it notes
// where the last run of each length is, and a run with none after it is text at once.
type indexedCodeSpans struct{ parser.InlineParser }

func (p indexedCodeSpans) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	state := parseStateOf(pc)
	line, segment := block.PeekLine()
	ticks := leadingRun(line, '`')
	if state.lastTicks != nil && state.lastTicks[ticks] <= segment.Start {
		block.Advance(ticks)
		run := segment.WithStop(segment.Start + ticks)
		return ast.NewText(text.NewSingleLineValueFromSegment(run, block.Decoder()))
	}
	node := p.InlineParser.Parse(parent, block, pc)
	if node.Kind() == ast.KindText && state.lastTicks == nil {
		lines := parent.(ast.BlockNode).Source()
		blockEnd := lines[len(lines)-1].Stop
		state.lastTicks = lastRunsOfTicks(block.Source()[:blockEnd], segment.Start)
	}
	return node
}

func (indexedCodeSpans) CloseBlock(_ ast.Node, _ text.Reader, pc parser.Context) {
	parseStateOf(pc).lastTicks = nil
}

// lastRunsOfTicks returns, for each length, where the last such run of backticks starts.
func lastRunsOfTicks(source []byte, from int) map[int]int {
	starts := map[int]int{}
	for at := from; at < len(source); at++ {
		ticks := leadingRun(source[at:], '`')
		if ticks > 0 {
			starts[ticks] = at
			at += ticks
		}
	}
	return starts
}

// tableBound keeps from the table parser a paragraph that would be nearly all empty cells.
type tableBound struct{}

func (tableBound) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := node.Source()
	if len(lines) <= 2 {
		return
	}
	columns := 0
	for _, segment := range lines {
		line := segment.Bytes(reader.Source())
		isDelimiterRow := len(bytes.Trim(line, "-|: \t\r\n")) == 0
		if isDelimiterRow {
			columns = max(columns, bytes.Count(line, []byte("|")))
		}
	}
	size := lines[len(lines)-1].Stop - lines[0].Start
	if columns*len(lines) > maxCellsPerByte*size {
		// goldmark stops transforming a paragraph that has left the tree, so a copy takes its place.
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

// batchedDefinitions hands goldmark a long run of link definitions in batches of
// about definitionBatch lines, each cut before a line that starts with "[".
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
		if batch.Parent() != nil {
			// Some lines of the batch were no definitions, so they start the paragraph proper.
			node.SetSource(lines[end-len(batch.Source()):])
			node.Parent().RemoveChild(batch)
			return
		}
		node.SetSource(lines[end:])
	}
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
}
