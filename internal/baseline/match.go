package baseline

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// Match reports, for each finding, whether the baseline holds it.
//
// Where there are more copies of a finding than the baseline counts, it holds
// those that preferred marks, and then the earliest. Preferred is nil, or has a
// value for each finding. Entries that need types count only if withTypes says
// that the findings come from a run that had them.
func (b Baseline) Match(findings []rules.Finding, withTypes bool, preferred []bool) []bool {
	matched := make([]bool, len(findings))
	if len(b.entries) == 0 {
		return matched
	}
	used := make([]int, len(b.entries)) // how much of each entry's count is spent
	claim := func(finding *rules.Finding) bool {
		start, end := b.rangeOf(identify(finding))
		for i := start; i < end; i++ {
			e := &b.entries[i]
			if used[i] < e.count && (withTypes || !e.typed) {
				used[i]++
				return true
			}
		}
		return false
	}
	for i := range preferred {
		if preferred[i] {
			matched[i] = claim(&findings[i])
		}
	}
	for i := range findings {
		if preferred == nil || !preferred[i] {
			matched[i] = claim(&findings[i])
		}
	}
	return matched
}

// Intersect returns what both baselines hold, with the lesser count.
func (b Baseline) Intersect(other Baseline) Baseline {
	var entries []entry
	for _, ours := range b.entries {
		start, end := other.rangeOf(ours.identity)
		for _, theirs := range other.entries[start:end] {
			if theirs.typed == ours.typed {
				ours.count = min(ours.count, theirs.count)
				entries = append(entries, ours)
			}
		}
	}
	return Baseline{entries: entries}
}

// rangeOf returns where the entries of an identity are. There are at most two:
// one for the findings that need types, and one for the rest.
func (b Baseline) rangeOf(id identity) (start, end int) {
	start = b.search(id)
	end = start
	for end < len(b.entries) && b.entries[end].identity == id {
		end++
	}
	return start, end
}

// search returns the index of the first entry that does not sort before an identity.
func (b Baseline) search(id identity) int {
	index, _ := slices.BinarySearchFunc(b.entries, entry{identity: id}, compare)
	return index
}
