package workspacemode

import (
	"sync"

	"github.com/driftvet/driftvet/internal/machine"
	"github.com/driftvet/driftvet/rules"
	machinekind "github.com/driftvet/driftvet/rules/machine"
)

// A matrix is the pack's machine, laid out so that a step only looks things up.
type matrix struct {
	initial Mode
	// refusals holds, by current and requested mode, why a request is always rejected, or "".
	refusals [len(modeNames)][len(modeNames)]string
	// guarded marks the requests that must wait for a work order.
	guarded [len(modeNames)][len(modeNames)]bool
}

// declaredMatrix reads pack.yaml on first use, so that a run without the engine does not pay for it.
var declaredMatrix = sync.OnceValue(func() *matrix { return newMatrix(declaration()) })

func declaration() *machine.Machine {
	kinds := []rules.Kind{machinekind.Kind(), Kind()}
	pack, err := rules.LoadPack("workspace-mode/pack.yaml", YAML, kinds)
	if err != nil {
		panic(err) // The pack is embedded, so any test would have failed.
	}
	return pack.Rule("transitions").Checker.Folder.(*machine.Machine)
}

func newMatrix(m *machine.Machine) *matrix {
	var table matrix
	for from, source := range modeNames {
		for to, target := range modeNames {
			var pair machine.Pair
			pair.From, _ = m.State(source)
			pair.To, _ = m.State(target)
			if pair.From == m.Initial {
				table.initial = Mode(from)
			}
			table.guarded[from][to] = m.Verdict(pair) == machine.Conditional
			table.refusals[from][to] = refusal(m, pair)
		}
	}
	return &table
}

// refusal tells the user why a pair is forbidden, and is "" if it is not.
func refusal(m *machine.Machine, pair machine.Pair) string {
	target := m.States[pair.To]
	switch {
	case m.Verdict(pair) != machine.Forbidden:
		return ""
	case pair.From == pair.To:
		return "The workspace is already in " + target + " mode."
	case m.System(pair):
		return "Only the system can enter " + target + " mode."
	}
	return "The workspace cannot go from " + m.States[pair.From] + " mode to " + target + " mode."
}
