package davincicheck

import (
	"slices"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A document is a Markdown file with its parse.
type document struct {
	*rules.File
	*markdown.Document
}

// read returns nil for a file that is missing or cannot be read.
func (p *project) read(name string) *document { return parse(p.tree.Read(p.prefix + name)) }

func parse(file *rules.File) *document {
	if file == nil {
		return nil
	}
	return &document{file, syntax.Document(file)}
}

func (d *document) finding(at markdown.Range, message string) rules.Finding {
	return d.File.At(at.Start, at.End, message)
}

func newCover(ranges []markdown.Range) (c cover.Set) {
	slices.SortFunc(ranges, func(a, b markdown.Range) int { return a.Start - b.Start })
	for _, r := range ranges {
		c = c.With(r.Start, r.End)
	}
	return c
}

// sectionsCover returns what lies under the headings that are wanted.
func (d *document) sectionsCover(wanted func(markdown.Heading) bool) cover.Set {
	var ranges []markdown.Range
	for _, section := range d.SectionsFunc(wanted) {
		ranges = append(ranges, section.Range)
	}
	return newCover(ranges)
}
