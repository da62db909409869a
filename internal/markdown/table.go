package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
)

func (b *builder) readTable(n *tableast.Table) {
	header := n.FirstChild()
	table := Table{Header: b.readRow(header, headerRow, false)}
	// "| Field | Value | Note |" is a table of fields, with remarks beside them.
	headings := table.Header.Cells
	valueTitles := []string{"value", "status", "result", "verdict"}
	hasRemarks := len(headings) > 2 && slices.Contains(valueTitles, Key(headings[1].Plain))
	body := header.NextSibling()
	if body != nil {
		for row := body.FirstChild(); row != nil; row = row.NextSibling() {
			table.Rows = append(table.Rows, b.readRow(row, bodyRow, hasRemarks))
		}
	}
	b.doc.Tables = append(b.doc.Tables, table)
}

// readRow returns a row, and also notes it as a line, which is a field if the row
// has two cells, or if its further cells are remarks.
func (b *builder) readRow(n ast.Node, role role, hasRemarks bool) Row {
	row := Row{Range: b.restOfLine(n.Pos())}
	var written []string // the cells that were typed; goldmark adds empty ones to a short row
	writtenEnd := row.Start
	for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
		segments := cell.(ast.BlockNode).Source()
		if len(segments) == 0 {
			row.Cells = append(row.Cells, Text{Range: Range{Start: row.End, End: row.End}})
			continue
		}
		var content string
		lines := b.readInlines(cell.(ast.BlockNode), InProse)
		if len(lines) > 0 {
			content = lines[0].text
		}
		whole := b.extent(segments)
		row.Cells = append(row.Cells, Text{Range: whole, Plain: plain(content)})
		written = append(written, content)
		writtenEnd = whole.End
	}
	l := line{Range: row.Range, depth: b.depth, role: role}
	switch {
	case len(written) == 1: // a line of text right below the table
		l.text = written[0]
		l.role = opening
	case len(row.Cells) == 2 && len(written) == 2:
		// The cells past the last column, which a renderer drops, are part of
		// what was typed: "PASS | WARN | BLOCK" must not read as "PASS".
		excess := strings.TrimRight(string(b.source[min(writtenEnd, row.End):row.End]), " \t|")
		l.text = strings.TrimRight(written[0], colons) + cellBreak + written[1] + excess
	case hasRemarks && len(written) > 2:
		l.text = strings.TrimRight(written[0], colons) + cellBreak + written[1]
	default:
		l.role = wideRow
	}
	b.doc.lines = append(b.doc.lines, l)
	return row
}
