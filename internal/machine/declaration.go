package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// maxStates bounds the work that grows with the square of the states.
const maxStates = 256

type declaration struct {
	Name        string       `yaml:"name"`
	States      []rules.Word `yaml:"states,required"`
	Initial     *rules.Word  `yaml:"initial"`
	Transitions []transition `yaml:"transitions,required"`
	System      []rules.Word `yaml:"system"`
}

type transition struct {
	From   []rules.Word `yaml:"from,required"`
	To     []rules.Word `yaml:"to,required"`
	Unless *rules.Word  `yaml:"unless"`
}

// Build reads the declaration in a rule. The checkers that it returns are one [*Machine].
func Build(spec rules.Spec) (rules.Checker, error) {
	var d declaration
	if err := spec.Body.Decode(&d); err != nil {
		return rules.Checker{}, err
	}
	if len(d.States) < 2 || len(d.States) > maxStates {
		return rules.Checker{}, spec.Body.Errorf("a machine needs from 2 to %d states, and this one has %d", maxStates, len(d.States))
	}
	m := &Machine{Name: d.Name, byKey: map[string]State{}, guards: map[Pair]string{}, system: make([]bool, len(d.States))}
	if m.Name == "" {
		_, m.Name, _ = strings.Cut(spec.Rule.ID, "/")
	}
	if err := m.addStates(&d); err != nil {
		return rules.Checker{}, err
	}
	for _, t := range d.Transitions {
		if err := m.addTransition(t); err != nil {
			return rules.Checker{}, err
		}
	}
	if lost := slices.Index(m.reachable(), false); lost >= 0 {
		return rules.Checker{}, d.States[lost].Errorf("the state %q cannot be reached from %q; add a transition to it, or list it under system",
			m.States[lost], m.States[m.Initial])
	}
	m.compileLazily()
	return rules.Checker{File: m, Folder: m, Terms: m.States, Typed: true, Explain: m.Explain}, nil
}

func (m *Machine) addStates(d *declaration) error {
	for i, word := range d.States {
		if markdown.Key(word.Value) == "" {
			return word.Errorf("the state %q has no letter or digit", word.Value)
		}
		if twin, ok := m.State(word.Value); ok {
			return word.Errorf("the state %q is already listed, as %q", word.Value, m.States[twin])
		}
		m.byKey[markdown.Key(word.Value)] = State(i)
		m.States = append(m.States, strings.Join(strings.Fields(word.Value), " "))
	}
	system, err := m.declared(d.System...)
	if err != nil {
		return err
	}
	for _, state := range system {
		m.system[state] = true
	}
	if d.Initial != nil {
		initial, err := m.declared(*d.Initial)
		if err != nil {
			return err
		}
		m.Initial = initial[0]
	}
	return nil
}

func (m *Machine) addTransition(t transition) error {
	sources, err := m.declared(t.From...)
	if err != nil {
		return err
	}
	targets, err := m.declared(t.To...)
	if err != nil {
		return err
	}
	guard := ""
	if t.Unless != nil {
		if guard = strings.Join(strings.Fields(t.Unless.Value), " "); markdown.Key(guard) == "" {
			return t.Unless.Errorf("the guard %q has no letter or digit", guard)
		}
	}
	for _, from := range sources {
		for i, to := range targets {
			pair := Pair{from, to}
			if m.Verdict(pair) != Forbidden {
				return t.To[i].Errorf("the transition %s is listed twice", m.arrow(pair))
			}
			m.guards[pair] = guard
			m.pairs = append(m.pairs, pair)
		}
	}
	return nil
}

func (m *Machine) declared(words ...rules.Word) ([]State, error) {
	states := make([]State, len(words))
	for i, word := range words {
		var ok bool
		if states[i], ok = m.State(word.Value); !ok {
			return nil, word.Errorf("%s", suggest.Unknown("state", word.Value, m.States))
		}
	}
	return states, nil
}

// reachable marks the states that follow from the initial one or from one of the system's.
func (m *Machine) reachable() []bool {
	reached := slices.Clone(m.system)
	reached[m.Initial] = true
	for grew := true; grew; {
		grew = false
		for _, p := range m.pairs {
			if reached[p.From] && !reached[p.To] {
				reached[p.To], grew = true, true
			}
		}
	}
	return reached
}
