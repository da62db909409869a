package machine

import (
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
)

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
	return style{owner: name.Owner, upper: lexicon.StartsUpper(name.Text)}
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
			// A key that stands twice shows a list of pairs, such as Kotlin's setOf(A to B, A to C).
			t.grouped = t.grouped || t.isSource(name)
			t.sources[markdown.Key(name.Text)] = true
			if r.keyed && name.Role == syntax.Word && lexicon.StartsUpper(name.Text) {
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
		isVariant := piece.Role == syntax.Bracket && piece.Owner != "" && lexicon.StartsUpper(piece.Text)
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
	from, _ := t.columns(r)
	isOpenEnded := len(sources) == 0 && !hasRole(from, syntax.Nothing) && (len(targets.names) > 0 || !r.keyed)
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
