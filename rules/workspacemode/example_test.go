package workspacemode_test

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/driftvet/driftvet/rules/workspacemode"
)

func ExampleState_Step() {
	var state workspacemode.State
	for _, event := range []workspacemode.Event{
		{Action: workspacemode.RequestSessionLock},
		workspacemode.Request(workspacemode.Agent),
		{Action: workspacemode.SubmitPrompt},
		workspacemode.Request(workspacemode.User),
		{Action: workspacemode.WorkOrderComplete},
		workspacemode.Request(workspacemode.User),
	} {
		var reply workspacemode.Reply
		state, reply = state.Step(event)
		if reply.Success {
			fmt.Printf("%v %v %v\n", reply.Mode, state.Files(), state.Requestable())
		} else {
			fmt.Println(reply.Reason)
		}
	}
	// Output:
	// Idle RO [User Agent]
	// Agent RO [User]
	// Agent RO []
	// Agent is currently working. Please wait for the current task to complete.
	// Agent RO [User]
	// User RW [Agent]
}

// A subscriber may call back into the session.
func ExampleSession() {
	var session workspacemode.Session
	cancel := session.Subscribe(func(change workspacemode.Change) {
		fmt.Println(change.From, "→", change.To)
		if change.To == workspacemode.Idle {
			session.Do(workspacemode.Request(workspacemode.Agent))
		}
	})
	defer cancel()
	session.Do(workspacemode.Event{Action: workspacemode.RequestSessionLock})
	// Output:
	// Syncing → Idle
	// Idle → Agent
}

func ExampleMode_UnmarshalText() {
	var request struct{ Mode workspacemode.Mode }
	fmt.Println(json.Unmarshal([]byte(`{"Mode":"agent"}`), &request))
	reply, _ := json.Marshal([]workspacemode.Mode{request.Mode})
	fmt.Println(string(reply))
	// Output:
	// <nil>
	// ["Agent"]
}

func ExampleReplay() {
	trace := `{"event":"requestSessionLock"}
{"event":"requestWorkspaceMode","mode":"User","success":false}`
	for line := range workspacemode.Replay(strings.NewReader(trace)) {
		if line.Mismatch != "" {
			fmt.Printf("line %d: %s\n", line.Number, line.Mismatch)
		}
	}
	// Output:
	// line 2: requestWorkspaceMode User is recorded as rejected, but in Idle the engine accepts it
}
