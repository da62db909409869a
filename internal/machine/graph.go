package machine

import (
	"slices"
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
	isChoice  bool // or a fork or a join: edges only pass through it
	isMark    bool // it shows where the machine starts or ends
}

type link struct {
	at       markdown.Range
	from, to *node
	label    string
}

// maxNesting is how many groups around a node, or choices in a row, are followed.
const maxNesting = 16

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
					g.links = append(g.links, link{at: at, from: from, to: to, label: incoming.label})
				}
				if incoming.backward {
					g.links = append(g.links, link{at: at, from: to, to: from, label: incoming.label})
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
	title = strings.NewReplacer("<b>", "", "</b>", "").Replace(title)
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

func (m *Machine) readGraph(g *graph) restatement {
	r := restatement{Copy: Copy{Noun: "diagram", At: g.header, Announced: g.announced}, loose: !g.announced}
	into := map[*node][]*node{}
	for _, l := range g.links {
		into[l.to] = append(into[l.to], l.from)
	}
	sides := map[*node]ends{}
	inside := map[*node]bool{}
	for _, n := range g.order {
		sides[n], inside[n] = m.readNode(g, n)
	}
	for _, l := range g.links {
		next := claim{at: l.at, noun: "edge", from: sides[l.from], to: sides[l.to], agrees: possible}
		next.wording = []string{l.label}
		// A source need not name a state that has no transition.
		if m.source != "" && (l.from.isMark || l.to.isMark) {
			next.from.unknown = ""
			next.to.unknown = ""
		}
		switch {
		case l.from.isChoice && len(next.from.states) == 0:
			next.from = ends{states: statesBefore(l.from, into, sides)}
		case g.announced && m.labelsCondition(l.label):
			next.agrees = Conditional
		}
		// A step within a state, or a choice that stays where it was, is no transition.
		if inside[l.from] || inside[l.to] || l.from.isChoice {
			isTarget := func(state State) bool { return slices.Contains(next.to.states, state) }
			next.from.states = slices.DeleteFunc(slices.Clone(next.from.states), isTarget)
		}
		r.claims = append(r.claims, next)
	}
	return r
}

// statesBefore returns the states that lead to a choice, perhaps through others.
func statesBefore(choice *node, into map[*node][]*node, sides map[*node]ends) []State {
	var states []State
	choices := []*node{choice}
	for i := 0; i < len(choices) && i < maxNesting; i++ {
		for _, source := range into[choices[i]] {
			side := sides[source]
			if len(side.states) == 1 && !slices.Contains(states, side.states[0]) {
				states = append(states, side.states[0])
			} else if source.isChoice && !slices.Contains(choices, source) {
				choices = append(choices, source)
			}
		}
	}
	return states
}

// readNode returns the state that a node is or is inside of, or the states of a group.
func (m *Machine) readNode(g *graph, n *node) (side ends, inside bool) {
	if n.isMark || n.isChoice {
		return ends{}, false
	}
	around := n
	for depth := 0; around != nil && depth < maxNesting; depth++ {
		if side, ok := m.readOwnName(around); ok {
			return side, around != n
		}
		around = around.parent
	}
	switch {
	case n.members != nil:
		// An edge at a group is about some of its states.
		return ends{states: m.statesWithin(n), vague: true}, false
	case g.isTerminal(n):
		return ends{}, false
	case !g.announced && lexicon.AnyAmong(nameWords(n.shortTitle()+" "+n.id), everyWords),
		lexicon.Among(markdown.Key(n.name()), "any anystate anystatus"):
		return ends{every: true, vague: true}, false
	}
	return ends{unknown: n.name()}, false
}

func (m *Machine) readOwnName(n *node) (ends, bool) {
	for _, name := range []string{n.id, n.shortTitle()} {
		if state, ok := m.readName(name); ok {
			return ends{states: []State{state}, text: n.name()}, true
		}
	}
	return ends{}, false
}

func (m *Machine) statesWithin(group *node) []State {
	var states []State
	for member := range walk(group.members, func(n *node) []*node { return n.members }) {
		side, _ := m.readOwnName(member)
		states = append(states, side.states...)
	}
	return states
}

// labelsCondition reports whether the label of an edge gives it a condition.
func (m *Machine) labelsCondition(label string) bool {
	return lexicon.AnyAmong(lexicon.Words(label), "if unless") || (len(m.guards) > 0 && m.GuardsIn(label) != nil)
}
