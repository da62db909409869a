package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// The words in the headings of a table.
const (
	fromHeadings      = "from current source src origin old previous prev start starting before"
	toHeadings        = "to target targets next destination destinations dest dst new requested after"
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
	// A column of arrows is as often a list of examples or of tests.
	r.whole = c.from != c.to
	bare := possible
	if c.verdict < 0 && m.leadsInForbidden(text, table.Header.Start) {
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
		return func(h []string) bool { return lexicon.AnyAmong(h, list) && !negative(h) }
	}
	// "Allowed to switch?" and "Next step" are not the column that "Next state" is.
	plainly := func(list string) func([]string) bool {
		return func(h []string) bool {
			return lexicon.AnyAmong(h, list) && !slices.ContainsFunc(h, func(w string) bool { return !lexicon.Among(w, list) && !lexicon.Among(w, stateHeadings) })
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
	switch {
	case c.to < 0 && holdsArrows(table, c.from): // "From → To"
		c.to = c.from
	case c.from < 0 && c.to < 0:
		if c.from = take(plainly("transition")); holdsArrows(table, c.from) {
			c.to = c.from
		}
	case c.from < 0:
		c.from = take(plainly(stateHeadings))
	case c.to < 0:
		c.to = take(plainly("result resulting becomes"))
		if c.to < 0 && c.from > 0 {
			c.to = take(plainly(stateHeadings))
		}
	}
	c.condition = take(holding(conditionHeadings))
	c.actor = take(holding(actorHeadings))
	if c.verdict = take(holding(verdictHeadings)); c.verdict < 0 {
		c.verdict = take(func(h []string) bool { return len(h) <= 2 && negative(h) && !lexicon.AnyAmong(h, "reason message") })
		c.inverted = c.verdict >= 0
	} else if holdsProse(table, c.verdict) {
		c.verdict = -1
	}
	for i, heading := range headings {
		if c.verdict < 0 && heading != nil && !lexicon.AnyAmong(heading, "trigger event action cause") && holdsVerdicts(table, i, heading) {
			c.verdict = i
		}
	}
	return c
}

func holdsArrows(table markdown.Table, column int) bool {
	return column >= 0 && slices.ContainsFunc(table.Rows, func(row markdown.Row) bool {
		before, _, found := cutArrow(row.Cells[column].Plain)
		return found && before != ""
	})
}

// holdsProse tells "Allowed actors", whose cells give no verdict, from "Allowed".
func holdsProse(table markdown.Table, column int) bool {
	return lexicon.AnyAmong(nameWords(table.Header.Cells[column].Plain), "actors role roles users callers for events triggers") &&
		!slices.ContainsFunc(table.Rows, func(row markdown.Row) bool {
			_, given := readVerdict(row.Cells[column].Plain)
			return given
		})
}

// holdsVerdicts finds the verdicts under a heading such as "Result". Plain yes
// and no do not show it, since they may answer "Saves first?".
func holdsVerdicts(table markdown.Table, column int, heading []string) bool {
	worded := lexicon.AnyAmong(heading, "can may result outcome status decision")
	count := 0
	for _, row := range table.Rows {
		if cell := row.Cells[column].Plain; !blank(cell) {
			if _, given := readVerdict(cell); !given {
				return false
			}
			count++
			worded = worded || lexicon.AnyAmong(words(cell), yesWords) || lexicon.AnyAmong(words(cell), noWords)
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
	from, to := cell(c.from), cell(c.to)
	if c.from == c.to {
		from, to, _ = cutArrow(from)
		to, _, _ = cutArrow(to)
	}
	next := claim{at: row.Range, sort: "row", from: m.readEnds(from), to: m.readEnds(to), agrees: bare}
	if c.verdict >= 0 {
		next.readCell(cell(c.verdict))
	}
	if c.inverted && lexicon.AnyAmong(words(cell(c.verdict)), bareYes+" "+bareNo) && (next.agrees == Allowed || next.agrees == Forbidden) {
		next.agrees ^= Allowed | Forbidden
		next.request = next.agrees == Allowed
	} else if c.inverted && next.agrees != silent {
		next.agrees, next.request = unclear, false
	}
	condition := cell(c.condition)
	next.partial = next.from.qualified || next.to.qualified || !blank(condition) && !lexicon.Among(markdown.Key(condition), "none always alwaysallowed")
	next.request = next.request && !lexicon.AnyAmong(words(cell(c.actor)), systemWords)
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

func requestable(verdict Verdict, text string) bool {
	return verdict&Forbidden == 0 && !lexicon.AnyAmong(words(text), systemWords)
}
