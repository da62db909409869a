package syntax

import (
	"sort"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// Document returns the parse of a Markdown file, which all rules share.
func Document(file *rules.File) *markdown.Document {
	return rules.Derive(&file.Memo, func() *markdown.Document { return markdown.Parse(file.Text) })
}

// ProseKind returns what an offset of a prose file lies in. Plain text is all prose.
func ProseKind(file *rules.File, offset int) markdown.Kind { return regionAt(file, offset).Kind }

func regionAt(file *rules.File, offset int) markdown.Region {
	prose := markdown.Region{Range: markdown.Range{End: len(file.Text)}, Kind: markdown.InProse}
	switch Detect(file) {
	case Markdown:
		return Document(file).At(offset)
	case RST:
		regions := rules.Derive(&file.Memo, func() rstRegions { return readRST(file.Text) })
		next := sort.Search(len(regions), func(i int) bool { return regions[i].End > offset })
		if next < len(regions) {
			if regions[next].Start <= offset {
				return regions[next]
			}
			prose.End = regions[next].Start
		}
		if next > 0 {
			prose.Start = regions[next-1].End
		}
	}
	return prose
}
