// Package cover keeps sets of offsets in a text.
package cover

import "sort"

// A Set holds offsets, as sorted ranges that do not touch. Its zero value is empty.
type Set []span

type span struct{ start, end int }

// With returns the set with the offsets from start up to end added. Ranges must be
// added in the order of their starts. Like append, it may use the memory of s.
func (s Set) With(start, end int) Set {
	last := len(s) - 1
	if last >= 0 && start <= s[last].end {
		s[last].end = max(s[last].end, end)
		return s
	}
	return append(s, span{start: start, end: end})
}

// Overlaps reports whether the set has any offset from start up to end.
func (s Set) Overlaps(start, end int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].end > start })
	return i < len(s) && s[i].start < end
}

// Holds reports whether the set has an offset.
func (s Set) Holds(offset int) bool { return s.Overlaps(offset, offset+1) }
