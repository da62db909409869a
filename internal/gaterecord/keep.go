package gaterecord

import (
	"maps"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/markdown"
)

// FirstLost returns the index of the first of a document's old records that is not
// among its records of now, unaltered and in the same order; or -1 if all are kept.
// Only what they say is compared, so a formatter may respace them.
func FirstLost(old, now []*Entry) int {
	last := Last(old)
	for i, entry := range old {
		kept := slices.IndexFunc(now, func(other *Entry) bool { return other.keeps(entry, entry == last) })
		if kept < 0 {
			return i
		}
		now = now[kept+1:]
	}
	return -1
}

// keeps reports whether e says what old said. If mayGrow, it may add an acceptance and notes.
func (e *Entry) keeps(old *Entry, mayGrow bool) bool {
	if e.Time != old.Time || !e.hasFactsOf(old) {
		return false
	}
	for _, label := range slices.Concat(requiredLabels(), optionalLabels()) {
		before := old.fields[label].Value()
		was := markdown.Key(before)
		is := markdown.Key(e.fields[label].Value())
		isRemark := label == labelNotes || label == labelAccepted
		switch {
		case is == was:
		case !mayGrow:
			return false
		case isRemark && (!gatevalue.IsReason(before) || strings.Contains(is, was)):
		case was != "" && strings.HasPrefix(is, was): // A note right below a field reads as more of its value.
		default:
			return false
		}
	}
	return true
}

func (e *Entry) hasFactsOf(other *Entry) bool {
	return e.Editor == other.Editor &&
		e.Registered == other.Registered &&
		e.Visible == other.Visible &&
		e.Statuses == other.Statuses &&
		e.Earlier == other.Earlier &&
		slices.Equal(e.Anchors, other.Anchors) &&
		slices.Equal(e.Reviewed, other.Reviewed) &&
		maps.Equal(e.Digests, other.Digests)
}
