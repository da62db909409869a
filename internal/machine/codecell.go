package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
)

const (
	// maxCellDepth is how many brackets deep a state may lie in its cell.
	maxCellDepth = 6
	// maxNameLength tells the name of a state from a sentence.
	maxNameLength = 48

	// groupFields hold the targets of a state that also has other fields, such as a label.
	groupFields = targetFields + " on transitions allowed allowedtransitions cantransitionto always after " +
		"ondone onerror invoke"
	// detailFields describe a state, and hold no target.
	detailFields = "type label name description title color final terminal entry exit meta tags"
	// refusalWords in an arm show that it may name a state only to turn it down.
	refusalWords = "err error errorf exception panic fail reason " + noWords
	// collectionWords are in the names of the calls that only hold what they are given.
	collectionWords = "set frozenset list array tuple vec map dict of from new freeze pair entry some ok " +
		"empty none contains includes has into iter collect struct singleton"
)

// A cell is the names that one cell of a record gives. Some may be those of events or variables.
type cell struct {
	names []syntax.Piece
	// grouped says that it is more than one bare name, as a list is, even of one.
	grouped bool
	// computed says that it may stand for further states.
	computed bool

	isSource func(syntax.Piece) bool
}

func readCell(row syntax.Row, isSource func(syntax.Piece) bool) *cell {
	c := &cell{isSource: isSource}
	c.read(row, 0)
	return c
}

// refuses reports whether a row, or one in its block, is false or raises an error.
func refuses(row syntax.Row) bool {
	if len(row) == 1 && row[0].Role == syntax.Bracket && row[0].Text == "" && len(row[0].Rows) == 1 {
		row = row[0].Rows[0]
	}
	return len(row) > 0 && !isName(row[0]) && isRefusal(row[0])
}

func isRefusal(piece syntax.Piece) bool {
	switch piece.Role {
	case syntax.No:
		return true
	case syntax.Keyword:
		return lexicon.Among(piece.Text, "throw raise")
	}
	return piece.Role != syntax.Quoted && piece.Text != "" && lexicon.AnyAmong(nameWords(piece.Text), refusalWords)
}

func (c *cell) read(row syntax.Row, depth int) {
	link := linkIn(row)
	switch {
	case len(row) == 0, refuses(row):
	case depth > maxCellDepth, hasRole(row, syntax.Differs):
		c.computed = true
	case hasRole(row, syntax.Keyword):
		c.readBranch(row, depth)
	case link > 0 && depth > 0 && !isChoice(row[:link]):
		c.readEntry(row[:link], row[link+1:], depth)
	default:
		for i, piece := range row {
			// The variable in `to == B` names nothing.
			if i+1 == len(row) || row[i+1].Role != syntax.Equals {
				c.readPiece(piece, depth)
			}
		}
		c.grouped = c.grouped || len(row) > 1 || !isName(row[0])
	}
}

// isChoice reports whether what stands before a colon is the start of `x ? A : B`.
func isChoice(row syntax.Row) bool {
	isQuestion := func(piece syntax.Piece) bool { return piece.Role == syntax.Mark && piece.Text == "?" }
	return slices.ContainsFunc(row, isQuestion)
}

func (c *cell) readPiece(piece syntax.Piece, depth int) {
	switch piece.Role {
	case syntax.Word, syntax.Quoted:
		isSentence := len(piece.Text) > maxNameLength || strings.ContainsAny(piece.Text, "/:{}%,!?\n")
		if isSentence || markdown.Key(piece.Text) == "" {
			c.computed = true
		} else {
			c.names = append(c.names, piece)
		}
	case syntax.Bracket, syntax.Subscript:
		c.readBracket(piece, depth)
	case syntax.Mark, syntax.Yes:
		c.computed = true
	}
}

