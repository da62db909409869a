package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// readGrid reads a table with from-states down and to-states across, and returns nil for any other.
func (m *Machine) readGrid(table markdown.Table) []claim {
	across := make([]ends, len(table.Header.Cells))
	for i, cell := range table.Header.Cells[1:] {
		across[i+1] = m.readEnds(cell.Plain)
	}
	if countNamed(across) < min(2, len(m.States)-1) {
		return nil
	}
	down := make([]ends, len(table.Rows))
	for i, row := range table.Rows {
		down[i] = m.readEnds(row.Cells[0].Plain)
	}
	corner := table.Header.Cells[0].Plain
	// With few states down the side it may say who can do what in each state, unless its corner says "From".
	hasDirection := lexicon.AnyAmong(nameWords(corner), fromHeadings+" "+toHeadings)
	if countNamed(down) == 0 || (countNamed(down) < m.enoughStates() && !hasDirection) {
		return nil
	}
	// A corner of `To \ From` puts the targets down the side.
	transposed := slices.Equal(lexicon.Words(corner), []string{"to", "from"}) &&
		strings.Contains(corner, `\`) && !strings.ContainsAny(corner, "→↓")
	cross := crossMeans(table)
	var unknownHeadings, claims []claim
	for i, row := range table.Rows {
		for j, cell := range row.Cells[1:] {
			next := claim{at: row.Range, noun: "row", from: down[i], to: across[j+1]}
			next.partial = next.from.qualified || next.to.qualified
			next.readCell(cell.Plain)
			next.wording = []string{cell.Plain}
			if strings.EqualFold(cell.Plain, "x") {
				next.agrees = cross
			} else if lexicon.Among(cell.Plain, "● •") {
				next.agrees = possible
			}
			// An unknown heading is a state only if a plain verdict stands in its row or column.
			marked := next.isDefinite() && len(lexicon.Words(cell.Plain)) <= 1
			if next.to.unknown != "" {
				if marked {
					unknownHeadings = append(unknownHeadings, claim{at: table.Header.Range, to: next.to})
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
	if !slices.ContainsFunc(claims, claim.isDefinite) {
		return nil
	}
	return append(unknownHeadings, claims...)
}

// gridNames returns the names down and across a table if most of those down are across too, or else nil.
func gridNames(table markdown.Table) []string {
	var down, across []string
	isAcross := map[string]bool{}
	for _, cell := range table.Header.Cells[1:] {
		isAcross[markdown.Key(cell.Plain)] = true
		across = append(across, namesIn(cell.Plain)...)
	}
	shared := 0
	for _, row := range table.Rows {
		down = append(down, namesIn(row.Cells[0].Plain)...)
		if isAcross[markdown.Key(row.Cells[0].Plain)] {
			shared++
		}
	}
	if shared < 2 || 2*shared <= len(down) {
		return nil
	}
	return append(down, across...)
}

// isDefinite reports whether a claim could be wrong.
func (c claim) isDefinite() bool { return c.agrees != silent && c.agrees != unclear }

// crossMeans returns what the letter x says in a grid: "no" beside ticks, and "yes" as its only mark.
func crossMeans(table markdown.Table) Verdict {
	meaning := possible
	for _, row := range table.Rows {
		for _, cell := range row.Cells[1:] {
			verdict, given := readVerdict(cell.Plain)
			if given && verdict == Allowed {
				return Forbidden
			}
			if !isBlank(cell.Plain) && !strings.EqualFold(cell.Plain, "x") {
				meaning = unclear
			}
		}
	}
	return meaning
}

// countNamed counts the cells that name a state.
func countNamed(cells []ends) (count int) {
	for _, e := range cells {
		if len(e.states) > 0 {
			count++
		}
	}
	return count
}
