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
	if naming(across) < min(2, len(m.States)-1) {
		return nil
	}
	down := make([]ends, len(table.Rows))
	for i, row := range table.Rows {
		down[i] = m.readEnds(row.Cells[0].Plain)
	}
	// With few states down the side it may say who can do what in each state.
	corner := table.Header.Cells[0].Plain
	if naming(down) == 0 || naming(down) < m.enough() && !lexicon.AnyAmong(nameWords(corner), fromHeadings+" "+toHeadings) {
		return nil
	}
	transposed := slices.Equal(words(corner), []string{"to", "from"}) && strings.Contains(corner, `\`) && !strings.ContainsAny(corner, "→↓")
	cross := crossMeans(table)
	var strangers, claims []claim
	for i, row := range table.Rows {
		for j, cell := range row.Cells[1:] {
			next := claim{at: row.Range, sort: "row", from: down[i], to: across[j+1]}
			next.partial = next.from.qualified || next.to.qualified
			if next.readCell(cell.Plain); strings.EqualFold(cell.Plain, "x") {
				next.agrees = cross
			} else if lexicon.Among(cell.Plain, "● •") {
				next.agrees = possible
			}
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

// crossMeans returns what the letter x says in a grid: "no" beside ticks, and "yes" as its only mark.
func crossMeans(table markdown.Table) Verdict {
	meaning := possible
	for _, row := range table.Rows {
		for _, cell := range row.Cells[1:] {
			if verdict, given := readVerdict(cell.Plain); given && verdict == Allowed {
				return Forbidden
			} else if !blank(cell.Plain) && !strings.EqualFold(cell.Plain, "x") {
				meaning = unclear
			}
		}
	}
	return meaning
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
