package davincicheck

import (
	"cmp"
	"slices"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A record is a gate record with the document in which it stands.
type record struct {
	*gaterecord.Entry
	doc     *document
	inNotes bool // that is the change's pencil-design.md
}

// A history is the gate records of one change.
type history struct {
	all    []*record // in the order of their files, with those of pencil-design.md last
	judged []*record // see [current]
}

// records reads a document's gate records once.
func (d *document) records() []*gaterecord.Entry {
	return rules.Derive(&d.Memo, func() []*gaterecord.Entry { return gaterecord.All(d.Document) })
}

func (c *change) readHistory() history {
	notes := c.folder + davincipath.DesignNotes
	others := slices.DeleteFunc(slices.Clone(c.documents), func(name string) bool { return name == notes })
	var all []*record
	for _, name := range append(others, notes) {
		doc := c.read(name)
		if doc == nil {
			continue
		}
		for _, entry := range doc.records() {
			all = append(all, &record{Entry: entry, doc: doc, inNotes: name == notes})
		}
	}
	return history{all: all, judged: current(all)}
}

// current returns the last record of pencil-design.md and each that may be the latest, the worst first.
// Those of one file must stand together.
func current(records []*record) []*record {
	var judged []*record
	var latest, untimed []*record // at most one of each file
	for len(records) > 0 {
		count := 1
		for count < len(records) && records[count].doc == records[0].doc {
			count++
		}
		newest := latestOf(records[:count])
		last := lastOf(records[:count])
		records = records[count:]
		if newest != nil {
			latest = append(latest, newest)
		}
		switch {
		case last == nil:
		case last.inNotes:
			judged = append(judged, last)
		case last.Time.IsZero():
			untimed = append(untimed, last)
		}
	}
	for _, r := range latest {
		isSuperseded := slices.ContainsFunc(latest, func(other *record) bool { return r.Time.Before(other.Time) })
		if !isSuperseded && !slices.Contains(judged, r) {
			judged = append(judged, r)
		}
	}
	// A record with no time may be the latest, which matters if it is bad or stands alone.
	standAlone := len(judged) == 0
	for _, r := range untimed {
		if standAlone || r.Statuses.Worst() > gate.Pass {
			judged = append(judged, r)
		}
	}
	slices.SortStableFunc(judged, func(a, b *record) int { return cmp.Compare(b.Statuses.Worst(), a.Statuses.Worst()) })
	return judged
}

// lastOf returns the last of the records that is not called an earlier run, or nil.
func lastOf(records []*record) *record {
	for _, r := range slices.Backward(records) {
		if !r.Earlier {
			return r
		}
	}
	return nil
}

// latestOf returns the latest of the records that have a time, or nil. A tie goes to the later in the list.
func latestOf(records []*record) *record {
	var latest *record
	for _, r := range records {
		if !r.Time.IsZero() && (latest == nil || !r.Time.Before(latest.Time)) {
			latest = r
		}
	}
	return latest
}

// unliftedBlock returns a record whose BLOCK in some layer stands, or nil. It does if a judged
// record skips that layer, and it would be judged itself but for the records that do.
func (h history) unliftedBlock() *record {
	for layer := range gate.Final {
		skips := func(r *record) bool { return r.Statuses[layer] == gate.Skip || r.Statuses[layer] == gate.Unknown }
		if !slices.ContainsFunc(h.judged, skips) {
			continue
		}
		for _, r := range current(slices.DeleteFunc(slices.Clone(h.all), skips)) {
			if r.Statuses[layer] == gate.Block {
				return r
			}
		}
	}
	return nil
}

// lastReviews returns, for each screen that was ever reviewed, the record of its latest review.
func (h history) lastReviews() map[string]*record {
	reviews := map[string]*record{}
	for _, r := range slices.Concat(h.all, h.judged) {
		for _, id := range r.Reviewed {
			if reviews[id] == nil || !r.Time.Before(reviews[id].Time) {
				reviews[id] = r
			}
		}
	}
	return reviews
}
