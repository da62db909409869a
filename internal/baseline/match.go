package baseline

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// Match reports, for each finding, whether the baseline holds it. Where there
// are more copies than it counts, it holds those that first marks, which may be
// nil, and then the earliest. Entries that need types count only if typed says
// that the findings come from a run that had them.
func (b Baseline) Match(findings []rules.Finding, typed bool, first []bool) []bool {
	held := make([]bool, len(findings))
	if len(b.entries) == 0 {
		return held
	}
	taken := make([]int, len(b.entries))
	take := func(i int) {
		id := identify(&findings[i])
		for at := b.search(id); at < len(b.entries) && b.entries[at].identity == id; at++ {
			if e := &b.entries[at]; taken[at] < e.count && (typed || !e.typed) {
				taken[at]++
				held[i] = true
				break
			}
		}
	}
	for i := range first {
		if first[i] {
			take(i)
		}
	}
	for i := range findings {
		if first == nil || !first[i] {
			take(i)
		}
	}
	return held
}

// Intersect returns what both baselines hold, with the lesser count.
func (b Baseline) Intersect(other Baseline) Baseline {
	var entries []entry
	for _, e := range b.entries {
		for at := other.search(e.identity); at < len(other.entries) && other.entries[at].identity == e.identity; at++ {
			if other.entries[at].typed == e.typed {
				e.count = min(e.count, other.entries[at].count)
				entries = append(entries, e)
			}
		}
	}
	return Baseline{entries}
}

// search returns where the entries of an identity start, or would.
func (b Baseline) search(id identity) int {
	at, _ := slices.BinarySearchFunc(b.entries, entry{identity: id}, compare)
	return at
}
