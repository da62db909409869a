package rename

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A Summary is a rename as people read it.
type Summary struct {
	Names []*Name      // those with the most uses first
	Moves []rules.Move // in the order of their paths
}

// A Name is one spelling of a retired term, with what becomes of it.
type Name struct {
	Old, New    string
	Uses, Files int
	// Left is how many of the uses stay as they are, and Hold says why.
	Left int
	Hold *rules.Hold
	// Foreign is how many of those that stay are not the project's to change.
	Foreign int

	lastFile string
	newRank  int // how well the use that gave New stands for all
}

// IsHeld reports whether the name stays. If it does not, single uses still may, such as one in a licence.
func (n *Name) IsHeld() bool { return n.Hold != nil && (n.Hold.Everywhere || n.Left == n.Uses) }

// IsForeign reports whether no use of the name is the project's to change.
func (n *Name) IsForeign() bool { return n.Foreign == n.Uses }

// Summarize returns a row for each distinct name among findings that have been decided.
// They must be in the order of their paths.
func Summarize(findings []rules.Finding) Summary {
	var summary Summary
	byOld := map[string]*Name{}
	for i := range findings {
		f := &findings[i]
		old, replacement := NamesOf(f)
		name := byOld[old]
		if name == nil {
			name = &Name{Old: old}
			byOld[old] = name
			summary.Names = append(summary.Names, name)
		}
		name.add(f, replacement)
		if f.Fix != nil {
			summary.Moves = append(summary.Moves, f.Fix.Moves...)
		}
	}
	slices.SortFunc(summary.Names, func(a, b *Name) int {
		return cmp.Or(b.Uses-a.Uses, strings.Compare(a.Old, b.Old))
	})
	slices.SortFunc(summary.Moves, func(a, b rules.Move) int { return strings.Compare(a.From, b.From) })
	summary.Moves = slices.Compact(summary.Moves)
	return summary
}

// NamesOf returns the old and the new name under which a plan lists a finding.
func NamesOf(f *rules.Finding) (old, replacement string) {
	if f.Rename != nil && !strings.Contains(f.Rename.Old, "\n") {
		return f.Rename.Old, f.Rename.New
	}
	if !strings.Contains(f.Text, "\n") {
		return f.Text, f.Replacement
	}
	// A phrase that wraps may have the mark of a comment between its words.
	isMark := func(word string) bool { return !strings.ContainsFunc(word, lexicon.IsAlphanumeric) }
	return strings.Join(slices.DeleteFunc(strings.Fields(f.Text), isMark), " "), f.Replacement
}

func (n *Name) add(f *rules.Finding, replacement string) {
	n.Uses++
	if f.Path != n.lastFile {
		n.Files++
		n.lastFile = f.Path
	}
	// A word may become "read replica" in a comment and read_replica in code, which says more.
	rank := 1
	if f.Rename != nil && f.Rename.Role == rules.AsCode {
		rank = 2
	}
	if rank > n.newRank {
		n.New = replacement
		n.newRank = rank
	}
	if f.Fix != nil {
		return
	}
	n.Left++
	hold := f.Hold
	if hold == nil {
		hold = &rules.Hold{Place: locationOf(f).String(), Reason: "it has no new name", Release: "give its term one"}
	}
	if hold.Foreign {
		n.Foreign++
	}
	if n.Hold == nil || (hold.Everywhere && !n.Hold.Everywhere) || (n.Hold.Foreign && !hold.Foreign) {
		n.Hold = hold
	}
}

// Count returns how many of the project's own uses are renamed, and how many stay as they are.
func (s Summary) Count() (renamed, left int) {
	for _, name := range s.Names {
		renamed += name.Uses - name.Left
		left += name.Left - name.Foreign
	}
	return renamed, left
}
