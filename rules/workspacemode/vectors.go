package workspacemode

import (
	"encoding/json"
	"io"
	"slices"
)

// WriteVectors writes a trace, with the engine's answers, that tries every
// event in every reachable state. Each case is a workspace of its own: the
// shortest way to a state, and then one event.
func WriteVectors(w io.Writer) error {
	encoder := json.NewEncoder(w)
	for _, way := range shortestWays() {
		for _, last := range allEvents() {
			name := way.to.String() + ": " + last.String()
			var state State
			for _, event := range append(slices.Clip(way.events), last) {
				var reply Reply
				state, reply = state.Step(event)
				if err := encoder.Encode(newVector(name, event, state, reply)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// A vector is one line of the trace that WriteVectors writes.
type vector struct {
	Workspace string `json:"workspace"`
	Event     string `json:"event"`
	Mode      string `json:"mode,omitempty"`
	By        string `json:"by,omitempty"`
	Success   bool   `json:"success"`
	Result    string `json:"result"`
	Files     Access `json:"files"`
	Prompt    bool   `json:"prompt"`
	Reason    string `json:"reason,omitempty"`
}

func newVector(workspace string, event Event, after State, reply Reply) vector {
	prompt, _ := after.Prompt()
	v := vector{
		Workspace: workspace,
		Event:     event.Action.String(),
		Success:   reply.Success,
		Result:    reply.Mode.String(),
		Files:     after.Files(),
		Prompt:    prompt,
		Reason:    reply.Reason,
	}
	if event.Action == RequestWorkspaceMode {
		v.Mode = event.Mode.String()
		v.By = event.By.String()
	}
	return v
}

// A way is the events that lead from the start to a state.
type way struct {
	to     State
	events []Event
}

// shortestWays returns a way to each reachable state, searching breadth first.
func shortestWays() []way {
	ways := []way{{to: State{}}}
	for i := 0; i < len(ways); i++ {
		for _, event := range allEvents() {
			next, _ := ways[i].to.Step(event)
			if !slices.ContainsFunc(ways, func(w way) bool { return w.to == next }) {
				ways = append(ways, way{to: next, events: append(slices.Clip(ways[i].events), event)})
			}
		}
	}
	return ways
}
