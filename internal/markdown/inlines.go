package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// longestRepeatedTarget bounds what each reference copies from its definition.
const longestRepeatedTarget = 256

// readInlines reads the content of a block, and returns its lines. It does not
// recurse, since emphasis nests without bound.
func (b *builder) readInlines(block ast.BlockNode, kind Kind) []line {
	segments := block.Source()
	if len(segments) == 0 {
		return nil
	}
	whole := b.extent(segments)
	b.doc.textBlocks = append(b.doc.textBlocks, Region{Range: whole, Kind: kind})
	lines := make([]line, 0, len(segments))
	// endLine makes a line of the segments up to that of offset. It has several if
	// a code span or a tag runs over a line end.
	endLine := func(offset int) {
		n := 1
		for n < len(segments) && segments[n].Start <= offset {
			n++
		}
		lines = append(lines, line{
			Range: b.extent(segments[:n]),
			text:  string(bytes.TrimSpace(b.lineText)),
			depth: b.depth,
		})
		segments = segments[n:]
		b.lineText = b.lineText[:0]
	}
	for node := block.FirstChild(); node != nil; {
		b.enter(node, whole)
		if t, ok := node.(*ast.Text); ok && (t.SoftLineBreak() || t.HardLineBreak()) && len(segments) > 1 {
			endLine(t.Value.Index().Start)
		}
		// Go down if possible, and otherwise up until some node has a next sibling.
		next := node.FirstChild()
		for next == nil && node != block {
			b.leave(node, whole)
			next = node.NextSibling()
			node = node.Parent()
		}
		node = next
	}
	if len(segments) > 0 {
		endLine(whole.End)
	}
	b.lineText = b.lineText[:0]
	return lines
}

// measure returns the extent of a node, cut off at the end of its block. After a node
// that ends a line, goldmark's reader is already on the next, past its quote marks.
func (b *builder) measure(node ast.Node, block Range) Range {
	r := b.extents[node]
	r.End = max(r.Start, min(r.End, block.End))
	return r
}

// enter adds what a reader sees of a node to the line's text, and marks the node.
func (b *builder) enter(node ast.Node, block Range) {
	switch n := node.(type) {
	case *ast.Text:
		raw := n.Value.Bytes(b.source)
		if hasBackslashPath(raw) {
			b.lineText = append(b.lineText, raw...)
		} else {
			b.lineText = append(b.lineText, n.Value.Value(b.source)...)
		}
	case *ast.CodeSpan:
		b.mark(b.measure(n, block), InCodeSpan)
		b.lineText = append(b.lineText, codeMark...)
		b.lineText = append(b.lineText, n.Value.Value(b.source)...)
		b.lineText = append(b.lineText, codeMark...)
	case *ast.AutoLink:
		b.mark(b.measure(n, block), InTarget)
		b.lineText = append(b.lineText, n.Label.Bytes(b.source)...)
	case *ast.RawHTML:
		b.lineText = append(b.lineText, b.readInlineHTML(b.measure(n, block))...)
	}
}

// leave notes a link or image. That waits until its text is read, so that regions are marked in order.
func (b *builder) leave(node ast.Node, block Range) {
	var target text.SingleLineValue
	var reference *ast.ReferenceLink
	switch n := node.(type) {
	case *ast.Link:
		target = n.Destination
		reference = n.Reference
	case *ast.Image:
		target = n.Destination
		reference = n.Reference
	default:
		return
	}
	// The tail of "[text](target)" is "](target)". That is what goldmark takes in its
	// last step, except that it takes a link with plain text all at once.
	tail := b.measure(node, block)
	if plainText, ok := node.FirstChild().(*ast.Text); ok && b.source[tail.Start] != ']' {
		tail.Start = plainText.Value.Index().Stop
	}
	label := Range{Start: node.Pos(), End: tail.Start}
	if reference == nil {
		b.addLink(target, label)
	} else {
		link := Link{Range: label, Label: label, Reference: true}
		if len(target.Bytes(b.source)) <= longestRepeatedTarget {
			link.Target = b.decodeTarget(target)
		}
		b.doc.Links = append(b.doc.Links, link)
		if reference.ReferenceLinkKind != ast.ReferenceLinkKindFull {
			tail.Start = label.Start // In "[name]" the text is also the definition's name.
		}
	}
	b.mark(tail, InTarget)
}

func (b *builder) addLink(target text.SingleLineValue, label Range) {
	link := Link{Target: b.decodeTarget(target), Range: Range{Start: label.End, End: label.End}, Label: label}
	if !target.IsEmpty() {
		link.Range = Range{Start: target.Index().Start, End: target.Index().Stop}
	}
	b.doc.Links = append(b.doc.Links, link)
}

// decodeTarget resolves escapes and entities, except in a Windows path.
func (b *builder) decodeTarget(value text.SingleLineValue) string {
	raw := value.Bytes(b.source)
	if hasBackslashPath(raw) {
		return string(raw)
	}
	return strings.Clone(value.Value(b.source))
}

// hasBackslashPath reports whether text has a backslash that escapes nothing. The
// others are then no escapes either, as in C:\src\.config.
func hasBackslashPath(text []byte) bool {
	for {
		i := bytes.IndexByte(text, '\\')
		if i < 0 || i+1 == len(text) {
			return false
		}
		if !util.IsPunct(text[i+1]) && !util.IsSpace(text[i+1]) {
			return true
		}
		text = text[i+2:]
	}
}
