package markdown

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/driftvet/driftvet/internal/lexicon"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

// linkAttribute captures the value of src or href, in one group for each way of quoting it.
var linkAttribute = lexicon.LazyRegexp(`(?i)\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))`)

func (b *builder) readHTMLBlock(n *ast.HTMLBlock) {
	whole := b.extent(n.Value.Segments())
	// A browser shows the text of a <div>, and text after a comment. That of a <pre> or <script> is no prose.
	hasProse := endsAtEmptyLine(n) || n.HTMLBlockKind == ast.HTMLBlockKind2
	for at := whole.Start; at < whole.End; {
		comment := b.firstComment(Range{Start: at, End: whole.End})
		markup := Range{Start: at, End: comment.Start}
		b.readTags(markup)
		if hasProse {
			b.readHTMLLines(markup)
		}
		if comment.Start < comment.End {
			b.mark(comment, InComment)
			b.doc.textBlocks = append(b.doc.textBlocks, Region{Range: comment, Kind: InComment})
		}
		at = comment.End
	}
	if b.endsDocument(n, whole.End) {
		b.doc.closer = htmlCloser(n.HTMLBlockKind, bytes.ToLower(b.source[whole.Start:whole.End]))
	}
}

// endsAtEmptyLine reports whether a block starts with an ordinary tag, such as <div>.
// These are CommonMark's kinds 6 and 7; the other five end at a mark of their own.
func endsAtEmptyLine(n *ast.HTMLBlock) bool { return n.HTMLBlockKind >= ast.HTMLBlockKind6 }

// firstComment returns the first comment within a range, or an empty range at its
// end. A comment that is never closed runs to that end.
func (b *builder) firstComment(within Range) Range {
	comment := Range{Start: within.End, End: within.End}
	opens := bytes.Index(b.source[within.Start:within.End], []byte(commentStart))
	if opens < 0 {
		return comment
	}
	comment.Start = within.Start + opens
	closes := bytes.Index(b.source[comment.Start:within.End], []byte(commentEnd))
	if closes >= 0 {
		comment.End = comment.Start + closes + len(commentEnd)
	}
	return comment
}

// readHTMLLines notes the text that a browser shows between the tags.
func (b *builder) readHTMLLines(r Range) {
	at := r.Start
	for source := range bytes.Lines(b.source[r.Start:r.End]) {
		visible := line{
			Range: Range{Start: at, End: at + len(bytes.TrimRight(source, "\r\n"))},
			text:  visibleText(source),
			depth: b.depth,
			role:  opening,
		}
		at += len(source)
		if visible.text == "" {
			continue
		}
		level := htmlHeadingLevel(source)
		if level > 0 {
			visible.role = title
			b.addHeading(visible.Range, visible.text, level)
		}
		b.doc.lines = append(b.doc.lines, visible)
	}
}

// htmlHeadingLevel returns 2 for a line that starts with <h2>, and 0 for one that is no heading.
func htmlHeadingLevel(source []byte) int {
	if !bytes.Contains(source, []byte("<")) {
		return 0
	}
	return 1 + slices.Index([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, tagName(bytes.TrimSpace(source)))
}

// visibleText returns a line of HTML without its tags, or the bold marks that people put in it.
func visibleText(source []byte) string {
	var text []byte
	for len(source) > 0 {
		before, rest, _ := bytes.Cut(source, []byte("<"))
		tag, after, _ := bytes.Cut(rest, []byte(">"))
		text = append(text, before...)
		source = after
		switch tagName(tag) {
		case "br":
			text = append(text, '\n')
		case "del", "s":
			text = append(text, strikeMark...)
		case "td", "th":
			// With a bar before each cell, the line reads as a row of a Markdown table.
			if tag[0] != '/' {
				text = append(text, '|')
			}
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(html.UnescapeString(string(text)), "**", ""))
}

// htmlCloser returns what a block, given in lower case, still lacks at its end.
func htmlCloser(kind ast.HTMLBlockKind, block []byte) string {
	var closer string
	switch kind {
	case ast.HTMLBlockKind1: // <pre>, <script>, <style> or <textarea>
		closer = "</" + tagName(bytes.TrimSpace(block)) + ">"
	case ast.HTMLBlockKind2: // <!--
		closer = commentEnd
	case ast.HTMLBlockKind3: // <?
		closer = "?>"
	case ast.HTMLBlockKind4: // <!DOCTYPE
		closer = ">"
	case ast.HTMLBlockKind5: // <![CDATA[
		closer = "]]>"
	}
	if !bytes.Contains(block, []byte(closer)) {
		return closer
	}
	// A browser hides what follows a comment left open inside other HTML.
	if bytes.LastIndex(block, []byte(commentStart)) > bytes.LastIndex(block, []byte(commentEnd)) {
		return commentStart + " " + commentEnd
	}
	return ""
}

// readTags marks HTML, and notes the links in it.
func (b *builder) readTags(r Range) {
	b.mark(r, InHTML)
	source := b.source[r.Start:r.End]
	if bytes.IndexByte(source, '=') < 0 {
		return
	}
	for _, match := range linkAttribute().FindAllSubmatchIndex(source, -1) {
		// The two groups that did not match are at -1.
		start := max(match[2], match[4], match[6])
		end := max(match[3], match[5], match[7])
		b.doc.Links = append(b.doc.Links, Link{
			Target: html.UnescapeString(string(source[start:end])),
			Range:  Range{Start: r.Start + start, End: r.Start + end},
		})
	}
}

// readInlineHTML marks a tag or comment, and returns what a reader sees of it.
func (b *builder) readInlineHTML(r Range) string {
	source := b.source[r.Start:r.End]
	if bytes.HasPrefix(source, []byte(commentStart)) {
		b.mark(r, InComment)
		return ""
	}
	b.readTags(r)
	switch tagName(source) {
	case "br":
		return "\n"
	case "del", "s", "strike":
		return strikeMark
	case "a", "b", "code", "em", "font", "i", "img", "ins", "kbd",
		"mark", "small", "span", "strong", "sub", "sup", "tt", "u":
		return ""
	}
	return string(source) // It is most likely a placeholder, such as <name>.
}

// tagName returns the name, in lower case, of a tag that opens or closes.
func tagName(tag []byte) string {
	name := bytes.TrimLeft(tag, "</")
	end := bytes.IndexAny(name, " \t\r\n/>")
	if end >= 0 {
		name = name[:end]
	}
	return strings.ToLower(string(name))
}
