package gaterecord

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A Row is a run of the gate that is logged as one row of a table. It lacks the
// fields of a record, so it can block a change but never pass one.
type Row struct {
	markdown.Range
	Time    Period
	blocked bool
}

// BlockedRows returns the latest run of each table of runs, where that is a BLOCK.
func BlockedRows(doc *markdown.Document) []Row {
	var blocked []Row
	examples := doc.Whole().Examples()
	for _, table := range doc.Tables {
		var latest Row
		for _, row := range table.Rows {
			run, ok := readRow(table.Header, row)
			if ok && !run.Time.Before(latest.Time) {
				latest = run
			}
		}
		if latest.blocked && !inAny(examples, latest.Start) {
			blocked = append(blocked, latest)
		}
	}
	return blocked
}

// readRow takes a row with a time and a status of the gate: one in a column that
// names the gate or a layer, or in a column such as Result if the row names one.
func readRow(header, row markdown.Row) (run Row, ok bool) {
	run.Range = row.Range
	isOfGate := slices.ContainsFunc(row.Cells, namesGate) || slices.ContainsFunc(header.Cells, namesGate)
	for i, cell := range row.Cells {
		title := header.Cells[i]
		switch {
		case isTimeLabel(title.Plain):
			run.Time = readTime(cell.Plain)
		case namesGate(title), isOfGate && isOverall(title.Plain):
			status, err := ReadStatus(markdown.Field{Parts: []markdown.Part{{Plain: cell.Plain}}})
			ok = ok || err == nil
			run.blocked = run.blocked || status == gate.Block
		}
	}
	return run, ok && !run.Time.IsZero()
}

func namesGate(cell markdown.Text) bool {
	key := markdown.Key(cell.Plain)
	isLayer := func(label string) bool { return markdown.Key(label) == key }
	return strings.Contains(key, "runtimegate") || slices.ContainsFunc(layerLabels(), isLayer)
}
