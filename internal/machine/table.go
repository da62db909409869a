package machine

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// readTable reads a grid, or a table with a row for each transition.
func (m *Machine) readTable(text []byte, table markdown.Table) restatement {
	r := restatement{Copy: Copy{Noun: "table", At: table.Header.Range, Announced: true}}
	r.Partial = leadsInWith(text, table.Header.Start, excerptWords)
	r.claims = m.readGrid(table)
	if r.claims != nil {
		return r
	}
	cols := findColumns(table)
	if cols.from < 0 || cols.to < 0 {
		return r
	}
	// A column of arrows is as often a list of examples, and a table of endpoints has what one client offers.
	isOfClient := lexicon.AnyAmong(lexicon.Words(table.Header.Cells[0].Plain), "endpoint route command cli api")
	r.Partial = r.Partial || cols.from == cols.to || isOfClient
	implied := possible // what a row says by being there
	leadIn, _ := m.leadIn(text, table.Header.Start)
	if cols.verdict < 0 && leadIn == Forbidden {
		implied = Forbidden | Conditional
		r.Partial = true
	}
	var above ends
	for _, row := range table.Rows {
		next := m.readRow(row, cols, implied)
		// An empty first cell often continues the row above, but that is too unsure for a finding.
		if next.from.empty() && row.Cells[cols.from].Plain == "" && next.agrees != silent {
			next.from = above
			next.agrees = unclear
			next.request = false
		}
		above = ends{states: next.from.states}
		r.claims = append(r.claims, next)
	}
	return r
}

// tableNames returns what a table would call its states.
func tableNames(table markdown.Table) []string {
	names := gridNames(table)
	if names != nil {
		return names
	}
	cols := findColumns(table)
	if cols.from < 0 || cols.to < 0 {
		return nil
	}
	for _, row := range table.Rows {
		if cols.from == cols.to {
			names = append(names, itemNames(row.Cells[cols.from:cols.from+1])...)
			continue
		}
		names = append(names, namesIn(row.Cells[cols.from].Plain)...)
		names = append(names, namesIn(row.Cells[cols.to].Plain)...)
	}
	return names
}

// readRow reads one transition. Implied is what it says if the table has no verdicts.
func (m *Machine) readRow(row markdown.Row, cols columns, implied Verdict) claim {
	cell := func(column int) string {
		if column < 0 {
			return ""
		}
		return row.Cells[column].Plain
	}
	from := cell(cols.from)
	to := cell(cols.to)
	if cols.from == cols.to {
		from, _, to, _ = cutArrow(from)
		to, _, _, _ = cutArrow(to)
	}
	next := claim{at: row.Range, noun: "row", from: m.readEnds(from), to: m.readEnds(to), agrees: implied}
	if cols.verdict >= 0 {
		next.readCell(cell(cols.verdict))
	}
	if cols.inverted {
		next.invert(cell(cols.verdict))
	}
	for column, text := range row.Cells {
		// Under a heading such as "Refused", a bare "if busy" is no permission.
		isBare := startsAmong(lexicon.Words(text.Plain), whileWords+" "+unlessWords)
		if !isBare || column == cols.condition || (column == cols.verdict && !cols.inverted) {
			next.wording = append(next.wording, text.Plain)
		}
	}
	condition := cell(cols.condition)
	conditioned := !isBlank(condition) && !lexicon.Among(markdown.Key(condition), "none always alwaysallowed")
	next.partial = next.from.qualified || next.to.qualified || conditioned
	next.request = next.request && !lexicon.AnyAmong(lexicon.Words(cell(cols.actor)), systemWords)
	// A row across the table, such as "**From Idle**", is a heading.
	if next.to.empty() {
		next.from.unknown = ""
	}
	return next
}

// invert turns round a claim whose cell answers "Blocked?". Only a plain yes or no
// can be turned round, since "❌" there may mean either.
func (c *claim) invert(cell string) {
	plain := lexicon.AnyAmong(lexicon.Words(cell), bareYes+" "+bareNo)
	switch {
	case plain && c.agrees == Allowed:
		c.agrees = Forbidden
	case plain && c.agrees == Forbidden:
		c.agrees = Allowed
	case c.agrees != silent:
		c.agrees = unclear
	}
	c.request = c.agrees == Allowed
}

// readCell sets what a claim says from a cell that is meant to hold a verdict.
func (c *claim) readCell(text string) {
	verdict, given := readVerdict(text)
	switch {
	case isBlank(text):
		c.agrees = silent
	case given:
		c.agrees = verdict
		c.request = requestable(verdict, text)
		// A footnote may hold a condition.
		if strings.ContainsAny(text, "*†‡¹²³") || strings.Contains(text, "[^") {
			c.agrees |= Conditional
		}
	case lexicon.Among(markdown.Key(text), "system systemonly systemcontrolled systemcontrolledonly"):
		c.agrees = Forbidden
	default:
		c.agrees = unclear
	}
}

// requestable reports whether a text with that verdict offers a transition to more than the system.
func requestable(verdict Verdict, text string) bool {
	return verdict&Forbidden == 0 && !lexicon.AnyAmong(lexicon.Words(text), systemWords)
}
