package gaterecord

import (
	"cmp"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A Stray is a status of the gate that is logged in a field or a row of a table, and not in a
// record. It lacks the facts of a record, so it can block a change but never pass one.
type Stray struct {
	markdown.Range
	Time    Period // zero if it has none
	subject string // the layer that it is about, by markdown.Key; empty for the whole gate
	status  gate.Status
}

// StrayBlocks returns each stray BLOCK that nothing else in its document lifts. A stray lifts those of an
// earlier time, and those above it that are about the same layer. A record lifts those above it with no time.
func StrayBlocks(doc *markdown.Document, records []*Entry) []Stray {
	var inRecords cover.Set
	lastRecord := -1
	for _, record := range records {
		inRecords = inRecords.With(record.extent.Start, record.extent.End)
		lastRecord = record.extent.Start
	}
	var all []Stray
	tables := doc.Tables
	examples := doc.Whole().Examples()
	for _, section := range cutAtHeadings(doc) {
		var found []Stray
		for ; len(tables) > 0 && tables[0].Header.Start < section.End; tables = tables[1:] {
			found = append(found, strayRows(tables[0])...)
		}
		// A record answers for its own statuses, and notes or plans may speak of any. Only a log counts there.
		if inRecords.Holds(section.Start) || deniesLatestRun(section.Heading) {
			found = slices.DeleteFunc(found, func(s Stray) bool { return s.Time.IsZero() })
		} else {
			found = withFields(found, section)
		}
		if !examples.Holds(section.Start) {
			all = append(all, found...)
		}
	}
	return slices.DeleteFunc(latestStrays(all), func(s Stray) bool {
		return s.status != gate.Block || (s.Time.IsZero() && s.Start < lastRecord)
	})
}

// latestStrays returns the strays that no other lifts.
func latestStrays(all []Stray) []Stray {
	var latest []Stray // for each subject, at most one with a time and one without
	var newest Period
	for _, next := range all {
		// A run that skipped a layer says nothing of it.
		if next.status == gate.Unknown || next.status == gate.Skip {
			continue
		}
		if newest.IsZero() || newest.Before(next.Time) {
			newest = next.Time
		}
		isLater := func(s Stray) bool { return s.subject == next.subject && next.Time.Before(s.Time) }
		if slices.ContainsFunc(latest, isLater) {
			continue
		}
		isLifted := func(s Stray) bool { return s.subject == next.subject && (s.Time.IsZero() || !next.Time.IsZero()) }
		latest = append(slices.DeleteFunc(latest, isLifted), next)
	}
	return slices.DeleteFunc(latest, func(s Stray) bool { return s.Time.Before(newest) })
}

// strayRows returns the statuses in a column that names the gate or a layer, and
// those in a column such as Result if the row names one.
func strayRows(table markdown.Table) []Stray {
	var found []Stray
	titles := table.Header.Cells
	timeColumn := slices.IndexFunc(titles, func(title markdown.Text) bool { return isTimeLabel(title.Plain) })
	for _, row := range table.Rows {
		for i, cell := range row.Cells {
			subject, ok := subjectOf(titles[i].Plain)
			if !ok && isOverall(titles[i].Plain) {
				subject, ok = subjectAmong(slices.Concat(row.Cells, titles))
			}
			if !ok {
				continue
			}
			stray := Stray{Range: row.Range, subject: subject}
			stray.status = plainStatus(markdown.Field{Parts: []markdown.Part{{Plain: cell.Plain}}})
			if timeColumn >= 0 {
				stray.Time = readTime(row.Cells[timeColumn].Plain)
			}
			found = append(found, stray)
		}
	}
	return found
}

// withFields adds to the rows of a section its fields such as "Runtime gate: BLOCK", and "Result: BLOCK"
// if its heading names the gate. What has no time of its own takes that of the section.
func withFields(rows []Stray, section markdown.Section) []Stray {
	found := rows
	headingSubject, isOfGate := subjectOf(section.Heading.Plain)
	isWanted := func(label string) bool {
		_, ok := subjectOf(label)
		return ok || (isOfGate && isOverall(label))
	}
	fields := section.Search(isWanted)
	for _, field := range fields {
		subject, ok := subjectOf(field.Label)
		if !ok {
			subject = headingSubject
		}
		status := plainStatus(field)
		// The BLOCK of one layer, with no other status beside it, may be a remark on any run.
		isRemark := status == gate.Block && subject != "" && len(fields) == 1
		if !field.Quoted && !isRemark {
			found = append(found, Stray{Range: field.Range, subject: subject, status: status})
		}
	}
	if found == nil {
		return nil
	}
	written := section.Heading.Plain
	for _, field := range section.Search(isTimeLabel) {
		written = field.First()
	}
	when := readTime(written)
	for i := range found {
		found[i].Time = cmp.Or(found[i].Time, when)
	}
	slices.SortStableFunc(found, func(a, b Stray) int { return a.Start - b.Start })
	return found
}

// subjectOf returns the layer that a label names, or "" if it names the whole gate.
func subjectOf(label string) (subject string, ok bool) {
	key := markdown.Key(label)
	for _, layer := range layerLabels() {
		if key == markdown.Key(layer) {
			return key, true
		}
	}
	return "", strings.Contains(key, "runtimegate") || (strings.Contains(key, "gate") && isOverall(label))
}

func subjectAmong(cells []markdown.Text) (subject string, ok bool) {
	for _, cell := range cells {
		if subject, ok := subjectOf(cell.Plain); ok {
			return subject, true
		}
	}
	return "", false
}
