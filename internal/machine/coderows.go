package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
)

// The keys of the fields and the names of the calls that give the ends of a transition, by markdown.Key.
const (
	sourceFields = "from source src sources current fromstate fromstates fromstatus sourcestate " +
		"currentstate currentstatus"
	targetFields = "to target dest dst destination next targets tostate tostates tostatus targetstate " +
		"nextstate nextstates nextstatus newstate"
	stateFields = "state status"
	nameFields  = stateFields + " name id"
	nextFields  = targetFields + " transitions"
	sourceCalls = "from source configure state"
	targetCalls = "to target permit permitif transitionto goto first then last"
)

// A record is one row of a table in code. Which of its cells hold states is settled for the whole table.
type record struct {
	cells []syntax.Row
	at    markdown.Range
	// labelled says that its own words name its cells, as "from" and "to" do.
	labelled bool
	// keyed says that it is a key and a value, and not a tuple.
	keyed bool
}

// recordsOf reads the rows of a bracket, and reports whether each of them was understood.
func recordsOf(bracket *syntax.Piece) (records []record, whole bool) {
	if isKeysAndValues(bracket.Rows) {
		for pair := range slices.Chunk(bracket.Rows, 2) {
			records = append(records, record{cells: pair, keyed: true})
		}
		return records, true
	}
	forms := []func([]syntax.Row) ([]record, bool){
		builderRecords, storedRecords, groupedRecords, conditionRecords, memberRecords,
	}
	for _, read := range forms {
		records, whole = read(bracket.Rows)
		if records != nil {
			return records, whole
		}
	}
	whole = true
	var labels syntax.Row // in `A, B -> C`, the comma has made a row of A
	rows := bracket.Rows
	if bracket.Text == "matches" && len(rows) > 0 { // the first is what is matched
		rows = rows[1:]
	}
	for _, row := range rows {
		if pair, ok := quotedPair(row); ok {
			records = append(records, pair)
			continue
		}
		if len(row) == 1 && isName(row[0]) {
			labels = append(labels, row[0], syntax.Piece{Role: syntax.Either})
			continue
		}
		link := linkIn(row)
		if link > 0 && row[link].Text != ":" {
			row = slices.Concat(labels, row)
			labels = nil
		}
		read := recordsOfRow(row)
		records = append(records, read...)
		whole = whole && len(read) > 0 && len(labels) == 0
		labels = nil
	}
	return records, whole && len(labels) == 0
}

// quotedPair reads "a->b".
func quotedPair(row syntax.Row) (record, bool) {
	if len(row) != 1 || row[0].Role != syntax.Quoted {
		return record{}, false
	}
	r := record{at: rangeOf(row[0])}
	isArrow := func(mark rune) bool { return strings.ContainsRune(">→:", mark) }
	for name := range strings.FieldsFuncSeq(row[0].Text, isArrow) {
		end := row[0]
		end.Text = strings.Trim(name, " -=")
		if !lexicon.IsName(end.Text) {
			return record{}, false
		}
		r.cells = append(r.cells, syntax.Row{end})
	}
	return r, len(r.cells) == 2
}

// spreadKeys makes (A, event, B) of {(A, event), B}, if every record starts with such a pair.
func spreadKeys(records []record) {
	lacksPair := func(r record) bool {
		return r.keyed || r.labelled || len(r.cells) != 2 || len(r.cells[0]) != 1 || len(r.cells[0][0].Rows) != 2
	}
	if slices.ContainsFunc(records, lacksPair) {
		return
	}
	for i, r := range records {
		records[i].cells = slices.Concat(r.cells[0][0].Rows, r.cells[1:])
	}
}

