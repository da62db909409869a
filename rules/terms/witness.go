package terms

import (
	"slices"

	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A keyWitness finds where the successors of a rule's saved keys are written.
type keyWitness struct {
	keys    []string
	matcher func() *phrase.Set
}

// witness returns nil for a rule with no saved key.
func (c *checker) witness() rules.FileChecker {
	var keys []string
	for _, t := range c.terms {
		keys = append(keys, t.MigratesTo...)
	}
	if len(keys) == 0 {
		return nil
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	return &keyWitness{keys: keys, matcher: lazySet(keys)}
}

func (w *keyWitness) Cues() []string { return w.keys }

func (*keyWitness) Reads(path string) bool { return !syntax.ByPath(path).IsProse() }

// CheckFile marks the first place at which the file writes each key.
func (w *keyWitness) CheckFile(file *rules.File) []rules.Finding {
	var marks []rules.Finding
	marked := map[int]bool{} // by key
	for _, match := range syntax.Find(file, w.matcher()) {
		if marked[match.Term] {
			continue
		}
		name := syntax.NodeAt(file, match.Start)
		isTag := syntax.IsFieldTag(file, syntax.At(file, match.Start))
		if isTag || (isWhole(name, match) && writesKey(name)) {
			marked[match.Term] = true
			mark := file.At(match.Start, match.End, "")
			mark.Premise = w.keys[match.Term]
			marks = append(marks, mark)
		}
	}
	return marks
}

// isWhole reports whether a match is all of a name or a string, which may be nil.
func isWhole(name *syntax.Node, match phrase.Match) bool {
	if name == nil || match.Ending != "" {
		return false
	}
	start, end := name.ContentSpan()
	return start == match.Start && end == match.End
}

// writesKey reports whether a string is written as a key, or a name is, as in {key: x} and dict(key=x).
func writesKey(name *syntax.Node) bool {
	if name.KeyUse() == syntax.WrittenKey {
		return true
	}
	assignment, ok := name.Assignment()
	if !ok || !assignment.IsEntry {
		return false
	}
	holder := assignment.Target.Parent.Parent
	return holder.Is(syntax.Mapping) || holder.Callee().IsNamed("dict")
}
