package davinci

import (
	"slices"
	"sort"

	"github.com/driftvet/driftvet/markdown"
)

// A cover is a set of offsets, as sorted ranges that do not touch.
type cover []markdown.Range

func newCover(ranges []markdown.Range) cover {
	slices.SortFunc(ranges, func(a, b markdown.Range) int { return a.Start - b.Start })
	var c cover
	for _, r := range ranges {
		if n := len(c); n > 0 && r.Start <= c[n-1].End {
			c[n-1].End = max(c[n-1].End, r.End)
		} else {
			c = append(c, r)
		}
	}
	return c
}

// sectionsCover returns what lies under the headings that are wanted.
func (d *document) sectionsCover(wanted func(markdown.Heading) bool) cover {
	var ranges []markdown.Range
	for _, section := range d.SectionsFunc(wanted) {
		ranges = append(ranges, section.Range)
	}
	return newCover(ranges)
}

func (c cover) holds(offset int) bool {
	i := sort.Search(len(c), func(i int) bool { return c[i].End > offset })
	return i < len(c) && c[i].Holds(offset)
}
