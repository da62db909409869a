package engine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/parallel"
	"github.com/driftvet/driftvet/rules"
)

// A piece is some findings in one file, either packed or whole.
type piece struct {
	packedList
	whole []rules.Finding
}

func (p *piece) size() int { return len(p.findings) + len(p.whole) }

// findings returns the findings of a collection, sorted. A finding is large, and most of the time goes
// into touching new memory. So each goes straight to the place of its file, and all processors take a share.
func (c *collection) findings() []rules.Finding {
	pieces := c.pieces()
	slices.SortStableFunc(pieces, func(a, b piece) int { return strings.Compare(a.path, b.path) })

	// A file's findings start at an index of the result, and its pieces at an index of those.
	type fileStart struct{ finding, piece int }
	var starts []fileStart
	count := 0
	for i := range pieces {
		if i == 0 || pieces[i].path != pieces[i-1].path {
			starts = append(starts, fileStart{finding: count, piece: i})
		}
		count += pieces[i].size()
	}
	starts = append(starts, fileStart{finding: count, piece: len(pieces)})

	findings := make([]rules.Finding, count)
	const filesAtOnce = 64
	parallel.Job{Items: len(starts) - 1, BatchSize: filesAtOnce}.Each(func(batch parallel.Batch) {
		for i := batch.Start; i < batch.End; i++ {
			start, end := starts[i], starts[i+1]
			joinPieces(findings[start.finding:end.finding], pieces[start.piece:end.piece])
		}
	})
	return findings
}

func (c *collection) pieces() []piece {
	pieces := make([]piece, 0, len(c.packed)+len(c.lists))
	for _, list := range c.packed {
		pieces = append(pieces, piece{packedList: list})
	}
	for _, list := range c.lists {
		for len(list) > 0 {
			count := 1
			for count < len(list) && list[count].Path == list[0].Path {
				count++
			}
			pieces = append(pieces, piece{packedList: packedList{path: list[0].Path}, whole: list[:count]})
			list = list[count:]
		}
	}
	return pieces
}

// joinPieces fills zero findings with those of one file, and sorts them.
func joinPieces(findings []rules.Finding, pieces []piece) {
	rest := findings
	for _, p := range pieces {
		for i := range p.findings {
			p.findings[i].unpack(p.path, &rest[i])
		}
		copy(rest, p.whole)
		rest = rest[p.size():]
	}
	rules.Sort(findings)
}

func (c *collection) countPacked() (count int) {
	for _, list := range c.packed {
		count += len(list.findings)
	}
	return count
}
