package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

const (
	// tableWords in a name say that it holds transitions.
	tableWords = "transition transitions moves successors fsm next targets allowed valid"
	// changeWords name the methods that add to a collection.
	changeWords = "add put set push append update insert extend merge setdefault"
	// maxColumns is how many cells of a tuple may be tried for its states.
	maxColumns = 5
)

// tableLimit bounds the memory of a file that is read whole for its tables.
var tableLimit = textfile.Limit{Sort: "code that must be searched for transition tables", Bytes: 16 << 20}

// code is what one file says of transitions.
type code struct {
	tables []*Copy
	// values has the string that each constant is given.
	values map[string]string
	// changed has the variables that something is stored in, after their literal.
	changed map[string]bool
}

// readCode finds the tables of a file in any language. All machines share the result.
func readCode(file *rules.File) *code {
	return rules.Derive(&file.Memo, func() *code {
		c := &code{values: map[string]string{}, changed: map[string]bool{}}
		if err := tableLimit.Check(int64(len(file.Text))); err != nil {
			file.Refusal = err
			return c
		}
		pieces := syntax.Pieces(file)
		c.search(file, &pieces[0])
		for i := range pieces[1:] {
			c.noteTable(file, &pieces[i+1])
		}
		slices.SortStableFunc(c.tables, func(a, b *Copy) int { return a.At.Start - b.At.Start })
		c.tables = outermost(c.tables)
		for _, table := range c.tables {
			c.complete(table)
		}
		return c
	})
}

// outermost drops the tables that are part of an earlier one. A switch with
// arrows, for one, is found both as a statement and as a bracket.
func outermost(tables []*Copy) []*Copy {
	seen := map[Edge]bool{}
	return slices.DeleteFunc(tables, func(table *Copy) bool {
		if seen[table.Edges[0]] {
			return true
		}
		for _, e := range table.Edges {
			seen[e] = true
		}
		return false
	})
}

// complete adds what the rest of the file says of a table.
func (c *code) complete(table *Copy) {
	table.Partial = table.Partial || c.changed[table.Name]
	for _, state := range table.States {
		if value, ok := c.values[state]; ok {
			table.addAlias(state, value)
		}
	}
}

func (c *code) search(file *rules.File, bracket *syntax.Piece) {
	c.noteTable(file, bracket)
	for _, row := range bracket.Rows {
		c.noteValue(row)
		c.noteChange(row)
		for i := range row {
			if len(row[i].Rows) > 0 {
				c.search(file, &row[i])
			}
		}
	}
}

// noteValue reads `Open = "draft"`, `Open Status = "draft"` and `Open = Status("draft")`.
func (c *code) noteValue(row syntax.Row) {
	link := linkIn(row)
	if link < 1 || link != len(row)-2 || row[link].Role != syntax.Becomes {
		return
	}
	value := row[link+1]
	if len(value.Rows) == 1 && len(value.Rows[0]) == 1 {
		value = value.Rows[0][0]
	}
	for _, name := range row[:link] {
		if name.Role == syntax.Word && value.Role == syntax.Quoted {
			c.values[name.Text] = value.Text
		}
	}
}

// noteChange reads `t[a] = b`, `t[a].add(b)` and `t.put(a, b)`.
func (c *code) noteChange(row syntax.Row) {
	for i, piece := range row {
		adds := piece.Role == syntax.Bracket && lexicon.Among(strings.ToLower(piece.Text), changeWords)
		stores := piece.Role == syntax.Becomes || (piece.Role == syntax.Mark && strings.HasSuffix(piece.Text, "="))
		switch {
		case adds && piece.Owner != "":
			c.changed[piece.Owner] = true
		case (adds || stores) && i > 0 && row[0].Role == syntax.Subscript:
			c.changed[row[0].Text] = true
		case adds && i > 0 && row[0].Owner != "": // t.get(a).add(b)
			c.changed[row[0].Owner] = true
		}
	}
}

func (c *code) noteTable(file *rules.File, bracket *syntax.Piece) {
	records, whole := recordsOf(bracket)
	// A file's own statements make a table only as calls, or as stores such as `t[A] = [B]`.
	isFile := bracket.End == 0
	if isFile && syntax.Detect(file).IsCode() {
		records = slices.DeleteFunc(records, func(r record) bool {
			return r.keyed && r.cells[0][0].Role != syntax.Subscript
		})
	}
	if len(records) == 0 || (len(records) == 1 && !records[0].keyed) {
		return
	}
	spreadKeys(records)
	reader := bestColumns(records)
	if reader == nil {
		return
	}
	table := reader.table
	table.Partial = table.Partial || !whole
	// Any code has variables that are assigned to each other.
	if table.Partial && len(reader.styles) == 1 && reader.styles[style{}] {
		return
	}
	table.Path = file.Path
	table.At = rangeOf(*bracket)
	if isFile {
		table.At = table.Edges[0].At
	} else {
		table.Name = syntax.NameAround(file, bracket.Start, bracket.End)
	}
	_, lineEnd := file.LineBounds(table.At.Start)
	table.At.End = max(table.At.Start, min(table.At.End, lineEnd))
	name := nameWords(table.Name)
	table.Announced = table.Announced || lexicon.AnyAmong(name, tableWords)
	if isNegative(name) || (!reader.grouped && !table.Announced) {
		return
	}
	// One target for each state is at most one way through a machine, as the next step of an order is.
	if !reader.grouped {
		table.Partial = true
		table.Announced = false
	}
	// StatusPaid also goes by Paid, if most states start with that word.
	for bare := range withoutSharedStart(table.States, len(table.States)/2+1) {
		for i, state := range table.States {
			table.addAlias(state, bare[i])
		}
	}
	c.tables = append(c.tables, table)
}
