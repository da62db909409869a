package refs

import (
	"sort"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// An Excerpt is a document made of some passages of a Markdown file, which mean there what they
// do in the whole. Most questions are about a small part of a file, and an excerpt spares them a parse of the rest.
type Excerpt struct {
	*rules.File
	pieces []piece
}

// A piece says where a passage starts in an excerpt, and where it is in the whole file.
type piece struct {
	start   int
	inWhole Range
}

// ExcerptOf returns one that has at least the wanted passages.
func ExcerptOf(file *rules.File, isWanted func(markdown.Passage) bool) Excerpt {
	passages := rules.Derive(&file.Memo, func() []markdown.Passage { return markdown.Passages(file.Text) })
	var pieces []piece
	size := 0
	for i, passage := range passages {
		if isWanted(passage) || i == 0 || passage.MayDefineLink {
			pieces = append(pieces, piece{start: size, inWhole: passage.Range})
			size += passage.End - passage.Start
		}
	}
	text := make([]byte, 0, size)
	for _, p := range pieces {
		text = append(text, file.Text[p.inWhole.Start:p.inWhole.End]...)
	}
	return Excerpt{File: &rules.File{Path: file.Path, Text: text}, pieces: pieces}
}

// inWhole returns where a range of the excerpt is in the whole file.
func (e Excerpt) inWhole(at Range) Range {
	next := sort.Search(len(e.pieces), func(i int) bool { return e.pieces[i].start > at.Start })
	distance := e.pieces[next-1].inWhole.Start - e.pieces[next-1].start
	return Range{Start: at.Start + distance, End: at.End + distance}
}

// offsetOf returns where the excerpt has an offset of the whole file. It must have its passage.
func (e Excerpt) offsetOf(inWhole int) int {
	next := sort.Search(len(e.pieces), func(i int) bool { return e.pieces[i].inWhole.Start > inWhole })
	return inWhole - e.pieces[next-1].inWhole.Start + e.pieces[next-1].start
}

// startsIn reports whether one of some sorted ranges starts in another.
func startsIn(around Range, sorted []Range) bool {
	next := sort.Search(len(sorted), func(i int) bool { return sorted[i].Start >= around.Start })
	return next < len(sorted) && sorted[next].Start < around.End
}
