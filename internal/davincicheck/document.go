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
func (p *project) read(name string) *document {
	return newDocument(p.tree.Read(p.prefix + name))
}

func newDocument(file *rules.File) *document {
	if file == nil {
		return nil
	}
	return &document{File: file, Document: syntax.Document(file)}
}

func (d *document) finding(at markdown.Range, message string) rules.Finding {
	return d.File.At(at.Start, at.End, message)
}

// newCover returns the offsets that lie in any of the ranges, which it sorts.
func newCover(ranges []markdown.Range) cover.Set {
	slices.SortFunc(ranges, func(a, b markdown.Range) int { return a.Start - b.Start })
	var set cover.Set
	for _, r := range ranges {
		set = set.With(r.Start, r.End)
	}
	return set
}

// sectionsCover returns what lies under the headings that are wanted.
func (d *document) sectionsCover(wanted func(markdown.Heading) bool) cover.Set {
	var ranges []markdown.Range
	for _, section := range d.SectionsFunc(wanted) {
		ranges = append(ranges, section.Range)
	}
	return newCover(ranges)
}
