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
	marked := rules.Derive(&file.Memo, func() regions { return markedRegions(file) })
	region := markdown.Region{Range: markdown.Range{End: len(file.Text)}, Kind: markdown.InProse}
	if Detect(file) == Markdown {
		region = Document(file).At(offset)
	}
	next := sort.Search(len(marked), func(i int) bool { return marked[i].End > offset })
	if next < len(marked) {
		if marked[next].Start <= offset && region.Kind != markdown.InTarget {
			return marked[next]
		}
		region.End = min(region.End, max(offset, marked[next].Start))
	}
	if next > 0 {
		region.Start = max(region.Start, marked[next-1].End)
	}
	return region
}

// regions are the sorted stretches of a document that are not prose.
type regions []markdown.Region

func (r *regions) add(start, end int, kind markdown.Kind) {
	*r = append(*r, markdown.Region{Range: markdown.Range{Start: start, End: end}, Kind: kind})
}

// markedRegions returns what is not prose in a document. In Markdown that is only what its parser does not know.
func markedRegions(file *rules.File) regions {
	switch language := Detect(file); {
	case language == Markdown:
		return readTemplateCode(file)
	case language == RST:
		return readRST(file.Text)
	case language.entry().marks != nil:
		return readMarks(file.Text, language.entry().marks())
	}
	return nil
}
