package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// fewestSourceStates keeps a stray arrow or a map of one entry from passing for a machine.
const fewestSourceStates = 3

// machinesIn returns those copies in a file that could declare a machine: they have a path of two steps.
func machinesIn(file *rules.File) []*Copy {
	var copies []*Copy
	switch {
	case isDocument(file.Path):
		copies = documentCopies(file)
	case isCode(file.Path):
		copies = readCode(file).tables
	}
	return slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool {
		sources := map[string]bool{}
		for _, e := range c.Edges {
			sources[e.From] = sources[e.From] || e.From != e.To
		}
		leadsOn := func(e Edge) bool { return e.From != e.To && sources[e.To] }
		isEnough := len(c.States) >= fewestSourceStates || c.Announced
		return !isEnough || len(c.States) > maxStates || !slices.ContainsFunc(c.Edges, leadsOn)
	})
}

// selectors returns what follows "#" for each of a file's copies: its name, and a number where names repeat.
func selectors(copies []*Copy) []string {
	all := make([]string, len(copies))
	counts := map[string]int{}
	for i, c := range copies {
		key := markdown.Key(c.Name)
		counts[key]++
		all[i] = c.Name
		if key == "" || counts[key] > 1 {
			all[i] = strings.TrimSpace(fmt.Sprintf("%s %d", c.Name, counts[key]))
		}
	}
	return all
}

// chooseSource returns the copy that a selector names. With none, there must be one
// copy, or one that is announced.
func chooseSource(copies []*Copy, selector string) (*Copy, error) {
	if len(copies) == 0 {
		return nil, fmt.Errorf("has no table or diagram of transitions; write them out there, or declare %s here",
			`"states" and "transitions"`)
	}
	names := selectors(copies)
	if selector != "" {
		i := slices.IndexFunc(names, func(name string) bool { return markdown.Key(name) == markdown.Key(selector) })
		if i < 0 {
			return nil, fmt.Errorf("has no table or diagram named %q, only #%s", selector, strings.Join(names, ", #"))
		}
		return copies[i], nil
	}
	announced := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return !c.Announced })
	for _, choice := range [][]*Copy{copies, announced} {
		if len(choice) == 1 {
			return choice[0], nil
		}
	}
	return nil, fmt.Errorf("has several tables or diagrams; add one of #%s", strings.Join(names, ", #"))
}

// readSource returns the machine that PATH or PATH#NAME declares, and the others in that file as its rivals.
func readSource(spec rules.Spec, name string, source rules.Word) (*Machine, error) {
	if spec.Read == nil {
		return nil, source.Errorf(`"source" names a file of one repository, so the rule belongs in its config`)
	}
	path, selector := cutSelector(source.Value)
	file, err := spec.Read(path)
	if err != nil {
		return nil, source.Errorf("%w", err)
	}
	copies := machinesIn(file)
	chosen, err := chooseSource(copies, selector)
	if err != nil {
		return nil, source.Errorf("%s %w", path, err)
	}
	if chosen.Partial && isCode(path) {
		return nil, source.Errorf("the table at %s:%d is partly computed, so it cannot say what is forbidden; "+
			"make another copy the source", path, file.Line(chosen.At.Start))
	}
	m := machineOf(name, chosen)
	m.source = file.Path
	m.sourceAt = chosen.At
	for _, other := range copies {
		if other != chosen && !m.difference(other).hasSameStates() {
			m.rivals = append(m.rivals, machineOf(other.Name, other))
		}
	}
	return m, nil
}

// cutSelector splits PATH#NAME. A folder's name may have the mark too, as in "C#/a.cs".
func cutSelector(source string) (path, selector string) {
	for i, r := range source {
		if r == '#' && MayHold(source[:i]) {
			return source[:i], source[i+1:]
		}
	}
	return source, ""
}

// machineOf returns the machine that a copy declares.
func machineOf(name string, c *Copy) *Machine {
	m := newMachine(name)
	for _, written := range c.States {
		m.addState(written)
	}
	for bare := range withoutSharedStart(c.States, len(c.States)) {
		m.States = bare
	}
	for state, written := range c.States {
		// A state with no edge is entered in some way that the source does not show.
		m.system[state] = true
		for _, alias := range append([]string{m.States[state]}, c.Aliases[written]...) {
			if _, taken := m.State(alias); !taken && markdown.Key(alias) != "" {
				m.byKey[markdown.Key(alias)] = State(state)
				m.aliases[State(state)] = append(m.aliases[State(state)], alias)
			}
		}
	}
	for _, e := range c.Edges {
		pair := Pair{From: m.byKey[markdown.Key(e.From)], To: m.byKey[markdown.Key(e.To)]}
		if m.Verdict(pair) != Forbidden {
			continue
		}
		m.guards[pair] = ""
		// Staying in a state is written down by some and taken for granted by others.
		if pair.From != pair.To {
			m.pairs = append(m.pairs, pair)
			m.system[pair.From] = false
			m.system[pair.To] = false
		}
	}
	return m
}
