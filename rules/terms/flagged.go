package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// isFlagged reports whether the name or key at a site is assigned from a flag, which
// is one of the rule's no-fix-if-assigned-from terms.
func (c *fileCheck) isFlagged(at *site) bool {
	return c.flags != nil && c.language.IsCode() && c.flagged()[at.stretch.Start]
}

// findFlagged returns the offsets of the names and keys that get the value of a flag,
// directly or by way of a local: both x and task.mode in "x = flag; task.mode = x".
func (c *fileCheck) findFlagged() map[int]bool {
	trail := flagTrail{file: c.file, flagged: map[int]bool{}, carriers: map[string]int{}}
	flags := c.findFlags()
	for i, flag := range flags {
		trail.follow(syntax.NodeAt(c.file, flag))
		next := len(c.file.Text)
		if i+1 < len(flags) {
			next = flags[i+1]
		}
		trail.followCarriers(flag, next)
	}
	return trail.flagged
}

// findFlags returns the start of each name that holds a flag, and of each string that is one.
func (c *fileCheck) findFlags() []int {
	var starts []int
	for _, match := range syntax.Find(c.file, c.flags()) {
		here := syntax.At(c.file, match.Start)
		fillsString := here.ContentStart == match.Start && here.ContentEnd == match.End
		if here.Class == syntax.InCode || (here.Class == syntax.InString && fillsString) {
			starts = append(starts, here.Start)
		}
	}
	slices.Sort(starts)
	return starts
}

// A flagTrail follows the values of flags through a file, from its start to its end.
type flagTrail struct {
	file    *rules.File
	flagged map[int]bool
	// A carrier is a local that holds a flag, up to the end of its function.
	carriers    map[string]int
	carriersEnd int // the furthest of those ends
}

// follow flags whatever gets the value of a name or a key, if that is being read.
func (t *flagTrail) follow(value *syntax.Node) {
	if value == nil || value.IsAssigned() {
		return
	}
	for _, target := range value.Receivers() {
		t.flagged[target.Start] = true
		if target.IsLocal() {
			_, functionEnd := target.Statement.Function().Span()
			t.carriers[string(target.Text())] = functionEnd
			t.carriersEnd = max(t.carriersEnd, functionEnd)
		}
	}
}

// followCarriers follows each use of a carrier between two offsets.
func (t *flagTrail) followCarriers(from, to int) {
	text := t.file.Text[from:to]
	for start, end := range lexicon.Names(text) {
		offset := from + start
		if offset >= t.carriersEnd {
			return
		}
		if offset >= t.carriers[string(text[start:end])] {
			continue
		}
		name := syntax.NodeAt(t.file, offset)
		if name != nil && name.IsVariable() {
			t.follow(name)
		}
	}
}
