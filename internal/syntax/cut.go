package syntax

import (
	"math"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// The usual sizes of a window, in bytes of the file.
const (
	smallestWindow = 2 << 10
	largestWindow  = 256 << 10
)

// A cut is where one window ends and the next starts.
type cut struct {
	at int
	// harm is 0 between two top-level statements, and grows with the depth of what the cut divides.
	harm int
	open brackets // the innermost of the brackets that are open there
}

// What adds to the harm of a cut, besides 1 for each column of indentation.
const (
	harmInStatement = 1 << 10
	harmOfBracket   = 2 * harmInStatement
	greatestHarm    = math.MaxInt
)

// A cutter chooses the cuts of a file while it is scanned. It takes the first harmless one after the
// smallest size. If the largest size comes first, it takes the least harmful in the second half. So
// a function of up to half the largest size is not divided, even inside one that wraps the file.
type cutter struct {
	smallest, largest int
	cuts              []cut // the first is the start of the file
	last              int   // the offset of the last of them
	best              cut   // the candidate for the next, if its offset is past that
}

func newCutter() cutter {
	return cutter{smallest: smallestWindow, largest: largestWindow, cuts: []cut{{}}}
}

// wantsCut reports whether the separators from here on are worth offering, and up to which offset
// that answer holds while no bracket is met.
func (s *scanner) wantsCut() (wanted bool, until int) {
	c := &s.cutter
	from := c.last + c.smallest
	if len(s.brackets) > 0 {
		from = c.last + c.largest/2
	}
	if s.at < from {
		return false, from
	}
	return true, c.last + c.largest
}

// offerCut considers a cut here, after a line feed, a semicolon or a comma.
func (s *scanner) offerCut() {
	c := &s.cutter
	wanted, _ := s.wantsCut()
	if !wanted {
		return
	}
	inSecondHalf := s.at >= c.last+c.largest/2
	harm := len(s.brackets) * harmOfBracket
	if c.best.at > c.last && harm >= c.best.harm {
		return
	}
	harm += s.harmInBlock()
	switch {
	case harm == 0:
		c.take(cut{at: s.at})
	case inSecondHalf && (c.best.at <= c.last || harm < c.best.harm):
		c.best = s.cutAt(s.at, harm)
	}
}

// cutBetweenStatements is offerCut for a place that is known to divide no statement.
func (s *scanner) cutBetweenStatements() {
	wanted, _ := s.wantsCut()
	if wanted && len(s.brackets) == 0 {
		s.cutter.take(cut{at: s.at})
	}
}

// continuingWords go on with the statement before them.
const continuingWords = "else elif elsif except catch finally while rescue ensure end from as in instanceof where"

// harmInBlock returns the harm of a cut here, apart from that of the brackets around it.
func (s *scanner) harmInBlock() int {
	separator := s.text[s.at-1]
	next := s.pastBlanks(s.at)
	if !s.isNameAt(next) || lexicon.Among(string(s.text[next:s.nameEnd(next)]), continuingWords) {
		return harmInStatement
	}
	switch {
	case separator == ';' && !s.indents:
		return 0
	case separator == '\n' && !s.isSpliced(s.at-1) && s.lineEndsStatement():
		return min(next-s.at, harmInStatement)
	}
	return harmInStatement
}

// lineEndsStatement reports whether the code before this line is surely a whole statement.
func (s *scanner) lineEndsStatement() bool {
	last := s.previous(s.at)
	switch string(s.spelling(last)) {
	case ";", "}":
		return true
	case ")", "]":
		return s.breaks != noBreaks
	}
	return s.breaks != noBreaks && last.kind != operatorToken
}

// cutIfOverdue ends a window that has reached the largest size.
func (s *scanner) cutIfOverdue() {
	if s.at >= s.cutter.last+s.cutter.largest {
		s.forceCut()
	}
}

func (s *scanner) forceCut() {
	c := &s.cutter
	// After a long string, the best cut may itself lie a whole window back.
	if c.best.at > c.last {
		c.take(c.best)
	}
	if s.at >= c.last+c.largest {
		c.take(s.cutAt(s.nameEnd(s.at), greatestHarm))
	}
}

func (s *scanner) cutAt(at, harm int) cut {
	return cut{at: at, harm: harm, open: slices.Clone(s.brackets[max(0, len(s.brackets)-maxDepth):])}
}

func (c *cutter) take(chosen cut) {
	c.cuts = append(c.cuts, chosen)
	c.last = chosen.at
}

// cutsAround returns the cuts before and after an offset, and scans as far as that needs.
func (s *scanner) cutsAround(offset int) (before, after cut) {
	for s.cutter.last <= offset && s.at < len(s.text) {
		s.advance(max(offset, s.at) + s.cutter.smallest/4)
	}
	cuts := s.cutter.cuts
	next, _ := slices.BinarySearchFunc(cuts, offset+1, func(c cut, at int) int { return c.at - at })
	if next == len(cuts) {
		return cuts[next-1], cut{at: len(s.text)}
	}
	return cuts[next-1], cuts[next]
}
