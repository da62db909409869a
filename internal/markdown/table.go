package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
)

func (b *builder) table(n *tableast.Table) {
	header := n.FirstChild()
	table := Table{Header: b.row(header, headerRow, false)}
	// "| Field | Value | Note |" is a table of fields, with remarks beside them.
	headings := table.Header.Cells
	remarks := len(headings) > 2 && slices.Contains([]string{"value", "status", "result", "verdict"}, Key(headings[1].Plain))
	if body := header.NextSibling(); body != nil {
		for row := body.FirstChild(); row != nil; row = row.NextSibling() {
			table.Rows = append(table.Rows, b.row(row, bodyRow, remarks))
		}
	}
	b.doc.Tables = append(b.doc.Tables, table)
}

func (b *builder) row(n ast.Node, role role, remarks bool) Row {
	row := Row{Range: Range{n.Pos(), b.lineEnd(n.Pos())}}
	var written []string
	end := row.Start
	for cell := n.FirstChild(); cell != nil; cell = cell.NextSibling() {
		segments := cell.(ast.BlockNode).Source()
		if len(segments) == 0 {
			row.Cells = append(row.Cells, Text{Range: Range{row.End, row.End}})
			continue
		}
		var content string
		if lines := b.inlines(cell.(ast.BlockNode), InProse); len(lines) > 0 {
			content = lines[0].text
		}
		whole := b.extent(segments)
		row.Cells = append(row.Cells, Text{whole, plain(content)})
		written, end = append(written, content), whole.End
	}
	l := line{Range: row.Range, depth: b.depth, role: role}
	switch {
	case len(written) == 1: // a line of text right below the table
		l.text, l.role = written[0], opening
	case len(row.Cells) == 2 && len(written) == 2:
		// The cells past the last column, which a renderer drops, are part of
		// what was typed: "PASS | WARN | BLOCK" must not read as "PASS".
		excess := strings.TrimRight(string(b.source[min(end, row.End):row.End]), " \t|")
		l.text = strings.TrimRight(written[0], colons) + cellBreak + written[1] + excess
	case remarks && len(written) > 2:
		l.text = strings.TrimRight(written[0], colons) + cellBreak + written[1]
	default:
		l.role = wideRow
	}
	b.doc.lines = append(b.doc.lines, l)
	return row
}
