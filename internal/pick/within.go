package pick

import (
	"cmp"
	"iter"
	"slices"

	"github.com/driftvet/driftvet/internal/expr"
)

// bounds are what `within` says: one expression for a whole stretch, or one for either of its ends.
type bounds struct{ whole, from, to *expr.Expr }

// A stretch is a part of a text that is searched on its own.
type stretch struct {
	Span
	mark Span // where a finding about all of it is shown
}

// Within names what marks a stretch of `within`, or returns "" if the picker has none to look for.
func (p *Picker) Within() string {
	if p.within == nil {
		return ""
	}
	return "match of " + Show(cmp.Or(p.within.whole, p.within.from, p.within.to).String())
}

func (b *bounds) stretchesOf(text []byte) iter.Seq[stretch] {
	if b.whole == nil {
		return b.between(text)
	}
	return func(yield func(stretch) bool) {
		for match := range b.whole.All(text) {
			found := stretch{Span: FirstGroup(match), mark: Span{Start: match[0], End: match[1]}}
			if match[0] < match[1] && !yield(found) {
				return
			}
		}
	}
}

// between yields what follows each match of from, up to the next match of either expression.
func (b *bounds) between(text []byte) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		starts := [][]int{{0, 0}}
		if b.from != nil {
			starts = slices.Collect(b.from.All(text))
		}
		var ends [][]int
		if b.to != nil {
			ends = slices.Collect(b.to.All(text))
		}
		for i, start := range starts {
			found := stretch{Span: Span{Start: start[1], End: len(text)}, mark: Span{Start: start[0], End: start[1]}}
			if i+1 < len(starts) {
				found.End = starts[i+1][0]
			}
			for len(ends) > 0 && ends[0][0] < found.Start {
				ends = ends[1:]
			}
			if len(ends) > 0 {
				found.End = min(found.End, ends[0][0])
			}
			if !yield(found) {
				return
			}
		}
	}
}

// FirstGroup returns the first group that took part in a match, or else all of it.
func FirstGroup(match []int) Span {
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return Span{Start: match[i], End: match[i+1]}
		}
	}
	return Span{Start: match[0], End: match[1]}
}
