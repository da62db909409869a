// Package machine reads the declaration of a state machine, and compares it
// with the documents and the Go code that restate it. It is the code behind the
// kind "machine", and go vet and the workspace-mode engine consult it too.
package machine

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

// A State is an index into [Machine.States].
type State int

// A Pair is a transition, whether or not a machine allows it.
type Pair struct{ From, To State }

// A Verdict is what a machine says of a pair.
type Verdict uint8

// The verdicts. They are bits, because a document may leave several open.
const (
	Forbidden Verdict = 1 << iota
	Allowed
	Conditional // allowed unless its guard holds
)

// A Machine is one declaration, and the checker of the rule that holds it.
// It is safe for concurrent use, and its fields must not be changed.
type Machine struct {
	Name    string
	States  []string
	Initial State

	byKey  map[string]State
	system []bool
	pairs  []Pair          // those declared, in order
	guards map[Pair]string // of every declared pair; empty when it has none

	matchers func() *matchers
}

type matchers struct {
	words  []*phrase.Set // by state
	within *phrase.Set   // of all states
	rarest *phrase.Set
	guards map[string]*phrase.Set
}

func (m *Machine) compileLazily() {
	m.matchers = sync.OnceValue(func() *matchers {
		sets := &matchers{guards: map[string]*phrase.Set{}}
		var within []string
		for _, state := range m.States {
			sets.words = append(sets.words, phrase.Of(state))
			within = append(within, "*"+state+"*")
		}
		sets.within, sets.rarest = phrase.Of(within...), phrase.Of(m.Cues()...)
		for _, guard := range m.guards {
			if guard != "" && sets.guards[guard] == nil {
				sets.guards[guard] = phrase.Of(guard)
			}
		}
		return sets
	})
}

// State returns the state of that name, whatever its letter case and however its words are joined.
func (m *Machine) State(name string) (State, bool) {
	state, ok := m.byKey[markdown.Key(name)]
	return state, ok
}

// Verdict says whether the machine allows a pair.
func (m *Machine) Verdict(p Pair) Verdict {
	switch guard, declared := m.guards[p]; {
	case !declared:
		return Forbidden
	case guard == "":
		return Allowed
	}
	return Conditional
}

// Guard returns the term that blocks a conditional pair while it holds.
func (m *Machine) Guard(p Pair) string { return m.guards[p] }

// GuardsIn returns the guards that an identifier or a label names, sorted.
func (m *Machine) GuardsIn(name string) []string {
	var named []string
	for guard, set := range m.matchers().guards {
		if set.Holds([]byte(name)) {
			named = append(named, guard)
		}
	}
	slices.Sort(named)
	return named
}

// NamedIn reports whether every state may stand in one of the texts, if only
// inside a longer word. Where they do not, no Go type restates the machine.
func (m *Machine) NamedIn(texts ...[]byte) bool {
	seen, missing := make([]bool, len(m.States)), len(m.States)
	for i := 0; i < len(texts) && missing > 0; i++ {
		m.matchers().within.Present(texts[i], func(state int) bool {
			if !seen[state] {
				seen[state] = true
				missing--
			}
			return missing > 0
		})
	}
	return missing == 0
}

// System reports whether a pair enters or leaves a state that only the system does.
func (m *Machine) System(p Pair) bool { return m.system[p.From] || m.system[p.To] }

// Cues returns the rarest state alone: whatever restates the machine names them all.
func (m *Machine) Cues() []string { return []string{"*" + phrase.Rarest(m.States) + "*"} }

// Reads reports whether a file is Markdown or a Mermaid diagram.
func (m *Machine) Reads(file string) bool { return markdown.Is(file) || isMermaid(file) }

// ReadsTogether reports whether a file is Go.
func (m *Machine) ReadsTogether(file string) bool { return syntax.ByPath(file) == syntax.Go }

func isMermaid(file string) bool {
	return lexicon.Among(strings.ToLower(path.Ext(file)), ".mmd .mermaid")
}
