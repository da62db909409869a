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

// inlines reads the content of a block, and returns its lines. It does not
// recurse, since emphasis nests without bound.
func (b *builder) inlines(block ast.BlockNode, kind Kind) []line {
	segments := block.Source()
	if len(segments) == 0 {
		return nil
	}
	whole := b.extent(segments)
	b.doc.units = append(b.doc.units, Region{whole, kind})
	lines := make([]line, 0, len(segments))
	endLine := func(offset int) {
		n := 1
		for n < len(segments) && segments[n].Start <= offset {
			n++
		}
		lines = append(lines, line{Range: b.extent(segments[:n]), text: string(bytes.TrimSpace(b.scratch)), depth: b.depth})
		segments, b.scratch = segments[n:], b.scratch[:0]
	}
	for node := block.FirstChild(); node != nil; {
		b.enter(node, whole)
		if t, ok := node.(*ast.Text); ok && (t.SoftLineBreak() || t.HardLineBreak()) && len(segments) > 1 {
			endLine(t.Value.Index().Start)
		}
		next := node.FirstChild()
		for next == nil && node != block {
			b.leave(node, whole)
			next, node = node.NextSibling(), node.Parent()
		}
		node = next
	}
	if len(segments) > 0 {
		endLine(whole.End)
	}
	b.scratch = b.scratch[:0]
	return lines
}

// measure returns the extent of a node. At the end of a line goldmark's reader
// has already moved on to the next, past the marks of its quotes.
func (b *builder) measure(node ast.Node, block Range) Range {
	r := b.extents[node]
	r.End = max(r.Start, min(r.End, block.End))
	return r
}

func (b *builder) enter(node ast.Node, block Range) {
	switch n := node.(type) {
	case *ast.Text:
		if raw := n.Value.Bytes(b.source); hasBackslashPath(raw) {
			b.scratch = append(b.scratch, raw...)
		} else {
			b.scratch = append(b.scratch, n.Value.Value(b.source)...)
		}
	case *ast.CodeSpan:
		b.mark(b.measure(n, block), InCodeSpan)
		b.scratch = append(append(append(b.scratch, codeMark...), n.Value.Value(b.source)...), codeMark...)
	case *ast.AutoLink:
		b.mark(b.measure(n, block), InTarget)
		b.scratch = append(b.scratch, n.Label.Bytes(b.source)...)
	case *ast.RawHTML:
		b.scratch = append(b.scratch, b.inlineHTML(b.measure(n, block))...)
	}
}

func (b *builder) leave(node ast.Node, block Range) {
	var target text.SingleLineValue
	var reference *ast.ReferenceLink
	switch n := node.(type) {
	case *ast.Link:
		target, reference = n.Destination, n.Reference
	case *ast.Image:
		target, reference = n.Destination, n.Reference
	default:
		return
	}
	tail := b.measure(node, block)
	// goldmark takes a link with plain text in one step, and any other from its "]".
	if label, ok := node.FirstChild().(*ast.Text); ok && b.source[tail.Start] != ']' {
		tail.Start = label.Value.Index().Stop
	}
	label := Range{node.Pos(), tail.Start}
	if reference == nil {
		b.link(target, label)
	} else {
		link := Link{Range: label, Label: label, Reference: true}
		if len(target.Bytes(b.source)) <= longestRepeatedTarget {
			link.Target = b.target(target)
		}
		b.doc.Links = append(b.doc.Links, link)
		if reference.ReferenceLinkKind != ast.ReferenceLinkKindFull {
			tail.Start = label.Start // its text is the name of the definition
		}
	}
	b.mark(tail, InTarget)
}

func (b *builder) link(target text.SingleLineValue, label Range) {
	link := Link{Target: b.target(target), Range: Range{label.End, label.End}, Label: label}
	if !target.IsEmpty() {
		link.Range = Range{target.Index().Start, target.Index().Stop}
	}
	b.doc.Links = append(b.doc.Links, link)
}

func (b *builder) target(value text.SingleLineValue) string {
	if raw := value.Bytes(b.source); hasBackslashPath(raw) {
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
