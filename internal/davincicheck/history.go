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
	doc *document
}

// A history is the gate records of one change.
type history struct {
	all []*record // in the order of their files, with those of pencil-design.md last

	// judged has the last record of pencil-design.md and each that may be the latest, the worst first.
	judged []*record
}

// records reads a document's gate records once.
func (d *document) records() []*gaterecord.Entry {
	return rules.Derive(&d.Memo, func() []*gaterecord.Entry { return gaterecord.All(d.Document) })
}

func (c *change) readHistory() history {
	notes := c.folder + davincipath.DesignNotes
	others := slices.DeleteFunc(slices.Clone(c.documents), func(name string) bool { return name == notes })
	var h history
	var last *record              // of pencil-design.md
	var latest, untimed []*record // at most one of each file
	for _, name := range append(others, notes) {
		records := c.recordsIn(name)
		h.all = append(h.all, records...)
		newest := latestOf(records)
		if newest != nil {
			latest = append(latest, newest)
		}
		final := lastOf(records)
		switch {
		case name == notes:
			last = final
		case final != nil && final.Time.IsZero():
			untimed = append(untimed, final)
		}
	}
	if last != nil {
		h.judged = []*record{last}
	}
	for _, r := range latest {
		isSuperseded := slices.ContainsFunc(latest, func(other *record) bool { return r.Time.Before(other.Time) })
		if r != last && !isSuperseded {
			h.judged = append(h.judged, r)
		}
	}
	// A record with no time may be the latest, which matters if it is bad or stands alone.
	standAlone := len(h.judged) == 0
	for _, r := range untimed {
		if standAlone || r.Statuses.Worst() > gate.Pass {
			h.judged = append(h.judged, r)
		}
	}
	slices.SortStableFunc(h.judged, func(a, b *record) int {
		return cmp.Compare(b.Statuses.Worst(), a.Statuses.Worst())
	})
	return h
}

func (c *change) recordsIn(name string) []*record {
	doc := c.read(name)
	if doc == nil {
		return nil
	}
	var records []*record
	for _, entry := range doc.records() {
		records = append(records, &record{Entry: entry, doc: doc})
	}
	return records
}

// lastOf returns the last of one file's records, as [gaterecord.Last] picks it, or nil.
func lastOf(records []*record) *record {
	if len(records) == 0 {
		return nil
	}
	entries := records[0].doc.records()
	i := slices.Index(entries, gaterecord.Last(entries))
	if i < 0 {
		return nil
	}
	return records[i]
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

// unliftedBlock returns a record whose BLOCK in some layer stands, since a judged
// record skips that layer, as did all the records between the two. Otherwise it returns nil.
func (h history) unliftedBlock() *record {
	for layer := range gate.Final {
		skips := func(r *record) bool { return r.Statuses[layer] == gate.Skip }
		if !slices.ContainsFunc(h.judged, skips) {
			continue
		}
		ran := slices.DeleteFunc(slices.Clone(h.all), skips)
		latest := latestOf(ran)
		if latest != nil && latest.Statuses[layer] == gate.Block {
			return latest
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
