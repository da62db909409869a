package davincicheck

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

// A binding ties a page to a screen.
type binding struct {
	markdown.Range
	screen string // a name or an id, perhaps with a remark or with both

	// isCertain says that its form leaves no doubt that it is meant as a binding.
	isCertain bool
	// isPending says that a word such as "TBD" stands where the screen should.
	isPending bool
}

func isPending(screen string) bool {
	return lexicon.Among(gatevalue.KeyBeforeRemark(screen), "tbd todo pending notyet notdesignedyet notdrawnyet")
}

// unresolvedBindings reports each binding to a screen that no registered design has.
func (c *change) unresolvedBindings() []rules.Finding {
	doc := c.read(c.folder + davincipath.Bindings)
	if doc == nil {
		return nil
	}
	var findings []rules.Finding
	for _, b := range doc.bindings() {
		if !b.isCertain || c.resolves(b) {
			continue
		}
		message := "no registered design has a node whose name or id is " + quote.Text(b.screen)
		findings = append(findings, doc.finding(b.Range, message+"; "+c.nodes().advice(b.screen)))
	}
	return findings
}

// unrealBindings reports bindings of which none leads to a screen with content,
// or else each that is certainly meant to and does not.
func (c *change) unrealBindings() []rules.Finding {
	doc := c.read(c.folder + davincipath.Bindings)
	if doc == nil || len(bytes.TrimSpace(doc.Text)) == 0 {
		return nil // That is reported with the other documents.
	}
	bindings := doc.bindings()
	if !slices.ContainsFunc(bindings, c.bindsContent) {
		const lack = davincipath.Bindings + " binds no page to a saved screen with content; " +
			"list each as \"- `/cart` -> `Cart`\", or in a table with a Screen column"
		return []rules.Finding{rules.OnFile(doc.Path, lack)}
	}
	var findings []rules.Finding
	for _, b := range bindings {
		// A page may be said to have no screen, as in "- `/health` -> `none`".
		isMeant := b.isPending || (b.isCertain && !gatevalue.IsNone(b.screen))
		if isMeant && !c.bindsContent(b) {
			lack := "a page is bound to " + quote.Text(b.screen) + ", which is no saved screen with content; " +
				"draw and save that screen, or correct the binding"
			findings = append(findings, doc.finding(b.Range, lack))
		}
	}
	return findings
}

// resolves reports whether a binding leads to a node, or may.
func (p *project) resolves(b binding) bool {
	nodes := p.nodes()
	isNode := func(screen string) bool { return nodes.idsOf(screen) != nil }
	return nodes == nil || slices.ContainsFunc(b.readings(), isNode)
}

// bindsContent reports whether a binding leads to a node in which something is drawn, or may.
func (p *project) bindsContent(b binding) bool {
	nodes := p.nodes()
	isDrawn := func(screen string) bool { return slices.ContainsFunc(nodes.idsOf(screen), nodes.hasContent) }
	return nodes == nil || slices.ContainsFunc(b.readings(), isDrawn)
}

// readings returns what may be the screen's name or id: "Cart (a2)" and "shop.pen#a2" give more than one.
func (b binding) readings() []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune("()（）,;#`—\n", r) }
	readings := append([]string{b.screen}, strings.FieldsFunc(b.screen, isSeparator)...)
	for i, reading := range readings {
		readings[i] = strings.TrimSpace(reading)
	}
	return readings
}

func (d *document) bindings() []binding {
	var bindings []binding
	for line := range d.Whole().Lines() {
		b, ok := bindingIn(line)
		if ok && !line.Row && !line.Title {
			bindings = append(bindings, b)
		}
	}
	for _, table := range d.Tables {
		column := screenColumn(table.Header)
		for _, row := range table.Rows {
			for i, cell := range row.Cells {
				namesScreen := gatevalue.IsReason(cell.Plain) && !strings.Contains(cell.Plain, "~~")
				if i == column && isPending(cell.Plain) {
					bindings = append(bindings, binding{Range: row.Range, screen: cell.Plain, isPending: true})
				} else if namesScreen && (i > 0 || i == column) {
					b := binding{Range: row.Range, screen: cell.Plain, isCertain: i == column}
					bindings = append(bindings, b)
				}
			}
		}
	}
	return bindings
}

// bindingIn reads "- `page` -> `Screen`" as a certain binding, and what follows
// any other arrow or colon as one that counts only if it resolves.
func bindingIn(line markdown.Line) (b binding, ok bool) {
	// The pieces are what comes first, the page, the arrow, the screen and the rest.
	pieces := strings.SplitN(line.Coded, "`", 5)
	if line.Bullet && len(pieces) == 5 && markdown.Key(pieces[0]) == "" {
		between := strings.TrimSpace(pieces[2])
		if strings.HasSuffix(between, "->") || strings.HasSuffix(between, "→") {
			return binding{Range: line.Range, screen: strings.TrimSpace(pieces[3]), isCertain: true}, true
		}
	}
	for _, separator := range []string{"->", "→", "=>", "↔", ": ", "：", " - ", "—", "–"} {
		if _, screen, ok := strings.Cut(line.Coded, separator); ok {
			isArrow := line.Bullet && (separator == "->" || separator == "→")
			screen = strings.TrimSpace(screen)
			return binding{Range: line.Range, screen: screen, isPending: isArrow && isPending(screen)}, true
		}
	}
	return binding{}, false
}

// screenColumn returns the column of a table that names Pencil's screens, or -1.
// An app has screens too, so a title that says "Pencil" or "id" comes first.
func screenColumn(header markdown.Row) int {
	for _, titles := range [][]string{
		{"pencilid", "pencilscreenid", "pencilnodeid", "screenid", "nodeid", "frameid"},
		{"pencil", "pencilscreen", "pencilpage", "pencilframe", "pencilnode", "pencilscreenname", "pencil页面"},
		{"screen", "screenname", "frame", "node", "designscreen"},
	} {
		column := slices.IndexFunc(header.Cells, func(cell markdown.Text) bool {
			return slices.Contains(titles, markdown.Key(cell.Plain))
		})
		if column > 0 || (column == 0 && strings.HasPrefix(markdown.Key(header.Cells[0].Plain), "pencil")) {
			return column
		}
	}
	return -1
}
