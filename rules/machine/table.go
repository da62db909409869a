package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/markdown"
)

// The words in the headings of a table.
const (
	fromHeadings      = "from current source src origin old previous prev start starting"
	toHeadings        = "to target targets next destination destinations dest dst new requested"
	stateHeadings     = "state states mode modes status statuses phase stage"
	verdictHeadings   = "allowed allow valid permitted legal verdict accepted possible supported ok requestable"
	conditionHeadings = "condition conditions guard guards when if unless precondition preconditions requires"
	actorHeadings     = "by who actor initiator"
)

func (m *Machine) readTable(text []byte, table markdown.Table) restatement {
	r := restatement{sort: "table", at: table.Header.Range, whole: true}
	if r.claims = m.readGrid(table); r.claims != nil {
		return r
	}
	c := findColumns(table)
	if c.from < 0 || c.to < 0 {
		return r
	}
	bare := possible
	if c.verdict < 0 && leadsInForbidden(text, table.Header.Start) {
		bare, r.whole = Forbidden|Conditional, false
	}
	var above ends
	for _, row := range table.Rows {
		next := m.readRow(row, c, bare)
		// An empty first cell often continues the row above, but is too unsure to judge.
		if next.from.empty() && row.Cells[c.from].Plain == "" && next.agrees != silent {
			next.from, next.agrees, next.request = above, unclear, false
		}
		above = ends{states: next.from.states}
		r.claims = append(r.claims, next)
	}
	return r
}

// columns are where a table with a row per transition has what; -1 is nowhere.
type columns struct {
	from, to, verdict, condition, actor int

	inverted bool // the verdict answers "Blocked?"
}

func findColumns(table markdown.Table) columns {
	headings := make([][]string, len(table.Header.Cells))
	for i, cell := range table.Header.Cells {
		headings[i] = nameWords(cell.Plain)
	}
	// take gives each column one use at most.
	take := func(fits func(heading []string) bool) int {
		i := slices.IndexFunc(headings, func(h []string) bool { return h != nil && fits(h) })
		if i >= 0 {
			headings[i] = nil
		}
		return i
	}
	holding := func(list string) func([]string) bool {
		return func(h []string) bool { return anyAmong(h, list) && !negative(h) }
	}
	// "Allowed to switch?" and "Next step" are not the column that "Next state" is.
	plainly := func(list string) func([]string) bool {
		return func(h []string) bool {
			return anyAmong(h, list) && !slices.ContainsFunc(h, func(w string) bool { return !among(w, list) && !among(w, stateHeadings) })
		}
	}
	first := func(tests ...func([]string) bool) int {
		for _, fits := range tests {
			if i := take(fits); i >= 0 {
				return i
			}
		}
		return -1
	}
	var c columns
	c.from = first(plainly(fromHeadings), holding("from current source"))
	c.to = first(plainly(toHeadings), holding("to target targets next destination"), holding("transitions"))
	if c.from < 0 {
		c.from = take(plainly(stateHeadings))
	} else if c.to < 0 && c.from > 0 {
		c.to = take(plainly(stateHeadings))
	}
	c.condition = take(holding(conditionHeadings))
	c.actor = take(holding(actorHeadings))
	if c.verdict = take(holding(verdictHeadings)); c.verdict < 0 {
		c.verdict = take(func(h []string) bool { return len(h) <= 2 && negative(h) && !anyAmong(h, "reason message") })
		c.inverted = c.verdict >= 0
	}
	for i, heading := range headings {
		if c.verdict < 0 && heading != nil && holdsVerdicts(table, i, heading) {
			c.verdict = i
		}
	}
	return c
}

// holdsVerdicts finds the verdicts under a heading such as "Result". Plain yes
// and no do not show it, since they may answer "Saves first?".
func holdsVerdicts(table markdown.Table, column int, heading []string) bool {
	worded := anyAmong(heading, "can may result outcome status decision")
	count := 0
	for _, row := range table.Rows {
		if cell := row.Cells[column].Plain; !blank(cell) {
			if _, given := readVerdict(cell); !given {
				return false
			}
			count++
			worded = worded || anyAmong(words(cell), yesWords) || anyAmong(words(cell), noWords)
		}
	}
	return worded && count == len(table.Rows)
}