func (c *cell) readBracket(bracket syntax.Piece, depth int) {
	call := nameWords(bracket.Text)
	switch {
	case bracket.Text != "" && c.isSource(bracket): // Rust's S::B { reason }
		bracket.Role = syntax.Word
		c.names = append(c.names, bracket)
		return
	case lexicon.AnyAmong(call, "all complement range except without minus difference"):
		c.computed = true
		return
	case slices.Equal(call, []string{"none", "of"}):
		return
	case lexicon.Among(bracket.Text, "matches in_array") && len(bracket.Rows) > 1:
		bracket.Rows = bracket.Rows[1:2] // The first argument is what is looked for.
	case lexicon.AnyAmong(call, "contains includes has") && len(bracket.Rows) > 0:
		// The last argument is what is looked for: [A].includes(to), or slices.Contains(list, to).
		bracket.Rows = bracket.Rows[:len(bracket.Rows)-1]
		c.computed = c.computed || len(c.names)+len(bracket.Rows) == 0
	case len(call) > 0 && !lexicon.AnyAmong(call, collectionWords) && !lexicon.StartsUpper(bracket.Text):
		c.computed = true
	}
	isGroupField := func(row syntax.Row) bool {
		key, _ := fieldOf(row)
		return lexicon.Among(key, groupFields) && !c.isSource(row[0])
	}
	hasGroupField := slices.ContainsFunc(bracket.Rows, isGroupField)
	state := fieldIn(bracket, stateFields)
	if state != nil && !hasGroupField && depth > 0 { // [{status: B, icon: "tick"}]
		c.read(state, depth+1)
		return
	}
	for _, row := range bracket.Rows {
		if !hasGroupField || isGroupField(row) {
			c.read(row, depth+1)
		}
	}
}

// readEntry reads `B: true` and `B: {…}`, where the key is the target, and `event: B`, where the value is.
func (c *cell) readEntry(key, value syntax.Row, depth int) {
	if refuses(value) {
		return
	}
	keys := readCell(key, c.isSource)
	values := &cell{isSource: c.isSource}
	values.read(value, depth+1)
	isMarked := len(value) == 1 && value[0].Role == syntax.Yes
	field, _ := fieldOf(append(slices.Clip(key), syntax.Piece{Role: syntax.Link}))
	namesNothing := len(values.names) == 0 && !lexicon.Among(field, groupFields)
	keyIsTarget := isMarked || namesNothing || slices.ContainsFunc(keys.names, c.isSource)
	switch {
	case lexicon.Among(field, detailFields) && !slices.ContainsFunc(keys.names, c.isSource):
	case keyIsTarget && !slices.ContainsFunc(values.names, c.isSource):
		c.names = append(c.names, keys.names...)
	default:
		c.names = append(c.names, values.names...)
		c.computed = c.computed || values.computed
	}
}

// readBranch takes B from `if to == B {…}`, `if event == X { return B }` and `switch event { case X: return B }`,
// unless the block turns it down. No other branch is followed.
func (c *cell) readBranch(row syntax.Row, depth int) {
	c.computed = true
	c.grouped = true
	if lexicon.Among(row[0].Text, "switch match when") {
		for _, arm := range row[len(row)-1].Rows {
			c.readArm(arm, depth+1)
		}
	}
	if row[0].Text != "if" {
		return
	}
	end := slices.IndexFunc(row[1:], func(piece syntax.Piece) bool { return piece.Text == "else" })
	if end >= 0 {
		row = row[:end+1]
	}
	if len(row) < 3 || mayRefuse(row[2:], 0) {
		return
	}
	condition := row[1 : len(row)-1]
	if len(row[1].Rows) == 1 && row[1].Text == "" {
		condition = row[1].Rows[0]
	}
	if !hasRole(condition, syntax.Equals) {
		return
	}
	before := len(c.names)
	c.read(condition, depth+1)
	if !slices.ContainsFunc(c.names[before:], c.isSource) {
		c.read(row[len(row)-1:], depth+1)
	}
}

// readArm takes B from `X => B` and from `B => true`.
func (c *cell) readArm(arm syntax.Row, depth int) {
	for link := linkIn(arm); link >= 0; link = linkIn(arm) {
		if arm[len(arm)-1].Role == syntax.Yes {
			c.read(arm[:link], depth)
		}
		arm = arm[link+1:]
		if len(arm) > 0 && arm[0].Role == syntax.Keyword {
			return
		}
		if linkIn(arm) < 0 {
			c.read(arm, depth)
		}
	}
}

func mayRefuse(row syntax.Row, depth int) bool {
	return slices.ContainsFunc(row, func(piece syntax.Piece) bool {
		inside := func(inner syntax.Row) bool { return depth == maxCellDepth || mayRefuse(inner, depth+1) }
		return isRefusal(piece) || slices.ContainsFunc(piece.Rows, inside)
	})
}
