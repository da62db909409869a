package markdown

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

var linkAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))`)
})

func (b *builder) htmlBlock(n *ast.HTMLBlock) {
	whole := b.extent(n.Value.Segments())
	for at := whole.Start; at < whole.End; {
		comment := Range{whole.End, whole.End}
		if i := bytes.Index(b.source[at:whole.End], []byte(commentStart)); i >= 0 {
			comment.Start = at + i
			if j := bytes.Index(b.source[comment.Start:whole.End], []byte(commentEnd)); j >= 0 {
				comment.End = comment.Start + j + len(commentEnd)
			}
			b.doc.units = append(b.doc.units, Region{comment, InComment})
		}
		b.tags(Range{at, comment.Start})
		if n.HTMLBlockKind == ast.HTMLBlockKind2 || n.HTMLBlockKind >= ast.HTMLBlockKind6 {
			b.htmlLines(Range{at, comment.Start})
		}
		b.mark(comment, InComment)
		at = comment.End
	}
	if b.endsDocument(n, whole.End) {
		b.doc.closer = htmlCloser(n.HTMLBlockKind, bytes.ToLower(b.source[whole.Start:whole.End]))
	}
}

// htmlLines notes the text that a browser shows between the tags.
func (b *builder) htmlLines(r Range) {
	at := r.Start
	for source := range bytes.Lines(b.source[r.Start:r.End]) {
		l := line{Range: Range{at, at + len(bytes.TrimRight(source, "\r\n"))}, depth: b.depth, role: opening}
		at += len(source)
		if l.text = visibleText(source); l.text == "" {
			continue
		}
		if tag := tagName(bytes.TrimSpace(source)); len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' && bytes.Contains(source, []byte("<")) {
			l.role = title
			b.doc.Headings = append(b.doc.Headings, Heading{Text{l.Range, l.text}, int(tag[1] - '0')})
		}
		b.doc.lines = append(b.doc.lines, l)
	}
}

// visibleText returns a line of HTML without its tags, or the bold marks that people put in it.
func visibleText(source []byte) string {
	var text []byte
	for len(source) > 0 {
		before, rest, _ := bytes.Cut(source, []byte("<"))
		tag, after, _ := bytes.Cut(rest, []byte(">"))
		text, source = append(text, before...), after
		switch name := tagName(tag); {
		case name == "br":
			text = append(text, '\n')
		case name == "del" || name == "s":
			text = append(text, strike...)
		case (name == "td" || name == "th") && tag[0] != '/':
			text = append(text, '|')
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(html.UnescapeString(string(text)), "**", ""))
}

// htmlCloser returns what a raw block still lacks at its end.
func htmlCloser(kind ast.HTMLBlockKind, block []byte) string {
	var closer string
	switch kind {
	case ast.HTMLBlockKind1:
		closer = "</" + tagName(bytes.TrimSpace(block)) + ">"
	case ast.HTMLBlockKind2:
		closer = commentEnd
	case ast.HTMLBlockKind3:
		closer = "?>"
	case ast.HTMLBlockKind4:
		closer = ">"
	case ast.HTMLBlockKind5:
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

// tags marks HTML, and notes the links in it.
func (b *builder) tags(r Range) {
	b.mark(r, InHTML)
	source := b.source[r.Start:r.End]
	if bytes.IndexByte(source, '=') < 0 {
		return
	}
	for _, m := range linkAttribute().FindAllSubmatchIndex(source, -1) {
		start, end := max(m[2], m[4], m[6]), max(m[3], m[5], m[7])
		target := html.UnescapeString(string(source[start:end]))
		b.doc.Links = append(b.doc.Links, Link{Target: target, Range: Range{r.Start + start, r.Start + end}})
	}
}

// inlineHTML marks a tag or comment, and returns what a reader sees of it.
func (b *builder) inlineHTML(r Range) string {
	source := b.source[r.Start:r.End]
	if bytes.HasPrefix(source, []byte(commentStart)) {
		b.mark(r, InComment)
		return ""
	}
	b.tags(r)
	switch tagName(source) {
	case "br":
		return "\n"
	case "del", "s", "strike":
		return strike
	case "a", "b", "code", "em", "font", "i", "img", "ins", "kbd", "mark", "small", "span", "strong", "sub", "sup", "tt", "u":
		return ""
	}
	return string(source) // most likely a placeholder, such as <name>
}

func tagName(tag []byte) string {
	name := bytes.TrimLeft(tag, "</")
	if i := bytes.IndexAny(name, " \t\r\n/>"); i >= 0 {
		name = name[:i]
	}
	return strings.ToLower(string(name))
}
