package machine

import (
	"iter"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// maxFollowed is how many nodes in a group, or before a choice, are searched for states.
// It keeps the work linear in a diagram of any shape.
const maxFollowed = 2 * maxStates

// readGraph reads each link of a diagram as a claim.
func (m *Machine) readGraph(g *graph) restatement {
	r := restatement{Copy: Copy{Noun: "diagram", At: g.header, Announced: g.announced}, loose: !g.announced}
	places := m.placesIn(g)
	sides := map[*node]ends{}
	sideOf := func(n *node) ends {
		if _, ok := sides[n]; !ok {
			sides[n] = g.readNode(n, places)
		}
		return sides[n]
	}
	for _, l := range g.links {
		next := claim{at: l.at, noun: "edge", from: sideOf(l.from), agrees: possible, wording: []string{l.label}}
		if !l.to.isChoice { // The links that leave a choice have the transitions.
			next.to = sideOf(l.to)
		}
		// A source need not name a state that has no transition.
		if m.source != "" && (l.from.isMark || l.to.isMark) {
			next.from.unknown = ""
			next.to.unknown = ""
		}
		if g.announced && !l.from.isChoice && m.labelsCondition(l.label) {
			next.agrees = Conditional
		}
		// A step within a state, or a choice that stays where it was, is no transition.
		if places[l.from].inside || places[l.to].inside || l.from.isChoice {
			isTarget := func(state State) bool { return slices.Contains(next.to.states, state) }
			next.from.states = slices.DeleteFunc(slices.Clone(next.from.states), isTarget)
		}
		r.claims = append(r.claims, next)
	}
	return r
}

// A place is the state that a node is, or is inside of.
type place struct {
	state  State
	name   string // as the diagram has it
	inside bool
}

// placesIn returns the place of each node that has one.
func (m *Machine) placesIn(g *graph) map[*node]place {
	places := map[*node]place{}
	for _, n := range g.order { // A group comes before the nodes that first stand in it.
		if n.isMark || n.isChoice {
			continue
		}
		state, ok := m.readName(n.id)
		if !ok {
			state, ok = m.readName(n.shortTitle())
		}
		if ok {
			places[n] = place{state: state, name: n.name()}
		} else if around, ok := places[n.parent]; ok {
			around.inside = true
			places[n] = around
		}
	}
	return places
}

// readNode returns the states at one end of a link. For a choice they are those that lead to it.
func (g *graph) readNode(n *node, places map[*node]place) ends {
	own, isState := places[n]
	switch {
	case isState:
		return ends{states: []State{own.state}, text: own.name}
	case n.isChoice:
		return ends{states: statesAmong(walk(n.sources, (*node).sourcesOfChoice), places)}
	case n.isMark:
		return ends{}
	case n.members != nil:
		// An edge at a group is about some of its states.
		members := walk(n.members, func(member *node) []*node { return member.members })
		return ends{states: statesAmong(members, places), vague: true}
	case g.isTerminal(n):
		return ends{}
	case !g.announced && lexicon.AnyAmong(nameWords(n.shortTitle()+" "+n.id), everyWords),
		lexicon.Among(markdown.Key(n.name()), "any anystate anystatus"):
		return ends{every: true, vague: true}
	}
	return ends{unknown: n.name()}
}

func (n *node) sourcesOfChoice() []*node {
	if n.isChoice {
		return n.sources
	}
	return nil
}

// statesAmong returns the states of some nodes, each once.
func statesAmong(nodes iter.Seq[*node], places map[*node]place) []State {
	var states []State
	followed := 0
	for n := range nodes {
		if own, ok := places[n]; ok && !slices.Contains(states, own.state) {
			states = append(states, own.state)
		}
		followed++
		if followed == maxFollowed {
			break
		}
	}
	return states
}

// labelsCondition reports whether the label of an edge gives it a condition.
func (m *Machine) labelsCondition(label string) bool {
	return lexicon.AnyAmong(lexicon.Words(label), "if unless") || (len(m.guards) > 0 && m.GuardsIn(label) != nil)
}