// groupedRecords reads lists of {from: A, to: B} that stand under the names of their events.
// Some event has a single one, which tells them from the lists of several machines.
func groupedRecords(rows []syntax.Row) (records []record, whole bool) {
	whole = true
	hasSingle := false
	for _, row := range rows {
		key, value := fieldOf(row)
		if key == "" || len(value) != 1 || len(value[0].Rows) == 0 {
			return nil, false
		}
		for _, element := range value[0].Rows {
			r, labelled := labelledRecord(element[len(element)-1])
			whole = whole && labelled
			if labelled {
				records = append(records, r)
				hasSingle = hasSingle || len(value[0].Rows) == 1
			}
		}
	}
	if !hasSingle {
		return nil, false
	}
	return records, whole
}

// memberRecords reads the members of an enumeration that are given their targets, as in `A(B, C), B(C)`.
// Calls of one name, such as MOVE(A, B), are tuples.
func memberRecords(rows []syntax.Row) (records []record, whole bool) {
	seen := map[string]bool{}
	for _, row := range rows {
		member := row[0]
		isConstant := lexicon.StartsUpper(member.Text) && member.Text == strings.ToUpper(member.Text)
		if len(row) > 1 || !isConstant {
			break
		}
		if seen[member.Text] {
			return nil, false
		}
		seen[member.Text] = true
		if member.Role == syntax.Bracket {
			key := syntax.Piece{Role: syntax.Word, Text: member.Text, Start: member.Start, End: member.End}
			targets := syntax.Piece{Role: syntax.Bracket, Rows: member.Rows}
			records = append(records, record{cells: []syntax.Row{{key}, {targets}}, keyed: true})
		}
	}
	if len(records) < 2 {
		return nil, false
	}
	return records, false
}

// isKeysAndValues reports whether rows take turns, as those of Map.of(A, Set.of(B), B, Set.of()) do.
func isKeysAndValues(rows []syntax.Row) bool {
	for i, row := range rows {
		isValue := i%2 == 1
		if len(row) != 1 || isName(row[0]) == isValue {
			return false
		}
	}
	return len(rows)%2 == 0 && len(rows) > 2
}

func isName(piece syntax.Piece) bool { return piece.Role == syntax.Word || piece.Role == syntax.Quoted }

func hasRole(row syntax.Row, roles ...syntax.Role) bool {
	return slices.ContainsFunc(row, func(piece syntax.Piece) bool { return slices.Contains(roles, piece.Role) })
}

// linkIn returns the index of what joins a row's key to its value, or -1.
func linkIn(row syntax.Row) int {
	return slices.IndexFunc(row, func(piece syntax.Piece) bool {
		return piece.Role == syntax.Link || piece.Role == syntax.Becomes
	})
}

// fieldOf returns the markdown.Key of the name before a row's link, and the value after it.
func fieldOf(row syntax.Row) (key string, value syntax.Row) {
	link := linkIn(row)
	if link < 1 || !isName(row[link-1]) {
		return "", nil
	}
	return markdown.Key(row[link-1].Text), row[link+1:]
}

func rangeOf(piece syntax.Piece) markdown.Range {
	return markdown.Range{Start: piece.Start, End: piece.End}
}

func recordsOfRow(row syntax.Row) []record {
	link := linkIn(row)
	last := row[len(row)-1]
	fields, labelled := labelledRecord(last)
	switch {
	case labelled:
		return []record{fields}
	case link > 1 && row[0].Role == syntax.Word && row[0].Text == "transition": // Ruby's `transition a: :b`
		return []record{{cells: []syntax.Row{row[1:link], row[link+1:]}, at: rangeOf(last), labelled: true}}
	case link == 1 && row[0].Owner != "" && lexicon.Among(markdown.Key(row[0].Text), groupFields): // A.next = …
		state := syntax.Piece{Role: syntax.Word, Text: row[0].Owner, Start: row[0].Start, End: row[0].End}
		return keyedRecords(syntax.Row{state}, row[link+1:])
	case link > 0 && row[link].Role == syntax.Becomes && isName(row[0]) && !isWrittenOut(last):
		return nil // an assignment, where Lua's `a = {"b"}` is an entry
	case link > 0:
		return keyedRecords(row[:link], row[link+1:])
	case last.Role != syntax.Bracket || hasRole(row, syntax.Keyword, syntax.Equals, syntax.Differs):
		return nil
	case fieldIn(last, nameFields) != nil && fieldIn(last, nextFields) != nil: // {state: A, next: [B]}
		return keyedRecords(fieldIn(last, nameFields), fieldIn(last, nextFields))
	case len(last.Rows) == 1 && linkIn(last.Rows[0]) > 0: // Map.entry(A to B), or `- A: [B]` in YAML
		inner := last.Rows[0]
		return keyedRecords(inner[:linkIn(inner)], inner[linkIn(inner)+1:])
	}
	return tupleRecords(row)
}

