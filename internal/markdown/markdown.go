// Package markdown reads a Markdown document, as people and coding agents type
// it, into sections, fields, tables, lists, code blocks and links. Every position
// is a byte offset into the text that was parsed.
package markdown

import (
	"bytes"
	"path"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// A Range is the bytes from Start up to, and not including, End.
type Range struct{ Start, End int }

// Holds reports whether offset lies in the range.
func (r Range) Holds(offset int) bool { return r.Start <= offset && offset < r.End }

// A Text is inline content as a reader sees it.
type Text struct {
	Range
	// Plain has no emphasis, code marks, link targets or comments. A line break
	// in it is a space, and <br> is a newline.
	Plain string
}

// A Heading is an ATX or setext heading. Its range is its first line, marks included.
type Heading struct {
	Text
	Level int
}

// A Table is a GitHub table. Every row has as many cells as the header.
type Table struct {
	Header Row
	Rows   []Row
}

// A Row is one line of a table.
type Row struct {
	Range
	Cells []Text
}

// A List is a run of bullets or of numbered items.
type List struct {
	Items []Item
}

// An Item is an entry of a list. Its text is its first paragraph, less a task box.
type Item struct {
	Text
	Nested []*List
}

// A CodeBlock is a fenced or indented block.
type CodeBlock struct {
	Range         // from the opening fence to the end of the last line of code
	Lines []Range // without line ends, or the marks of a quote or list around them
}

// A Link is a link or image, a reference definition, or the src or href
// of an HTML tag.
type Link struct {
	Target string // with escapes and entities decoded, and percent signs as they stand
	Range         // of the target; of the text where Reference is set
	Label  Range  // of the text, or the name of a definition; empty in HTML

	// Reference says that the target stands in a definition, which is a link of its
	// own. A target too long to be a path, such as an embedded image, is given only there.
	Reference bool
}

// A Document is a parsed text. Its slices are in the order of that text, and
// none of its strings shares memory with it.
type Document struct {
	Headings   []Heading
	Tables     []Table
	Lists      []*List // nested ones too
	CodeBlocks []CodeBlock
	Links      []Link

	size       int      // of the text
	lines      []line   // all that is visible, in which fields are sought
	regions    []Region // sorted and apart; what lies between them is prose
	textBlocks []Region // paragraphs, headings, cells and comment blocks
	closer     string
}

// IsPath reports whether a path has the extension of a Markdown file, in any letter case.
func IsPath(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".mdc", ".mdown", ".mkd":
		return true
	}
	return false
}

// Parse reads UTF-8 text. Any bytes are some document, so it cannot fail.
func Parse(text []byte) *Document {
	b := builder{
		doc:     &Document{size: len(text)},
		source:  withPlainLineEnds(text),
		extents: map[ast.Node]Range{},
	}
	b.readFrontMatter()
	context := parser.NewContext()
	context.Set(stateKey, &parseState{extents: b.extents})
	root := sharedParser().Parse(b.source, parser.WithContext(context))
	b.readBlocks(root, nil)
	return b.doc
}

// Closer returns the line that would end a code fence, comment or other raw block
// left open at the end of the document, or "" if text can follow as it is.
func (d *Document) Closer() string { return d.closer }

// withPlainLineEnds returns a copy of the same length that goldmark reads as
// CommonMark means it: a byte order mark and a lone CR become line ends.
func withPlainLineEnds(text []byte) []byte {
	source := bytes.Clone(text)
	if bytes.HasPrefix(source, []byte("\ufeff")) {
		copy(source, "\n\n\n")
	}
	for rest := source; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 {
			return source
		}
		if i+1 == len(rest) || rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}
