package machine

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// maxStates bounds the work that grows with the square of the states.
const maxStates = 256

// A declaration is the value of the key "machine" in a rule.
type declaration struct {
	Name        string       `yaml:"name"`
	States      []rules.Word `yaml:"states"`
	Initial     *rules.Word  `yaml:"initial"`
	Transitions []transition `yaml:"transitions"`
	System      []rules.Word `yaml:"system"`
	Source      *rules.Word  `yaml:"source"`
}

// A transition declares a pair from each of its sources to each of its targets.
type transition struct {
	From   []rules.Word `yaml:"from,required"`
	To     []rules.Word `yaml:"to,required"`
	Unless *rules.Word  `yaml:"unless"`
}

// Build reads the declaration in a rule. The checkers that it returns are one [*Machine].
func Build(spec rules.Spec) (rules.Checker, error) {
	m, err := readMachine(spec)
	if err != nil {
		return rules.Checker{}, err
	}
	for _, earlier := range spec.Pack.Rules {
		if rival, ok := earlier.Checker.Folder.(*Machine); ok {
			rival.rivals = append(rival.rivals, m)
			m.rivals = append(m.rivals, rival)
		}
	}
	return rules.Checker{
		File:        m,
		Folder:      m,
		OpensFolder: m.mayRestateInGo,
		Terms:       m.States,
		Typed:       true,
		Seeks:       "table, diagram or list of its states",
		Explain:     m.Explain,
	}, nil
}

func readMachine(spec rules.Spec) (*Machine, error) {
	var decl declaration
	if err := spec.Body.Decode(&decl); err != nil {
		return nil, err
	}
	// The rule's id is "pack/name".
	_, name, _ := strings.Cut(spec.Rule.ID, "/")
	name = cmp.Or(decl.Name, name)
	count := len(decl.States)
	switch {
	case decl.Source != nil && count+len(decl.Transitions) > 0:
		return nil, decl.Source.Errorf(`"source" takes the place of "states" and "transitions"; give one or the other`)
	case decl.Source != nil:
		m, err := readSource(spec, name, *decl.Source)
		if err != nil {
			return nil, err
		}
		return m, m.markStates(&decl)
	case count == 0 || len(decl.Transitions) == 0:
		return nil, spec.Body.Errorf(`a machine needs "states" and "transitions", or a "source" to read them from`)
	case count < 2 || count > maxStates:
		return nil, spec.Body.Errorf("a machine needs from 2 to %d states, and this one has %d", maxStates, count)
	}
	m := newMachine(name)
	if err := m.addStates(&decl); err != nil {
		return nil, err
	}
	for _, t := range decl.Transitions {
		if err := m.addTransition(t); err != nil {
			return nil, err
		}
	}
	return m, m.checkReachable(decl.States)
}

// newMachine returns one with no states.
func newMachine(name string) *Machine {
	m := &Machine{Name: name, byKey: map[string]State{}, aliases: map[State][]string{}, guards: map[Pair]string{}}
	m.matchers = sync.OnceValue(m.compileMatchers)
	return m
}

// addState adds a state, unless the name is that of one already or has no letter or digit.
func (m *Machine) addState(name string) {
	key := markdown.Key(name)
	if _, taken := m.byKey[key]; !taken && key != "" {
		m.byKey[key] = State(len(m.States))
		m.States = append(m.States, name)
		m.system = append(m.system, false)
	}
}

func (m *Machine) addStates(decl *declaration) error {
	for _, word := range decl.States {
		if markdown.Key(word.Value) == "" {
			return word.Errorf("the state %q has no letter or digit", word.Value)
		}
		if twin, ok := m.State(word.Value); ok {
			return word.Errorf("the state %q is already listed, as %q", word.Value, m.States[twin])
		}
		m.addState(singleSpaced(word.Value))
	}
	return m.markStates(decl)
}

// markStates notes which states are the system's, and which comes first.
func (m *Machine) markStates(decl *declaration) error {
	system, err := m.lookUp(decl.System...)
	if err != nil {
		return err
	}
	for _, state := range system {
		m.system[state] = true
	}
	if decl.Initial != nil {
		initial, err := m.lookUp(*decl.Initial)
		if err != nil {
			return err
		}
		m.Initial = initial[0]
	}
	return nil
}

func (m *Machine) addTransition(t transition) error {
	sources, err := m.lookUp(t.From...)
	if err != nil {
		return err
	}
	targets, err := m.lookUp(t.To...)
	if err != nil {
		return err
	}
	guard := ""
	if t.Unless != nil {
		guard = singleSpaced(t.Unless.Value)
		if markdown.Key(guard) == "" {
			return t.Unless.Errorf("the guard %q has no letter or digit", guard)
		}
	}
	for _, from := range sources {
		for i, to := range targets {
			pair := Pair{From: from, To: to}
			if m.Verdict(pair) != Forbidden {
				return t.To[i].Errorf("the transition %s is listed twice", m.arrow(pair))
			}
			m.guards[pair] = guard
			m.pairs = append(m.pairs, pair)
		}
	}
	return nil
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// lookUp returns the states that some words name, or an error at the first that names none.
func (m *Machine) lookUp(words ...rules.Word) ([]State, error) {
	states := make([]State, len(words))
	for i, word := range words {
		state, ok := m.State(word.Value)
		if !ok {
			return nil, word.Errorf("%s", suggest.Unknown("state", word.Value, m.States))
		}
		states[i] = state
	}
	return states, nil
}

// checkReachable returns an error at the first state that follows neither from the initial one
// nor from one of the system's.
func (m *Machine) checkReachable(states []rules.Word) error {
	isUsers := func(state State) bool { return !m.system[state] }
	start := append(slices.DeleteFunc(m.allStates(), isUsers), m.Initial)
	reached := slices.Collect(walk(start, m.targetsOf))
	for state, word := range states {
		if !slices.Contains(reached, State(state)) {
			const cure = "add a transition to it, or list it under system"
			return word.Errorf("the state %q cannot be reached from %q; %s", m.States[state], m.States[m.Initial], cure)
		}
	}
	return nil
}
