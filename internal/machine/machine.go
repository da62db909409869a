// Package machine reads the declaration of a state machine, and compares it
// with the documents and the code that restate it. It is the code behind the
// kind "machine", and go vet and the workspace-mode engine consult it too.
//
// Each table, diagram or list is read as a [Copy], with no machine in mind, so
// that one may declare a machine (source.go) and two may be paired (discover.go).
// [Machine.Compare] says whether it is a copy of a given machine.
//
// A document's copy also makes claims about pairs of states, and each is compared
// with the machine's [Verdict]; document.go starts there. Tables in code are found
// in codetable.go and judged in code.go. In Go, a [Type] has a constant for each
// state, and its predicates are run on every pair; gocode.go starts there.
package machine

import (
	"slices"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A State is an index into [Machine.States].
type State int

// A Pair is a transition, whether or not a machine allows it.
type Pair struct{ From, To State }

// A Verdict is what a machine says of a pair.
type Verdict uint8

// The verdicts. They are bits, because a document's wording may fit several.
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

	byKey  map[string]State // by markdown.Key of the name
	system []bool           // by state: only the system enters and leaves it
	pairs  []Pair           // those declared, in order
	guards map[Pair]string  // of every declared pair; empty when it has none
	rivals []*Machine       // the other machines of its pack

	// These are set in a machine that is read from a source.
	source   string // the path of its file
	sourceAt markdown.Range
	aliases  map[State][]string // further names of its states, such as the values of constants

	// matchers compiles them on first use, since most runs meet no file that needs them.
	matchers func() *matchers
}

// matchers find a machine's names in text, however their words are joined.
type matchers struct {
	states      []*phrase.Set // by state, as whole words
	insideWords *phrase.Set   // all states, also inside longer words
	anyState    *phrase.Set   // all states, as whole words
	cues        *phrase.Set   // what [Machine.Cues] returns
	stateOfTerm []State       // for insideWords and anyState
	guards      map[string]*phrase.Set
}

func (m *Machine) compileMatchers() *matchers {
	compiled := &matchers{cues: phrase.Of(m.Cues()...), guards: map[string]*phrase.Set{}}
	var names, patterns []string
	for state := range State(len(m.States)) {
		compiled.states = append(compiled.states, phrase.Of(m.spellings(state)...))
		for _, name := range m.spellings(state) {
			names = append(names, name)
			patterns = append(patterns, "*"+name+"*")
			compiled.stateOfTerm = append(compiled.stateOfTerm, state)
		}
	}
	compiled.anyState = phrase.Of(names...)
	compiled.insideWords = phrase.Of(patterns...)
	for _, guard := range m.guards {
		if guard != "" && compiled.guards[guard] == nil {
			compiled.guards[guard] = phrase.Of(guard)
		}
	}
	return compiled
}

// State returns the state of that name, whatever its letter case and however its words are joined.
func (m *Machine) State(name string) (State, bool) {
	state, ok := m.byKey[markdown.Key(name)]
	return state, ok
}

// Verdict says whether the machine allows a pair.
func (m *Machine) Verdict(p Pair) Verdict {
	guard, declared := m.guards[p]
	switch {
	case !declared:
		return Forbidden
	case guard == "":
		return Allowed
	}
	return Conditional
}

// allows reports whether the machine has a transition, with a guard or without.
func (m *Machine) allows(from, to State) bool {
	return m.Verdict(Pair{From: from, To: to}) != Forbidden
}

// targetsOf returns the states that may follow one.
func (m *Machine) targetsOf(from State) []State {
	return slices.DeleteFunc(m.allStates(), func(to State) bool { return !m.allows(from, to) })
}

func (m *Machine) allStates() []State {
	states := make([]State, len(m.States))
	for i := range states {
		states[i] = State(i)
	}
	return states
}

// Guard returns the condition that blocks a conditional pair, such as "processing work order".
func (m *Machine) Guard(p Pair) string { return m.guards[p] }

// GuardsIn returns the guards that an identifier or a label names, sorted.
func (m *Machine) GuardsIn(name string) []string {
	var named []string
	for guard, matcher := range m.matchers().guards {
		if matcher.Holds([]byte(name)) {
			named = append(named, guard)
		}
	}
	slices.Sort(named)
	return named
}

// NamedIn reports whether every state may stand in one of the texts, if only
// inside a longer word. Where they do not, no Go type restates the machine.
func (m *Machine) NamedIn(texts ...[]byte) bool { return m.names(len(m.States), texts) }

// namesMost reports whether the texts may name as many states as a copy does.
func (m *Machine) namesMost(texts ...[]byte) bool { return m.names(m.fewestStates(), texts) }

// names reports whether that many states stand in the texts, if only inside longer words.
func (m *Machine) names(count int, texts [][]byte) bool {
	seen := make([]bool, len(m.States))
	missing := count
	for i := 0; i < len(texts) && missing > 0; i++ {
		m.matchers().insideWords.EachTerm(texts[i], func(term int) bool {
			state := m.matchers().stateOfTerm[term]
			if !seen[state] {
				seen[state] = true
				missing--
			}
			return missing > 0
		})
	}
	return missing == 0
}

// System reports whether a pair enters or leaves a state that is reserved for the system.
func (m *Machine) System(p Pair) bool { return m.system[p.From] || m.system[p.To] }

// Cues returns the rarest states: as many as a copy may lack, and one more.
func (m *Machine) Cues() []string {
	var byRarity [][]string
	for state := range State(len(m.States)) {
		byRarity = append(byRarity, m.spellings(state))
	}
	slices.SortStableFunc(byRarity, func(a, b []string) int { return phrase.Rarity(b[0]) - phrase.Rarity(a[0]) })
	return slices.Concat(byRarity[:len(m.States)-m.fewestStates()+1]...)
}

// spellings returns the name of a state, and then its aliases.
func (m *Machine) spellings(state State) []string {
	return append([]string{m.States[state]}, m.aliases[state]...)
}

// MayHold reports whether a file is of a sort in which machines are read.
func MayHold(file string) bool { return isDocument(file) || isCode(file) }

// CheckFile checks the copies of the machine in a file.
func (m *Machine) CheckFile(file *rules.File) []rules.Finding {
	switch {
	case isDocument(file.Path) && m.namesMost(file.Text):
		return m.checkDocument(file)
	case isCode(file.Path) && m.mayHoldTable(file):
		return m.checkTables(file, readCode(file).tables)
	}
	return nil
}

// Reads reports whether a file is a document, or code that is not read with the rest of its folder.
func (m *Machine) Reads(file string) bool {
	return MayHold(file) && !m.ReadsTogether(file)
}

// ReadsTogether reports whether a file is Go.
func (m *Machine) ReadsTogether(file string) bool { return syntax.ByPath(file) == syntax.Go }