func (m *Machine) readRow(row markdown.Row, c columns, bare Verdict) claim {
	cell := func(column int) string {
		if column < 0 {
			return ""
		}
		return row.Cells[column].Plain
	}
	next := claim{at: row.Range, sort: "row", from: m.readEnds(cell(c.from)), to: m.readEnds(cell(c.to)), agrees: bare}
	if c.verdict >= 0 {
		next.readCell(cell(c.verdict))
	}
	if c.inverted && anyAmong(words(cell(c.verdict)), bareYes+" "+bareNo) && (next.agrees == Allowed || next.agrees == Forbidden) {
		next.agrees ^= Allowed | Forbidden
		next.request = next.agrees == Allowed
	} else if c.inverted && next.agrees != silent {
		next.agrees, next.request = unclear, false
	}
	condition := cell(c.condition)
	next.partial = next.from.qualified || next.to.qualified || !blank(condition) && !among(markdown.Key(condition), "none always alwaysallowed")
	next.request = next.request && !anyAmong(words(cell(c.actor)), systemWords)
	// A row across the table, such as "**From Idle**", is a heading.
	if next.to.empty() {
		next.from.unknown = ""
	}
	return next
}

// readCell sets what a claim says from a cell that is meant to hold a verdict.
func (c *claim) readCell(text string) {
	switch verdict, given := readVerdict(text); {
	case blank(text):
		c.agrees = silent
	case given:
		c.agrees, c.request = verdict, requestable(verdict, text)
	case among(markdown.Key(text), "system systemonly systemcontrolled systemcontrolledonly"):
		c.agrees = Forbidden
	default:
		c.agrees = unclear
	}
}

func requestable(verdict Verdict, text string) bool {
	return verdict&Forbidden == 0 && !anyAmong(words(text), systemWords)
}

// readGrid reads a table with from-states down and to-states across, and returns nil for any other.
func (m *Machine) readGrid(table markdown.Table) []claim {
	across := make([]ends, len(table.Header.Cells))
	for i, cell := range table.Header.Cells[1:] {
		across[i+1] = m.readEnds(cell.Plain)
	}
	if naming(across) < min(2, len(m.States)-1) {
		return nil
	}
	down := make([]ends, len(table.Rows))
	for i, row := range table.Rows {
		down[i] = m.readEnds(row.Cells[0].Plain)
	}
	// With few states down the side it may say who can do what in each state.
	corner := table.Header.Cells[0].Plain
	if naming(down) == 0 || naming(down) < m.enough() && !anyAmong(nameWords(corner), fromHeadings+" "+toHeadings) {
		return nil
	}
	transposed := slices.Equal(words(corner), []string{"to", "from"}) && strings.Contains(corner, `\`) && !strings.ContainsAny(corner, "→↓")
	var strangers, claims []claim
	for i, row := range table.Rows {
		for j, cell := range row.Cells[1:] {
			next := claim{at: row.Range, sort: "row", from: down[i], to: across[j+1]}
			next.partial = next.from.qualified || next.to.qualified
			next.readCell(cell.Plain)
			// An unknown heading is a state only if a plain verdict stands in its row or column.
			marked := next.agrees != silent && next.agrees != unclear && len(words(cell.Plain)) <= 1
			if next.to.unknown != "" {
				if marked {
					strangers = append(strangers, claim{at: table.Header.Range, to: next.to})
				}
				continue
			}
			if !marked {
				next.from.unknown = ""
			}
			if transposed {
				next.from, next.to = next.to, next.from
			}
			claims = append(claims, next)
		}
	}
	if !slices.ContainsFunc(claims, func(c claim) bool { return c.agrees != silent && c.agrees != unclear }) {
		return nil
	}
	return append(strangers, claims...)
}

// naming counts the cells that name a state.
func naming(cells []ends) (count int) {
	for _, e := range cells {
		if len(e.states) > 0 {
			count++
		}
	}
	return count
}
