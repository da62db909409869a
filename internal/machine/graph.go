package machine

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// A graph is a diagram in any language, before its names are looked up.
type graph struct {
	header    markdown.Range
	announced bool // it is a state diagram, and not a chart that may be about anything
	links     []link
	nodes     map[string]*node // by id
	order     []*node          // as they first stand
	open      []*node          // the groups around the statement that is being read, outermost first
}

type node struct {
	id, title string
	parent    *node // the group in which it first stands
	members   []*node
	sources   []*node // of the links that end at it
	isChoice  bool    // or a fork or a join: edges only pass through it
	isMark    bool    // it shows where the machine starts or ends
}

type link struct {
	at       markdown.Range
	from, to *node
	label    string
}

// node returns the node with an id, and notes it as a member of the innermost open group.
func (g *graph) node(id string) *node {
	n, isKnown := g.nodes[id]
	if !isKnown {
		n = &node{id: id, isMark: markdown.Key(id) == ""}
		g.nodes[id] = n
		g.order = append(g.order, n)
	}
	if len(g.open) == 0 || n.isMark {
		return n
	}
	group := g.open[len(g.open)-1]
	group.members = append(group.members, n)
	if !isKnown {
		n.parent = group
	}
	return n
}

func (g *graph) addLink(l link) {
	g.links = append(g.links, l)
	l.to.sources = append(l.to.sources, l.from)
}

func (g *graph) closeGroup() { g.open = g.open[:max(0, len(g.open)-1)] }

// readEdges reads a statement such as "a --> b --> c", or one that only names nodes.
// The languages differ only in how they write the nodes between arrows, which readNodes knows.
func (g *graph) readEdges(text, label string, at markdown.Range, readNodes func(string) []*node) {
	before, between, rest, found := cutArrow(text)
	sources := readNodes(before)
	for found {
		incoming := between
		incoming.label += label
		// Mermaid's "-->|pay|".
		if piped, ok := strings.CutPrefix(strings.TrimSpace(rest), "|"); ok {
			incoming.label, rest, _ = strings.Cut(piped, "|")
		}
		before, between, rest, found = cutArrow(rest)
		targets := readNodes(before)
		for _, from := range sources {
			for _, to := range targets {
				if incoming.forward {
					g.addLink(link{at: at, from: from, to: to, label: incoming.label})
				}
				if incoming.backward {
					g.addLink(link{at: at, from: to, to: from, label: incoming.label})
				}
			}
		}
		sources = targets
	}
}

// shortTitle returns the first line of a node's title, less remarks.
func (n *node) shortTitle() string {
	title := n.title
	for _, lineBreak := range []string{"<br", `\n`, "\n"} {
		title, _, _ = strings.Cut(title, lineBreak)
	}
	title = strings.ReplaceAll(strings.ReplaceAll(title, "<b>", ""), "</b>", "")
	return strings.Trim(withoutRemarks(title), " \t\"'`*")
}

// name returns what to call a node: its id, unless that is as bare as "A" or "s12" and it has
// a title, or the title is written as a constant is.
func (n *node) name() string {
	const longestBareID = 2
	title := n.shortTitle()
	isBare := len(strings.TrimRight(n.id, "0123456789")) <= longestBareID
	isConstant := lexicon.IsName(title) && title == strings.ToUpper(title) && title != strings.ToLower(title)
	if title != "" && (isBare || isConstant) {
		return title
	}
	return n.id
}

// names returns what the graph would call its states.
func (g *graph) names() []string {
	var names []string
	for _, n := range g.order {
		if n.members == nil && !n.isChoice && !n.isMark && !g.isTerminal(n) {
			names = append(names, n.name())
		}
	}
	return names
}

// isTerminal reports whether a node is the "Start" or "End" of a chart.
func (g *graph) isTerminal(n *node) bool {
	return !g.announced && lexicon.Among(markdown.Key(n.name()), "start begin end stop")
}
