package syntax

import (
	"slices"

	"github.com/driftvet/driftvet/rules"
)

// This file gives a switch the pieces of a table, whose keys are its labels.

func (w *window) appendSwitches(all []Piece, statements []*Statement) []Piece {
	for _, statement := range statements {
		if statement.Keyword == "switch" {
			all = append(all, w.switchPiece(statement))
		}
		all = w.appendSwitches(all, statement.Body)
	}
	return all
}

func (w *window) switchPiece(statement *Statement) Piece {
	// The bodies are read less deeply, so that switches within switches cost linear time.
	const bodyDepth = maxPieceDepth - 5
	bracket := Piece{Role: Bracket}
	bracket.Start, bracket.End = statement.Span()
	var row Row
	for _, branch := range statement.Cases() {
		if branch.IsDefault() {
			row = append(row, Piece{Role: Keyword, Text: "default", Start: bracket.Start})
		}
		for _, label := range branch.Labels {
			if len(row) > 0 {
				row = append(row, Piece{Role: Either})
			}
			row = append(row, slices.Concat(w.rows(w.After(label.Start), w.After(label.End), bodyDepth)...)...)
		}
		if len(branch.Body) == 0 && branch.FallsThrough {
			continue
		}
		body := Piece{Role: Bracket}
		for _, step := range branch.Body {
			start, end := step.Span()
			body.Rows = append(body.Rows, w.rows(w.After(start), w.After(end), bodyDepth)...)
		}
		bracket.Rows = append(bracket.Rows, append(row, Piece{Role: Link, Text: "=>"}, body))
		row = nil
	}
	return bracket
}

// rubyCases returns what switchPiece does for each `case` of Ruby, whose arms are told by their indentation.
func (w *window) rubyCases(file *rules.File) []Piece {
	var all []Piece
	column := -1 // of the arms of the last one, while it is open
	for start, end := range w.lineSpans() {
		offset := int(w.Token(start).Start)
		lineStart, _ := file.LineBounds(offset)
		indent := offset - lineStart
		if column < 0 && w.Is(start, "when") {
			column = indent
			all = append(all, Piece{Role: Bracket, Start: offset})
		}
		isArm := indent == column && w.Is(start, "when", "else")
		if column < 0 || (indent <= column && !isArm) {
			column = -1
			continue
		}
		bracket := &all[len(all)-1]
		bracket.End = int(w.Token(end - 1).End)
		if isArm {
			var row Row
			row, start = w.rubyLabels(start, end)
			bracket.Rows = append(bracket.Rows, append(row, Piece{Role: Link, Text: "=>"}, Piece{Role: Bracket}))
		}
		arm := bracket.Rows[len(bracket.Rows)-1]
		body := &arm[len(arm)-1]
		body.Rows = append(body.Rows, w.rows(start, end, 0)...)
	}
	return all
}

// rubyLabels reads `when :a, :b then` or `else`, and returns the index of the token after it.
func (w *window) rubyLabels(start, end int) (labels Row, next int) {
	if w.Is(start, "else") {
		return Row{{Role: Keyword, Text: "default", Start: int(w.Token(start).Start)}}, start + 1
	}
	next = start + 1
	for next < end && !w.Is(next, "then") {
		next = w.Skip(next)
	}
	for _, label := range w.rows(start+1, next, 0) {
		if len(labels) > 0 {
			labels = append(labels, Piece{Role: Either})
		}
		labels = append(labels, label...)
	}
	return labels, next
}
