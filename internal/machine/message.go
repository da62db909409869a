package machine

import (
	"fmt"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// maxListed is how many states or pairs a message spells out.
const maxListed = 6

func (m *Machine) arrow(p Pair) string { return m.States[p.From] + " → " + m.States[p.To] }

func (m *Machine) namesOf(states []State) []string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = m.States[state]
	}
	return names
}

// Describe says what the machine declares of a pair, as the first clause of a message:
// "the order machine always allows Draft → Paid".
func (m *Machine) Describe(p Pair) string {
	verdict := m.Verdict(p)
	switch {
	case verdict == Allowed:
		return fmt.Sprintf("the %s machine always allows %s", m.Name, m.arrow(p))
	case verdict == Conditional:
		return fmt.Sprintf("the %s machine allows %s unless %q", m.Name, m.arrow(p), m.Guard(p))
	case m.System(p):
		return fmt.Sprintf("the %s machine leaves %s to the system", m.Name, m.arrow(p))
	}
	targets := m.namesOf(m.targetsOf(p.From))
	instead := "is final"
	if len(targets) > 0 {
		instead = "leads only to " + joinList(targets, "or")
	}
	return fmt.Sprintf("the %s machine forbids %s (%s %s)", m.Name, m.arrow(p), m.States[p.From], instead)
}

func (m *Machine) unknownState(name string) string {
	return suggest.Unknown("state of the "+m.Name+" machine", quote.Clip(name), m.States)
}

// joinList returns "A, B or C". A long list ends as in "D, E or 4 more". There must be an item.
func joinList(items []string, conjunction string) string {
	if len(items) == 1 {
		return items[0]
	}
	first := items[:min(len(items), maxListed)-1]
	last := items[len(first)]
	if len(items) > maxListed {
		last = fmt.Sprintf("%d more", len(items)-len(first))
	}
	return strings.Join(first, ", ") + " " + conjunction + " " + last
}
