package machine

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A figure is a table, diagram, list or chain of a document, before any machine is held against it.
type figure struct {
	heading string // of its section
	topic   string // see [topicsOf]
	graph   *graph // if it is a diagram
	// read returns its claims about the states of a machine.
	read func(*Machine) restatement
	// names returns what it would call its states, if it were a machine.
	names func() []string
}

// isDocument reports whether a file is Markdown or a diagram.
func isDocument(file string) bool { return markdown.IsPath(file) || isDiagram(file) }

func isDiagram(file string) bool {
	return lexicon.Among(strings.ToLower(path.Ext(file)), ".mmd .mermaid .puml .plantuml .pu .iuml .wsd .dot .gv")
}

// figuresOf returns the figures of a document, which all machines share.
func figuresOf(file *rules.File) []figure {
	return rules.Derive(&file.Memo, func() []figure {
		text := file.Text
		if !bytes.Contains(text, []byte("|")) && !mayHoldArrow(text) {
			return nil
		}
		if !bytes.Contains(text, []byte("\n")) { // Its lines may end in a lone carriage return.
			text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
		}
		if isDiagram(file.Path) {
			return blockFigures(text, block{language: "mermaid", text: string(text)})
		}
		return markdownFigures(text, syntax.Document(file))
	})
}

// topicsOf returns what each section is about. That is its heading, or the topic of the
// section around it if the heading is as plain as "States".
func topicsOf(headings []markdown.Heading) []string {
	topics := make([]string, len(headings))
	var open []int // the sections around the current one, the outermost first
	for i, heading := range headings {
		open = slices.DeleteFunc(open, func(outer int) bool { return headings[outer].Level >= heading.Level })
		topics[i] = heading.Plain
		if len(open) > 0 && len(tellingWords(heading.Plain)) == 0 {
			topics[i] = topics[open[len(open)-1]]
		}
		open = append(open, i)
	}
	return topics
}

func markdownFigures(text []byte, document *markdown.Document) []figure {
	var all []figure
	topics := topicsOf(document.Headings)
	add := func(offset int, f figure) {
		headings := document.Headings
		next := sort.Search(len(headings), func(i int) bool { return headings[i].Start > offset })
		if next > 0 {
			f.heading = headings[next-1].Plain
			f.topic = topics[next-1]
		}
		all = append(all, f)
	}
	for _, table := range document.Tables {
		add(table.Header.Start, figure{
			read:  func(m *Machine) restatement { return m.readTable(text, table) },
			names: func() []string { return tableNames(table) },
		})
	}
	if !mayHoldArrow(text) {
		return all
	}
	for _, list := range document.Lists {
		var items []markdown.Text
		for _, item := range list.Items {
			items = append(items, item.Text)
		}
		add(items[0].Start, itemFigure(text, items[0].Start, "list", items))
	}
	for _, b := range findBlocks(text, document) {
		for _, f := range blockFigures(text, b) {
			add(b.opening, f)
		}
	}
	for _, chains := range chainsInProse(text, document) {
		add(chains[0].Start, itemFigure(text, chains[0].Start, "chain", chains))
	}
	return all
}

// itemFigure returns the figure of a list or of some chains, whose lead-in stands above an offset.
func itemFigure(text []byte, offset int, noun string, items []markdown.Text) figure {
	return figure{
		read:  func(m *Machine) restatement { return m.readItems(text, offset, noun, items) },
		names: func() []string { return itemNames(items) },
	}
}

// blockFigures returns the diagrams of a block, or else its chains.
func blockFigures(text []byte, b block) []figure {
	isText := b.language == "" || lexicon.Among(b.language, textLanguages)
	if (!isText && !lexicon.Among(b.language, diagramLanguages)) || !mayHoldArrow([]byte(b.text)) {
		return nil
	}
	var all []figure
	for _, part := range b.diagrams() {
		g := parseGraph(part)
		if g == nil {
			continue
		}
		read := func(m *Machine) restatement {
			r := m.readGraph(g)
			r.Partial = leadsInWith(text, b.opening, excerptWords)
			return r
		}
		all = append(all, figure{graph: g, read: read, names: g.names})
	}
	first := keyword(strings.TrimSpace(b.text))
	isOtherDiagram := strings.HasSuffix(first, "diagram") || strings.HasPrefix(first, "@start")
	if all == nil && isText && !isOtherDiagram {
		return []figure{itemFigure(text, b.opening, "block", chainLines(b))}
	}
	return all
}

