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

// Describe says what the machine holds of a pair, as a clause of a message.
func (m *Machine) Describe(p Pair) string {
	switch verdict := m.Verdict(p); {
	case verdict == Allowed:
		return fmt.Sprintf("the %s machine always allows %s", m.Name, m.arrow(p))
	case verdict == Conditional:
		return fmt.Sprintf("the %s machine allows %s unless %q", m.Name, m.arrow(p), m.Guard(p))
	case m.System(p):
		return fmt.Sprintf("the %s machine leaves %s to the system", m.Name, m.arrow(p))
	}
	var targets []string
	for to := range State(len(m.States)) {
		if m.Verdict(Pair{p.From, to}) != Forbidden {
			targets = append(targets, m.States[to])
		}
	}
	instead := "is final"
	if len(targets) > 0 {
		instead = "leads only to " + list(targets, "or")
	}
	return fmt.Sprintf("the %s machine forbids %s (%s %s)", m.Name, m.arrow(p), m.States[p.From], instead)
}

func (m *Machine) unknownState(name string) string {
	return suggest.Unknown("state of the "+m.Name+" machine", quote.Clip(name), m.States)
}

func list(items []string, conjunction string) string {
	last := len(items) - 1
	switch {
	case last == 0:
		return items[0]
	case last >= maxListed:
		return fmt.Sprintf("%s %s %d more", strings.Join(items[:maxListed-1], ", "), conjunction, len(items)-maxListed+1)
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
