package guard

import (
	"slices"
	"sort"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A mention is where one of the rule's terms stands in the file.
type mention struct {
	start, end int
	term       int
}

// findCues returns the offsets of the flag and the guarded names, outside comments.
func (c *checker) findCues(file *rules.File) []int {
	var cues []int
	for _, match := range c.cues().Find(file.Text) {
		syntax.NoteDoubt(file, match.Start)
		if syntax.At(file, match.Start).Class != syntax.InComment {
			cues = append(cues, match.Start)
		}
	}
	return cues
}

// isIdle reports whether a statement is a named function with no cue. Unless it
// sees the locals of another, nothing in it can be wrong.
func (w *walker) isIdle(st *syntax.Statement) bool {
	start, end := st.Span()
	return st.IsFunction && w.summary == nil && !hasBetween(w.cues, start, end)
}

// mentionsIn returns the mentions that start in a range of bytes.
func (w *walker) mentionsIn(start, end int) []mention {
	first := sort.Search(len(w.mentions), func(i int) bool { return w.mentions[i].start >= start })
	last := first
	for last < len(w.mentions) && w.mentions[last].start < end {
		last++
	}
	return w.mentions[first:last]
}

// isPastCues reports whether nothing from a statement to the end of its scope can be wrong.
// That is so once no cue is left, unless the flag lives on in a local or decides the
// branch. A comparison that lets the rival pass may matter at any later point.
func (w *walker) isPastCues(st *syntax.Statement) bool {
	start, _ := st.Span()
	isInPlay := w.summary != nil || w.gate != nil || w.holdsFlag || w.rule.rival != ""
	return !isInPlay && !hasBetween(w.cues, start, w.end)
}

// atStake are the roles of the names that a finding can be about.
const atStake = roleTo | roleFunction | roleTarget | roleControl | roleChoice | roleGuarded

// isPastStakes reports whether the rest of a function, from a statement on, mentions nothing
// that a finding could be about, whatever it does with the flag or the test.
func (w *walker) isPastStakes(st *syntax.Statement) bool {
	if w.summary != nil || w.function.name == nil || w.is(w.function.name, atStake) {
		return false
	}
	start, _ := st.Span()
	return !hasBetween(w.stakes, start, w.end)
}

// hasBetween reports whether one of some sorted offsets lies in a range.
func hasBetween(offsets []int, start, end int) bool {
	next, _ := slices.BinarySearch(offsets, start)
	return next < len(offsets) && offsets[next] < end
}

// findMentions searches some outermost statements, but for their idle functions, which are most of a file.
func (w *walker) findMentions(statements []*syntax.Statement) {
	from, _ := statements[0].Span()
	_, end := statements[len(statements)-1].Span()
	var skipIdle func(body []*syntax.Statement)
	skipIdle = func(body []*syntax.Statement) {
		for _, st := range body {
			if w.isIdle(st) {
				idleStart, idleEnd := st.Span()
				w.addMentions(from, idleStart)
				from = max(from, idleEnd)
			} else if !st.IsFunction {
				skipIdle(st.Body)
			}
		}
	}
	skipIdle(statements)
	w.addMentions(from, end)
}

// addMentions searches a range of bytes, leaving out any part that an earlier search has covered.
func (w *walker) addMentions(start, end int) {
	start = max(start, w.searched)
	if start >= end {
		return
	}
	w.searched = end
	for _, match := range w.rule.matcher().Find(w.file.Text[start:end]) {
		// An abbreviation takes no ending but the plural's: "pred" is no form of "pr".
		inflected := match.Ending != "" && match.Ending != "s" && len(w.rule.terms[match.Term]) <= 3
		if match.Wrapped || match.Emphasis || inflected {
			continue
		}
		found := mention{start: start + match.Start, end: start + match.End, term: match.Term}
		w.mentions = append(w.mentions, found)
		if w.rule.meanings[found.term].role&atStake != 0 {
			w.stakes = append(w.stakes, found.start)
		}
	}
}

// meaning returns all that a name or a string means to the rule.
func (w *walker) meaning(n *syntax.Node) meaning { return w.meaningFrom(n, n.Start) }

// ending returns what the last words of a name mean. OrderStatus ends in a status, and StatusLabel does not.
func (w *walker) ending(n *syntax.Node) meaning {
	_, end := n.ContentSpan()
	return w.meaningFrom(n, end)
}

// meaningFrom sums up the terms in a node that reach to an offset or beyond it.
func (w *walker) meaningFrom(n *syntax.Node, reach int) meaning {
	var sum meaning
	for _, mention := range w.mentionsIn(n.Start, n.End) {
		if mention.end > n.End || mention.end < reach {
			continue
		}
		term := w.rule.meanings[mention.term]
		if term.role&(roleFrom|roleTo) != 0 {
			sum.role &^= roleFrom | roleTo // the last word says what a thing is: a task_env is an env
		}
		sum.role |= term.role
		sum.subject |= term.subject
		sum.constant |= term.constant
	}
	return sum
}

// is reports whether a node, which may be nil, is an identifier with any of the roles.
func (w *walker) is(n *syntax.Node, roles role) bool {
	return n.Is(syntax.Identifier) && w.meaning(n).role&roles != 0
}

// isKey reports the same of a string that names an attribute.
func (w *walker) isKey(n *syntax.Node, roles role) bool {
	return n.Is(syntax.Literal) && w.meaning(n).role&roles != 0
}