// fieldIn returns the value of the first field of a bracket that has one of the keys, or nil.
func fieldIn(bracket syntax.Piece, keys string) syntax.Row {
	for _, row := range bracket.Rows {
		key, value := fieldOf(row)
		if len(value) > 0 && lexicon.Among(key, keys) {
			return value
		}
	}
	return nil
}

func isWrittenOut(value syntax.Piece) bool {
	return value.Role == syntax.Quoted || (value.Role == syntax.Bracket && value.Text == "")
}

// tupleRecords reads (A, B), and the (A, B) | (B, C) of a pattern.
func tupleRecords(row syntax.Row) []record {
	if !hasRole(row, syntax.Either) {
		row = row[len(row)-1:]
	}
	var records []record
	for _, piece := range row {
		if len(piece.Rows) >= 2 {
			records = append(records, record{cells: piece.Rows, at: rangeOf(piece)})
		}
	}
	return records
}

// labelledRecord reads {from: A, to: B}.
func labelledRecord(bracket syntax.Piece) (record, bool) {
	r := record{cells: make([]syntax.Row, 2), at: rangeOf(bracket), labelled: true}
	for _, row := range bracket.Rows {
		key, value := fieldOf(row)
		switch {
		case lexicon.Among(key, sourceFields):
			r.cells[0] = value
		case lexicon.Among(key, targetFields):
			r.cells[1] = value
		case lexicon.Among(key, permissionWords):
			r.cells = append(r.cells, value)
		}
	}
	return r, r.cells[0] != nil && r.cells[1] != nil
}

// keyedRecords reads `A: value`, `[A] = value` and `(A, B) => value`.
func keyedRecords(key, value syntax.Row) []record {
	if key[0].Role == syntax.Keyword && len(key) == 1 { // the default
		return []record{{cells: []syntax.Row{key, value}, keyed: true}}
	}
	// What follows a keyword is the guard of an arm.
	guard := slices.IndexFunc(key, func(piece syntax.Piece) bool { return piece.Role == syntax.Keyword })
	if guard >= 0 {
		key = key[:guard]
	}
	if len(key) > 0 && key[0].Role == syntax.Equals { // Kotlin's `is A ->`
		key = key[1:]
	}
	if len(key) == 0 || hasRole(key, syntax.Mark, syntax.Equals, syntax.Differs) {
		return nil
	}
	// Pieces with no "or" between them are a declaration, as in `val id: String`.
	for i := 1; i < len(key); i++ {
		if key[i-1].Role != syntax.Either && key[i].Role != syntax.Either {
			return nil
		}
	}
	if len(key) == 1 && len(key[0].Rows) == 1 && len(key[0].Rows[0][0].Rows) >= 2 { // C#'s [(A, event)] = B
		key = key[0].Rows[0]
	}
	if len(key[0].Rows) < 2 {
		return []record{{cells: []syntax.Row{key, value}, keyed: true}}
	}
	var records []record
	for _, tuple := range key {
		r, labelled := labelledRecord(tuple)
		if !labelled {
			r = record{cells: slices.Clone(tuple.Rows), at: rangeOf(tuple)}
		}
		if len(r.cells) >= 2 {
			r.cells = append(r.cells, value)
			records = append(records, r)
		}
	}
	return records
}
