package terms

import (
	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
)

// isFlagged reports whether the name or key at a site is assigned from a flag, which
// is one of the rule's no-fix-if-assigned-from terms.
func (c *fileCheck) isFlagged(at *site) bool {
	return c.flags != nil && c.language.IsCode() && c.flagged()[at.stretch.Start]
}

// findFlagged returns the offsets of the names and keys that get the value of a flag,
// directly or by way of a local: both x and task.mode in "x = flag; task.mode = x".
func (c *fileCheck) findFlagged() map[int]bool {
	flagged := map[int]bool{}
	flags := c.findFlags()
	if len(flags) == 0 {
		return flagged
	}
	text := c.file.Text
	carriers := map[string]int{} // the locals that hold a flag, and where the function of each ends
	for start, end := range lexicon.Names(text) {
		isFlag := flags.Overlaps(start, end)
		if !isFlag && start >= carriers[string(text[start:end])] {
			continue
		}
		value := syntax.NodeAt(c.file, start)
		if value == nil || value.IsAssigned() || (!isFlag && !value.IsVariable()) {
			continue
		}
		for _, target := range value.Receivers() {
			flagged[target.Start] = true
			if target.IsLocal() {
				_, functionEnd := target.Statement.Function().Span()
				carriers[string(target.Text())] = functionEnd
			}
		}
	}
	return flagged
}

// findFlags returns where a flag stands in a name, or is the whole of a string.
func (c *fileCheck) findFlags() cover.Set {
	var flags cover.Set
	for _, match := range syntax.Find(c.file, c.flags()) {
		here := syntax.At(c.file, match.Start)
		fillsString := here.Class == syntax.InString && here.ContentStart == match.Start && here.ContentEnd == match.End
		if here.Class == syntax.InCode || fillsString {
			flags = flags.With(match.Start, match.End)
		}
	}
	return flags
}
