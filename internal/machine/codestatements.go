package machine

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file reads the tables that are written as statements, and not as one literal.

// A chainReader reads the calls of a builder: source(A).target(B), or state(A) { on(E) { transitionTo(B) } }.
type chainReader struct {
	source  syntax.Row
	records []record
}

// builderRecords reads the calls of a builder. The statements between them add nothing, unless they loop or branch.
func builderRecords(rows []syntax.Row) (records []record, whole bool) {
	whole = true
	for _, row := range rows {
		var chain chainReader
		chain.read(row, 0)
		records = append(records, chain.records...)
		whole = whole && !hasRole(row, syntax.Keyword)
	}
	return records, whole
}

func (c *chainReader) read(row syntax.Row, depth int) {
	for _, piece := range row {
		if piece.Role != syntax.Bracket {
			continue
		}
		call := markdown.Key(piece.Text)
		arguments := syntax.Row{{Role: syntax.Bracket, Rows: piece.Rows}}
		switch {
		case lexicon.Among(call, sourceCalls):
			c.source = arguments
		case c.source == nil:
		case lexicon.Among(call, targetCalls):
			cells := []syntax.Row{c.source, arguments}
			c.records = append(c.records, record{cells: cells, at: rangeOf(piece), labelled: true})
		case depth < maxCellDepth:
			for _, inner := range piece.Rows {
				c.read(inner, depth+1)
			}
		}
	}
}

// storedRecords reads t.put(A, …) and builder().put(A, …).put(B, …). The statements between them
// add nothing, unless they loop, branch or store in some other way.
func storedRecords(rows []syntax.Row) (records []record, whole bool) {
	whole = true
	for _, row := range rows {
		if hasRole(row, syntax.Keyword, syntax.Link) {
			whole = false
			continue
		}
		for i, piece := range row {
			// In `t[A] = set(B, C)`, the call is a value.
			isMethod := piece.Owner != "" || (i > 0 && row[i-1].Role == syntax.Bracket)
			isCall := piece.Role == syntax.Bracket && isMethod
			switch {
			case isCall && len(piece.Rows) >= 2 && lexicon.Among(markdown.Key(piece.Text), changeWords):
				records = append(records, record{cells: piece.Rows, at: rangeOf(piece)})
			case piece.Role == syntax.Subscript,
				piece.Role == syntax.Bracket && i == len(row)-1 && linkIn(row) < 0 && mayStore(piece):
				whole = false
			}
		}
	}
	if len(records) < 2 {
		return nil, false
	}
	return records, whole
}

// mayStore reports whether a call that stands as a statement may add to a table, as fill(t) may.
func mayStore(call syntax.Piece) bool {
	return !lexicon.AnyAmong(nameWords(call.Text), "build unmodifiable freeze copy import")
}

// conditionRecords reads arms such as `case from == A && to == B: return apply()`. What a call
// means is not known, so the arms that end in another call than the first does are left out.
func conditionRecords(rows []syntax.Row) (records []record, whole bool) {
	var firstCall string
	for _, row := range rows {
		link := linkIn(row)
		if link < 1 || row[link].Role != syntax.Link {
			continue
		}
		cells := comparedValues(row[:link])
		if cells == nil {
			continue
		}
		call := callIn(row[link+1:])
		if records == nil {
			firstCall = call
		}
		if call == firstCall {
			at := markdown.Range{Start: row[0].Start, End: row[link-1].End}
			records = append(records, record{cells: append(cells, row[link+1:]), at: at})
		}
	}
	return records, false
}

// comparedValues returns A and B for `x == A && y == B`, and nil for any other condition.
func comparedValues(condition syntax.Row) []syntax.Row {
	and := slices.IndexFunc(condition, func(piece syntax.Piece) bool { return piece.Text == "&&" })
	if and < 0 {
		return nil
	}
	var values []syntax.Row
	for _, side := range []syntax.Row{condition[:and], condition[and+1:]} {
		if len(side) != 3 || side[1].Role != syntax.Equals {
			return nil
		}
		values = append(values, side[2:])
	}
	return values
}

// callIn returns the name of the call with which an arm ends, or "".
func callIn(arm syntax.Row) string {
	if len(arm) == 0 || arm[len(arm)-1].Role != syntax.Bracket {
		return ""
	}
	last := arm[len(arm)-1]
	if last.Text != "" || len(last.Rows) == 0 {
		return last.Text
	}
	return callIn(last.Rows[len(last.Rows)-1])
}
