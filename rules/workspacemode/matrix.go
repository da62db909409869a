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
	// refusals holds why a request is always rejected, or "".
	refusals [len(modeNames)][len(modeNames)]string
	// guarded marks the requests that must wait for a work order.
	guarded [len(modeNames)][len(modeNames)]bool
}

var declared = sync.OnceValue(func() *matrix { return layOut(declaration()) })

func declaration() *machine.Machine {
	pack, err := rules.LoadPack("workspace-mode/pack.yaml", YAML, []rules.Kind{machinekind.Kind(), Kind()})
	if err != nil {
		panic(err) // the pack is embedded, so any test would have failed
	}
	return pack.Rule("transitions").Checker.Folder.(*machine.Machine)
}

func layOut(m *machine.Machine) *matrix {
	var table matrix
	for from, source := range modeNames {
		for to, target := range modeNames {
			var pair machine.Pair
			pair.From, _ = m.State(source)
			pair.To, _ = m.State(target)
			if pair.From == m.Initial {
				table.initial = Mode(from)
			}
			switch verdict := m.Verdict(pair); {
			case verdict != machine.Forbidden:
				table.guarded[from][to] = verdict == machine.Conditional
			case from == to:
				table.refusals[from][to] = "The workspace is already in " + target + " mode."
			case m.System(pair):
				table.refusals[from][to] = "Only the system can enter " + target + " mode."
			default:
				table.refusals[from][to] = "The workspace cannot go from " + source + " mode to " + target + " mode."
			}
		}
	}
	return &table
}
