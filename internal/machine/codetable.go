package machine

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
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
		pieces := syntax.Pieces(file)
		c.search(file, &pieces[0])
		for i := range pieces[1:] {
			c.noteTable(file, &pieces[i+1])
		}
		slices.SortStableFunc(c.tables, func(a, b *Copy) int { return a.At.Start - b.At.Start })
		// A switch with arrows is found both as a bracket and as a statement.
		c.tables = slices.CompactFunc(c.tables, func(a, b *Copy) bool { return a.Edges[0] == b.Edges[0] })
		c.complete(c.tables)
		return c
	})
}

// complete adds what this code knows to tables, which may be those of another file.
func (c *code) complete(tables []*Copy) {
	for _, table := range tables {
		table.Partial = table.Partial || c.changed[table.Name]
		for _, state := range table.States {
			if value, ok := c.values[state]; ok && !slices.Contains(table.Aliases[state], value) {
				table.addAlias(state, value)
			}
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
	addBareNames(table)
	c.tables = append(c.tables, table)
}

// bestColumns reads records by the two columns that share most names, as those
// of the states do in (state, event, state). It returns nil if none give an edge.
func bestColumns(records []record) *tableReader {
	width := 2
	for _, r := range records {
		if !r.labelled {
			width = max(width, min(len(r.cells), maxColumns))
		}
	}
	var best *tableReader
	for from := range width {
		for to := from + 1; to < width; to++ {
			reader := &tableReader{table: &Copy{Noun: "table"}, from: from, to: to}
			reader.read(records)
			if len(reader.table.Edges) > 0 && (best == nil || reader.linked > best.linked) {
				best = reader
			}
		}
	}
	return best
}

// A tableReader makes a table of records, given the columns of its sources and targets.
type tableReader struct {
	table    *Copy
	from, to int

	sources  map[string]bool // by markdown.Key
	styles   map[style]bool  // of the names that are known to be states
	linked   int             // how many edges lead to another state that has a row
	hasLists bool            // some cell of targets is more than one name
	grouped  bool            // some record is more than a key with one name
}

// A style is how a name is written. The states of one table share theirs, and its events and variables have others.
type style struct {
	owner         string
	quoted, upper bool
}

func styleOf(name syntax.Piece) style {
	if name.Role == syntax.Quoted {
		return style{quoted: true}
	}
	return style{owner: name.Owner, upper: startsUpper(name.Text)}
}

func startsUpper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

func (t *tableReader) isSource(name syntax.Piece) bool { return t.sources[markdown.Key(name.Text)] }

// columns returns the source and the target of a record, which are empty if it is too short.
func (t *tableReader) columns(r record) (from, to syntax.Row) {
	switch {
	case r.labelled:
		return r.cells[0], r.cells[1]
	case !r.keyed && t.to < len(r.cells) && (!isValue(r.cells[t.from]) || !isValue(r.cells[t.to])):
		return nil, nil
	case t.to < len(r.cells):
		return r.cells[t.from], r.cells[t.to]
	}
	return nil, nil
}

// isValue reports whether a cell of a tuple is no named argument, parameter or statement.
func isValue(row syntax.Row) bool {
	return linkIn(row) < 0 && (len(row) < 2 || !isName(row[0]) || !isName(row[1]))
}

func (t *tableReader) read(records []record) {
	t.sources = map[string]bool{}
	t.styles = map[style]bool{}
	sources := make([][]syntax.Piece, len(records))
	for i, r := range records {
		from, _ := t.columns(r)
		sources[i] = sourcesIn(from)
		for _, name := range sources[i] {
			t.sources[markdown.Key(name.Text)] = true
			if r.keyed && name.Role == syntax.Word && startsUpper(name.Text) {
				t.styles[styleOf(name)] = true
			}
		}
	}
	if len(t.sources) == 0 {
		return
	}
	targets := make([]*cell, len(records))
	for i, r := range records {
		_, to := t.columns(r)
		targets[i] = readCell(to, t.isSource)
		t.hasLists = t.hasLists || targets[i].grouped
		for _, name := range targets[i].names {
			if t.isSource(name) {
				t.styles[styleOf(name)] = true
			}
		}
	}
	for i, r := range records {
		if len(t.styles) > 0 && len(sources[i])*len(targets[i].names) <= maxStates*4 {
			t.add(r, sources[i], targets[i])
		}
	}
}

// sourcesIn returns the names in a key, a label or a list.
func sourcesIn(row syntax.Row) []syntax.Piece {
	var names []syntax.Piece
	for _, piece := range row {
		isVariant := piece.Role == syntax.Bracket && piece.Owner != "" && startsUpper(piece.Text)
		switch {
		case isName(piece) && markdown.Key(piece.Text) != "", isVariant:
			names = append(names, piece)
		case len(piece.Rows) > 0:
			for _, inner := range piece.Rows {
				names = append(names, slices.DeleteFunc(slices.Clone(inner), func(p syntax.Piece) bool {
					return !isName(p) || markdown.Key(p.Text) == ""
				})...)
			}
		}
	}
	return names
}

func (t *tableReader) add(r record, sources []syntax.Piece, targets *cell) {
	table := t.table
	table.Announced = table.Announced || r.labelled
	table.ofTuples = table.ofTuples || !r.keyed
	t.grouped = t.grouped || !r.keyed || targets.grouped
	// A wildcard or a default may give any state further targets.
	isOpenEnded := len(sources) == 0 && (len(targets.names) > 0 || !r.keyed)
	table.Partial = table.Partial || targets.computed || isOpenEnded
	for _, source := range sources {
		table.addState(source.Text)
	}
	for _, verdict := range r.cells[2:] {
		if refuses(verdict) {
			table.Partial = table.Partial || (!r.labelled && len(r.cells) > 3)
			return
		}
		// In {A, B}: ready, it is a variable that says whether the pair is allowed.
		if len(r.cells) == 3 && t.to == 1 && hasRole(verdict, syntax.Mark) {
			table.Partial = true
			return
		}
	}
	if r.keyed && t.hasLists && !targets.grouped && len(targets.names) > 0 && !t.isSource(targets.names[0]) {
		table.Partial = true // among lists, a lone name is that of a list
		return
	}
	for _, target := range targets.names {
		if !t.isState(target, targets) {
			// Events and actions have an owner. Any other name may stand for further states.
			table.Partial = table.Partial || target.Owner == ""
			continue
		}
		at := rangeOf(target)
		if !r.keyed && len(targets.names) == 1 {
			at = r.at
		}
		for _, source := range sources {
			table.addEdge(Edge{From: source.Text, To: target.Text, At: at})
			if t.isSource(target) && markdown.Key(source.Text) != markdown.Key(target.Text) {
				t.linked++
			}
		}
	}
}

// isState reports whether a name in a cell of targets is a state: it has a row, or is written like one that has.
func (t *tableReader) isState(name syntax.Piece, in *cell) bool {
	if t.isSource(name) {
		return true
	}
	if in.computed && name.Owner == "" {
		return false
	}
	return t.styles[styleOf(name)]
}

// addBareNames gives StatusPaid the alias Paid, if most states start with that word.
func addBareNames(table *Copy) {
	rests := make([][]string, len(table.States))
	for i, state := range table.States {
		rests[i] = phrase.Split(state)
	}
	for {
		starts := map[string]int{}
		for _, rest := range rests {
			if len(rest) > 1 {
				starts[rest[0]]++
			}
		}
		shortened := false
		for i, rest := range rests {
			if len(rest) > 1 && starts[rest[0]]*2 > len(rests) {
				rests[i] = rest[1:]
				table.addAlias(table.States[i], strings.Join(rests[i], " "))
				shortened = true
			}
		}
		if !shortened {
			return
		}
	}
}
