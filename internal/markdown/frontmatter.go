package markdown

import (
	"bytes"
	"slices"
	"strings"
)

// readFrontMatter notes the lines of YAML or TOML at the top of the document. It
// then blanks them in the source, or goldmark would take them for Markdown.
func (b *builder) readFrontMatter() {
	start := len(b.source) - len(bytes.TrimLeft(b.source, "\r\n"))
	closingFence, found := b.frontMatterEnd(start)
	if !found {
		return
	}
	for at := b.nextLine(start); at < closingFence; at = b.nextLine(at) {
		b.doc.lines = append(b.doc.lines, metadataLine(b.restOfLine(at), string(b.trimmedLine(at))))
	}
	whole := Range{Start: start, End: b.lineEnd(closingFence)}
	b.mark(whole, InFrontMatter)
	for i := whole.Start; i < whole.End; i++ {
		b.source[i] = '\n'
	}
}

// frontMatterEnd returns the start of the line that closes the front matter, if some opens at start.
func (b *builder) frontMatterEnd(start int) (closingFence int, found bool) {
	fence := b.trimmedLine(start)
	if string(fence) != "---" && string(fence) != "+++" {
		return 0, false
	}
	secondLine := b.nextLine(start)
	if len(b.trimmedLine(secondLine)) == 0 {
		return 0, false // An empty line after the dashes makes them a rule.
	}
	for at := secondLine; at < len(b.source); at = b.nextLine(at) {
		text := b.trimmedLine(at)
		if bytes.Equal(text, fence) || string(text) == "..." {
			return at, true
		}
	}
	return 0, false
}

// metadataLine reads "key: value" or "key = value" in front matter.
func metadataLine(r Range, text string) line {
	content := strings.TrimLeft(text, " \t")
	l := line{Range: r, depth: len(text) - len(content), role: metadata}
	if strings.HasPrefix(content, "#") {
		return l // A comment has no visible text.
	}
	l.text = content
	separator := strings.IndexAny(content, ":=")
	if separator < 0 {
		return l
	}
	value := strings.TrimSpace(content[separator+1:])
	if slices.Contains([]string{"|", "|-", ">", ">-"}, value) {
		value = "" // In YAML these say that the value is on the lines below.
	}
	l.text = content[:separator] + cellBreak + strings.Trim(value, `"'`)
	return l
}
