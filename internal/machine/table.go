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

// readTable reads a grid, or a table with a row for each transition.
func (m *Machine) readTable(text []byte, table markdown.Table) restatement {
	r := restatement{noun: "table", at: table.Header.Range, complete: true}
	r.claims = m.readGrid(table)
	if r.claims != nil {
		return r
	}
	cols := findColumns(table)
	if cols.from < 0 || cols.to < 0 {
		return r
	}
	// A column of arrows is as often a list of examples or of tests.
	r.complete = cols.from != cols.to
	implied := possible // what a row says by being there
	if cols.verdict < 0 && m.leadsInForbidden(text, table.Header.Start) {
		implied = Forbidden | Conditional
		r.complete = false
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

// columns says where a table with a row for each transition has what; -1 is nowhere.
// If from and to are the same, that column has cells such as "A → B".
type columns struct {
	from, to, verdict, condition, actor int

	inverted bool // the verdict answers "Blocked?"
}

// headings are the words of each heading of a table, or nil once its column has a use.
type headings [][]string

// A headingTest tells whether the words of a heading fit a use.
type headingTest func(heading []string) bool

// take returns the first free column that passes the first test that any passes, or -1.
func (h headings) take(tests ...headingTest) int {
	for _, fits := range tests {
		for i, heading := range h {
			if heading != nil && fits(heading) {
				h[i] = nil
				return i
			}
		}
	}
	return -1
}

// mentions passes a heading that has one of the words, unless it is negative.
func mentions(list string) headingTest {
	return func(heading []string) bool { return lexicon.AnyAmong(heading, list) && !isNegative(heading) }
}

// saysOnly passes a heading that has one of the words, and besides them only such as
// "state". "Allowed to switch?" and "Next step" are not the column that "Next state" is.
func saysOnly(list string) headingTest {
	return func(heading []string) bool {
		return lexicon.AnyAmong(heading, list) && allAmong(heading, list, stateHeadings)
	}
}

// asksIfForbidden passes a heading such as "Blocked?".
func asksIfForbidden(heading []string) bool {
	return len(heading) <= 2 && isNegative(heading) && !lexicon.AnyAmong(heading, "reason message")
}

func findColumns(table markdown.Table) columns {
	free := make(headings, len(table.Header.Cells))
	for i, cell := range table.Header.Cells {
		free[i] = nameWords(cell.Plain)
	}
	var cols columns
	cols.from, cols.to = findEndColumns(table, free)
	cols.condition = free.take(mentions(conditionHeadings))
	cols.actor = free.take(mentions(actorHeadings))
	cols.verdict = free.take(mentions(verdictHeadings))
	if cols.verdict < 0 {
		cols.verdict = free.take(asksIfForbidden)
		cols.inverted = cols.verdict >= 0
	} else if holdsProse(table, cols.verdict) {
		cols.verdict = -1
	}
	// If no heading announces the verdicts, the cells may show where they are.
	for i, heading := range free {
		if cols.verdict >= 0 {
			break
		}
		isTrigger := lexicon.AnyAmong(heading, "trigger event action cause")
		if heading != nil && !isTrigger && holdsVerdicts(table, i, heading) {
			cols.verdict = i
		}
	}
	return cols
}

// findEndColumns takes the columns of the sources and of the targets.
func findEndColumns(table markdown.Table, free headings) (from, to int) {
	from = free.take(saysOnly(fromHeadings), mentions("from current source"))
	to = free.take(saysOnly(toHeadings), mentions("to target targets next destination"), mentions("transitions"))
	switch {
	case to < 0 && holdsArrows(table, from): // "From → To"
		to = from
	case from < 0 && to < 0:
		from = free.take(saysOnly("transition"))
		if holdsArrows(table, from) {
			to = from
		}
	case from < 0:
		from = free.take(saysOnly(stateHeadings))
	case to < 0:
		to = free.take(saysOnly("result resulting becomes"))
		if to < 0 && from > 0 {
			to = free.take(saysOnly(stateHeadings))
		}
	}
	return from, to
}

func holdsArrows(table markdown.Table, column int) bool {
	return column >= 0 && slices.ContainsFunc(table.Rows, func(row markdown.Row) bool {
		before, _, found := cutArrow(row.Cells[column].Plain)
		return found && before != ""
	})
}

// holdsProse tells "Allowed actors", whose cells give no verdict, from "Allowed".
func holdsProse(table markdown.Table, column int) bool {
	heading := nameWords(table.Header.Cells[column].Plain)
	if !lexicon.AnyAmong(heading, "actors role roles users callers for events triggers") {
		return false
	}
	return !slices.ContainsFunc(table.Rows, func(row markdown.Row) bool {
		_, given := readVerdict(row.Cells[column].Plain)
		return given
	})
}

// holdsVerdicts finds the verdicts under a heading such as "Result". Plain yes
// and no do not show it, since they may answer "Saves first?".
func holdsVerdicts(table markdown.Table, column int, heading []string) bool {
	aboutPermission := lexicon.AnyAmong(heading, "can may result outcome status decision")
	for _, row := range table.Rows {
		cell := row.Cells[column].Plain
		_, given := readVerdict(cell)
		if isBlank(cell) || !given {
			return false
		}
		aboutPermission = aboutPermission || lexicon.AnyAmong(words(cell), yesWords+" "+noWords)
	}
	return aboutPermission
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
		from, to, _ = cutArrow(from)
		to, _, _ = cutArrow(to)
	}
	next := claim{at: row.Range, noun: "row", from: m.readEnds(from), to: m.readEnds(to), agrees: implied}
	if cols.verdict >= 0 {
		next.readCell(cell(cols.verdict))
	}
	if cols.inverted {
		next.invert(cell(cols.verdict))
	}
	condition := cell(cols.condition)
	conditioned := !isBlank(condition) && !lexicon.Among(markdown.Key(condition), "none always alwaysallowed")
	next.partial = next.from.qualified || next.to.qualified || conditioned
	next.request = next.request && !lexicon.AnyAmong(words(cell(cols.actor)), systemWords)
	// A row across the table, such as "**From Idle**", is a heading.
	if next.to.empty() {
		next.from.unknown = ""
	}
	return next
}

// invert turns round a claim whose cell answers "Blocked?". Only a plain yes or no
// can be turned round, since "❌" there may mean either.
func (c *claim) invert(cell string) {
	plain := lexicon.AnyAmong(words(cell), bareYes+" "+bareNo)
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
	return verdict&Forbidden == 0 && !lexicon.AnyAmong(words(text), systemWords)
}