// documentCopies returns what each figure of a document says if its names are taken for states.
func documentCopies(file *rules.File) []*Copy {
	var copies []*Copy
	for _, f := range figuresOf(file) {
		// A machine with these states and no transitions lets the figure be read as it is for any other.
		bare := newMachine("")
		for _, name := range f.names() {
			bare.addState(name)
		}
		if len(bare.States) < 2 || len(bare.States) > maxStates {
			continue
		}
		r := f.restate(bare, file.Path)
		bare.addEdges(&r)
		// A chain in prose shows one way through a machine, and may be a row or an item too.
		if len(r.Edges) == 0 || r.Noun == "chain" {
			continue
		}
		c := r.Copy
		isUnsure := func(c claim) bool { return c.agrees == unclear || c.isVague() }
		c.Partial = c.Partial || slices.ContainsFunc(r.claims, isUnsure)
		if f.graph != nil {
			f.graph.addAliases(&c)
		}
		copies = append(copies, &c)
	}
	slices.SortStableFunc(copies, func(a, b *Copy) int { return a.At.Start - b.At.Start })
	return copies
}

// addAliases gives a copy the ids and titles of the nodes that are its states.
func (g *graph) addAliases(c *Copy) {
	for _, n := range g.order {
		if state, ok := c.stateKeys[markdown.Key(n.name())]; ok {
			c.addAlias(state, n.id)
			c.addAlias(state, n.shortTitle())
		}
	}
}

// addEdges notes the states that a restatement names, and the transitions that it says exist.
func (m *Machine) addEdges(r *restatement) {
	c := &r.Copy
	isLeft := map[string]bool{}
	var fromAny []Edge
	for _, claim := range r.claims {
		sources := m.namesOn(claim.from)
		targets := m.namesOn(claim.to)
		for _, name := range slices.Concat(sources, targets) {
			c.addState(name)
		}
		if !claim.affirms() || claim.isVague() || claim.isCatchAll() {
			continue
		}
		if claim.to.every {
			targets = m.States
		}
		for _, to := range targets {
			edge := Edge{To: to, At: claim.at}
			if claim.from.every {
				fromAny = append(fromAny, edge)
			}
			for _, edge.From = range sources {
				isLeft[edge.From] = true
				if edge.From != to || (len(sources) == 1 && !claim.to.every) {
					c.addEdge(edge)
				}
			}
		}
	}
	for _, edge := range fromAny {
		for _, edge.From = range c.States {
			if isLeft[edge.From] && edge.From != edge.To {
				c.addEdge(edge)
			}
		}
	}
}

// namesOn returns the names on one side of a claim, whether or not they are states.
func (m *Machine) namesOn(side ends) []string {
	names := m.namesOf(side.states)
	if side.unknown != "" {
		names = append(names, side.unknown)
	}
	return names
}

// namesIn returns what may be the names of states in a cell, or on one side of an arrow.
func namesIn(text string) []string {
	const mostWords = 4
	var none Machine
	side := none.readEnds(text)
	if side.unknown == "" {
		text = strings.TrimSpace(withoutRemarks(text))
		// Alone, these are states as often as they are words for none.
		if lexicon.Among(strings.ToLower(text), "initial start end final") {
			return []string{text}
		}
		return nil
	}
	var names []string
	for _, name := range none.splitNames(withoutRemarks(text)) {
		fields, _ := cutRemark(name)
		name = strings.TrimFunc(strings.Join(fields, " "), separatesWords)
		if len(fields) <= mostWords && !lexicon.AllAmong(lexicon.Words(name), nothingWords) {
			names = append(names, name)
		}
	}
	return names
}

// restate reads a figure of the file at a path as claims about a machine.
func (f figure) restate(m *Machine, path string) restatement {
	r := f.read(m)
	r.Path = path
	r.Name = f.heading
	r.topic = f.topic
	return r
}
