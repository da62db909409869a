package machine

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// The words in the headings of a table.
const (
	fromHeadings = "from current source src origin old previous prev start starting before " +
		"predecessor predecessors"
	toHeadings = "to target targets next destination destinations dest dst new requested after " +
		"successor successors"
	stateHeadings     = "state states mode modes status statuses phase stage"
	verdictHeadings   = "allowed allow valid permitted legal verdict accepted possible supported ok requestable"
	conditionHeadings = "condition conditions guard guards when if unless precondition preconditions requires"
	actorHeadings     = "by who actor initiator"
)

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
		return lexicon.AnyAmong(heading, list) && lexicon.AllAmong(heading, list+" "+stateHeadings)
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
	case from > 0 && to > 0 && saysOnly("state status mode")(free[0]) && !headsSources(table.Header.Cells[from]):
		// In "State | Reached from | Leads to", the second column has what came before the first.
		from = free.take(saysOnly(stateHeadings))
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

func headsSources(heading markdown.Text) bool {
	return saysOnly("from current source")(nameWords(heading.Plain))
}

func holdsArrows(table markdown.Table, column int) bool {
	return column >= 0 && slices.ContainsFunc(table.Rows, func(row markdown.Row) bool {
		before, _, _, found := cutArrow(row.Cells[column].Plain)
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
		aboutPermission = aboutPermission || lexicon.AnyAmong(lexicon.Words(cell), yesWords+" "+noWords)
	}
	return aboutPermission
}
