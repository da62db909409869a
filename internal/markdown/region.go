package markdown

import "sort"

// A Kind says what a stretch of a document is.
type Kind uint8

// The kinds. Code, targets and HTML inside a heading are of their own kind.
const (
	InProse Kind = iota // also a link's text, and the marks of lists, quotes and tables
	InHeading
	InCodeSpan // with its backticks
	InCodeBlock
	InFrontMatter
	InTarget // what follows the text of a link or image, an autolink, or a reference definition
	InHTML
	InComment // from "<!--" to "-->"
)

// A Region is a stretch of one kind.
type Region struct {
	Range
	Kind Kind
}

// At returns what an offset lies in. The range of prose or of a heading is that
// of the whole paragraph, cell or heading, and is empty between blocks.
func (d *Document) At(offset int) Region {
	if region, ok := regionAt(d.regions, offset); ok {
		return region
	}
	if block, ok := regionAt(d.textBlocks, offset); ok {
		return block
	}
	return Region{Range: Range{Start: offset, End: offset}, Kind: InProse}
}

// Together reports whether two offsets lie in one paragraph, heading, table cell or comment.
func (d *Document) Together(a, b int) bool {
	block, ok := regionAt(d.textBlocks, a)
	return ok && block.Holds(b)
}

// regionAt searches regions that are sorted and do not overlap.
func regionAt(regions []Region, offset int) (Region, bool) {
	i := sort.Search(len(regions), func(i int) bool { return regions[i].End > offset })
	if i < len(regions) && regions[i].Start <= offset {
		return regions[i], true
	}
	return Region{}, false
}
