package syntax

import (
	"bytes"
	"iter"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A Piece is a part of written-out data. Every language has its own ways to write a map of sets,
// and pieces keep only what those share: names, brackets, and the marks between them. So
// `A: setOf<S>(S.B)` and `A => &[S::B]` are both a word, a link and a bracket that holds a word.
type Piece struct {
	Role Role
	// Text is a word, a mark, or what stands before a bracket, as setOf does.
	Text string
	// Owner is what qualifies the Text, as S does in S.B.
	Owner      string
	Start, End int
	// Rows are what a bracket holds, split at commas and at the ends of statements.
	Rows []Row
}

// A Row is the pieces of one element, entry or statement. It is never empty.
type Row []Piece

// A Role says what a piece is.
type Role uint8

// The roles.
const (
	Word      Role = iota // a name or a number
	Quoted                // a string or a symbol
	Yes                   // true
	No                    // false
	Nothing               // nil, None or null
	Bracket               // any but a Subscript; also a block of YAML, or the cases of a switch
	Subscript             // square brackets after a name
	Link                  // joins a key or a label to its value, as ":" and "=>" do
	Becomes               // "="
	Equals                // "==" or "in"
	Differs               // "!=" or "not"
	Either                // "|" or "or"
	Keyword               // a word of control, such as "if" or "throw"
	Mark                  // any other operator
)

// maxPieceDepth is how deep brackets are followed. Those below count as empty.
const maxPieceDepth = 64

// Pieces returns the whole file as a bracket with no span, and then one for each switch statement,
// whose rows are its labels, a link and a bracket for the body.
func Pieces(file *rules.File) []Piece {
	all := []Piece{{Role: Bracket}}
	for w := range windows(file, wideWindowAt) {
		statements := w.outline().Body
		if w.Language == YAML {
			for _, statement := range statements {
				all[0].Rows = appendRow(all[0].Rows, rowOfNode(statement.Expression(), 0))
			}
			continue
		}
		all[0].Rows = append(all[0].Rows, w.lines()...)
		all = w.appendSwitches(all, statements)
		if w.Language == Ruby {
			all = append(all, w.rubyCases(file)...)
		}
	}
	return all
}

// rowOfNode serves YAML, whose nesting has no brackets.
func rowOfNode(n *Node, depth int) Row {
	switch {
	case n == nil, n.Is(Missing, Null), depth > maxPieceDepth:
		return nil
	case n.Is(Entry):
		link := Piece{Role: Link, Text: ":", Start: n.Left.End, End: n.Left.End}
		return slices.Concat(rowOfNode(n.Left, depth+1), Row{link}, rowOfNode(n.Right, depth+1))
	case n.Is(List, Mapping):
		bracket := Piece{Role: Bracket, Start: n.Start, End: n.End}
		for _, item := range n.Items() {
			bracket.Rows = appendRow(bracket.Rows, rowOfNode(item, depth+1))
		}
		return Row{bracket}
	}
	text := string(n.Content())
	return Row{{Role: roleOfWord(text, Quoted), Text: text, Start: n.Start, End: n.End}}
}

func appendRow(rows []Row, row Row) []Row {
	if len(row) == 0 {
		return rows
	}
	return append(rows, row)
}

// lines returns a row for each statement outside all brackets. One with commas is
// put in a bracket, since Ruby's `move from: :a, to: :b` is a call without one.
func (w *window) lines() []Row {
	var lines []Row
	for start, end := range w.lineSpans() {
		rows := w.rows(start, end, 0)
		if len(rows) > 1 {
			bracket := Piece{Role: Bracket, Start: rows[0][0].Start, End: int(w.Token(end - 1).End), Rows: rows}
			rows = []Row{{bracket}}
		}
		lines = append(lines, rows...)
	}
	return lines
}

// lineSpans gives the first token of each statement outside all brackets, and the one after its last.
func (w *window) lineSpans() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(w.Tokens); {
			end := w.lineEnd(start)
			if end > start && !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// rows reads the tokens from start up to end.
func (w *window) rows(start, end, depth int) []Row {
	var rows []Row
	var row Row
	for i := start; i < min(end, len(w.Tokens)) && depth < maxPieceDepth; {
		if w.separates(i) || w.Is(i, ",") {
			rows = appendRow(rows, row)
			row = nil
			i++
			continue
		}
		isBlock := w.Is(i, "{") && w.Is(i-1, "=>", "->")
		row, i = w.appendPiece(row, i, depth)
		if isBlock && !w.Is(i, ".") { // such an arm needs no comma after it
			rows = appendRow(rows, row)
			row = nil
		}
	}
	return appendRow(rows, row)
}

// appendPiece reads what starts at a token, and returns the index of the token after it.
func (w *window) appendPiece(row Row, i, depth int) (Row, int) {
	token := w.Token(i)
	piece := Piece{Text: string(w.Content(i)), Start: int(token.Start), End: int(token.End)}
	switch {
	case w.Pair(i) > i:
		return w.appendBracket(row, piece, "", i, depth)
	case token.Kind == stringToken:
		return append(row, w.stringPiece(i, piece)), i + 1
	case token.Kind == nameToken, token.Kind == numberToken:
		return w.appendPath(row, piece, i, depth)
	case w.afterTypeArguments(i, len(w.Tokens)) > i:
		return row, w.afterTypeArguments(i, len(w.Tokens))
	case w.Is(i, ".", "?.", "&", "@"):
		return row, i + 1
	case w.Is(i, ":") && w.Language == Ruby && w.isGlued(i+1) && !w.isGlued(i):
		piece.Role = Quoted
		piece.Text = string(w.Content(i + 1))
		piece.End = int(w.Token(i + 1).End)
		return append(row, piece), i + 2
	}
	piece.Role = roleOfMark(piece.Text)
	return append(row, piece), i + 1
}

// isGlued reports whether a token follows the one before it with no space, and that one is no opening mark.
func (w *window) isGlued(i int) bool {
	return w.touches(i-1) && !w.Is(i-1, "(", "[", "{", ",")
}

// stringPiece reads a string, or one of Ruby's lists of words such as %i[a b].
func (w *window) stringPiece(i int, piece Piece) Piece {
	text := w.Text(i)
	piece.Role = Quoted
	if w.Language != Ruby || len(text) < len("%w[]") || !lexicon.Among(string(text[:2]), "%w %i %W %I") {
		return piece
	}
	list := Piece{Role: Bracket, Start: piece.Start, End: piece.End}
	at := len("%w[")
	for word := range bytes.FieldsSeq(text[at : len(text)-1]) {
		at += bytes.Index(text[at:], word) + len(word)
		end := piece.Start + at
		list.Rows = append(list.Rows, Row{{Role: Quoted, Text: string(word), Start: end - len(word), End: end}})
	}
	return list
}

// appendPath reads a name with those that dots join to it, and the bracket that it may head.
func (w *window) appendPath(row Row, piece Piece, i, depth int) (Row, int) {
	isMember := w.Is(i-1, ".", "?.")
	followsBracket := isMember && w.isGlued(i-1) && len(row) > 0
	switch {
	case isMember:
	case w.Is(i, "new", "const", "return", "yield", "case", "break", "then"):
		return row, i + 1
	case w.Is(i, "as", "satisfies") && w.Kind(i+1) == nameToken && depth < maxPieceDepth:
		_, next := w.appendPiece(nil, i+1, maxPieceDepth) // the type
		return row, next
	case w.Is(i, "to") && w.Language == Kotlin && len(row) > 0 && row[len(row)-1].Role <= Bracket:
		piece.Role = Link
		return append(row, piece), i + 1
	case roleOfWord(piece.Text, Word) != Word && !w.Is(i+1, ".", "::"):
		piece.Role = roleOfWord(piece.Text, Word)
		return append(row, piece), i + 1
	}
	for i++; w.joinsNames(i) && w.Kind(i+1) == nameToken; i += 2 {
		piece.End = int(w.Token(i + 1).End)
		// S.A.value and S.A.name() stand for S.A.
		isAccessor := piece.Owner != "" && w.Is(i+1, "value", "name", "rawValue", "class", "toString", "getValue")
		switch {
		case !isAccessor:
			piece.Owner = piece.Text
			piece.Text = string(w.Text(i + 1))
		case w.Is(i+2, "(") && w.Is(i+3, ")"):
			i += 2
		}
	}
	// In a pattern, S::A { .. } stands for S::A.
	if w.Language == Rust && piece.Owner != "" && w.Is(i, "(", "{") && w.Pair(i) > i && w.Is(i+1, ".", "..", "_") {
		return append(row, piece), w.Pair(i) + 1
	}
	next := w.afterTypeArguments(i, len(w.Tokens))
	if w.Is(next, "!") && w.isGlued(next) { // as in vec![]
		next++
	}
	// In `if a == B {`, the brace is not B's.
	isBlock := w.Is(next, "{") && !w.isGlued(next) && len(row) > 0 && row[len(row)-1].Role == Equals
	isArgument := w.Is(next, "[") && !w.isGlued(next) // as in Ruby's `move [:a]`
	switch {
	case w.Pair(next) > next && !isBlock && !isArgument:
		return w.appendBracket(row, piece, piece.Text, next, depth)
	case followsBracket: // as in [a].freeze
		return row, i
	}
	return append(row, piece), i
}

func (w *window) joinsNames(i int) bool {
	return w.Is(i, ".", "::") || (w.Language == PHP && w.Is(i, "->"))
}

// appendBracket reads the bracket that opens at a token, unless it is part of a type such as map[S][]S.
func (w *window) appendBracket(row Row, piece Piece, head string, open, depth int) (Row, int) {
	next := w.Pair(open) + 1
	piece.Role = Bracket
	if w.Is(open, "[") {
		isEmpty := next == open+2
		beforeType := w.Kind(next) == nameToken && w.isGlued(next)
		if head == "map" || beforeType || (isEmpty && w.Is(next, "{", "[", "*")) {
			return row, next
		}
		if head != "" && !w.Is(open-1, "!") {
			piece.Role = Subscript
		}
	}
	piece.Text = head
	piece.End = int(w.Token(next - 1).End)
	piece.Rows = w.rows(open+1, next-1, depth+1)
	return append(row, piece), next
}

func roleOfWord(word string, otherwise Role) Role {
	switch word {
	case "true", "True", "TRUE":
		return Yes
	case "false", "False", "FALSE":
		return No
	case "nil", "null", "None", "undefined", "nullptr":
		return Nothing
	}
	switch {
	case otherwise != Word:
		return otherwise
	case lexicon.Among(word, "if elif else default for while switch match when throw raise _"):
		return Keyword
	case lexicon.Among(word, "in is not or"):
		return roleOfMark(word)
	}
	return Word
}

func roleOfMark(mark string) Role {
	switch {
	case lexicon.Among(mark, ": => ->"):
		return Link
	case lexicon.Among(mark, "= :="):
		return Becomes
	case lexicon.Among(mark, "== === in is"):
		return Equals
	case lexicon.StartsWith(mark, "!"), mark == "not", mark == "~=":
		return Differs
	case lexicon.Among(mark, "| || or"):
		return Either
	}
	return Mark
}

// NameAround returns the name of the variable or key that holds the code from start to end, or else
// of the function around it, or "".
func NameAround(file *rules.File, start, end int) string {
	w := wideWindowAt(file, start)
	token := min(w.After(end-1), len(w.Tokens)-1)
	if token < 0 {
		return ""
	}
	for n := w.nodeAt(token); n != nil; n = n.Parent {
		if !n.Is(Assign, Entry) || n.Left.End > start {
			continue
		}
		target := n.Left
		if target.Is(Typed) {
			target = target.Left
		}
		name := target.Name()
		if name == nil {
			name = target.LastIdentifier()
		}
		if name != nil {
			return string(name.Content())
		}
	}
	name := w.statementAt(token).Function().FunctionName()
	if name == nil {
		return ""
	}
	return string(name.Content())
}
