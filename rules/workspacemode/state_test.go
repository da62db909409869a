package workspacemode

import (
	"slices"
	"testing"
)

// accepted restates the table of events by hand, so that the engine is not compared with itself.
func accepted(s State, e Event) bool {
	_, syncing := s.Interrupted()
	switch e.Action {
	case RequestSessionLock:
		return !s.Locked()
	case ReleaseSessionLock:
		return s.Locked() && !s.Working() && !syncing
	case SubmitPrompt:
		return s.Mode() == Agent && !s.Working()
	case WorkOrderComplete:
		return s.Working()
	case SyncStarted:
		return s.Locked() && !syncing
	case SyncFinished:
		return syncing
	}
	allowed := map[[2]Mode]bool{
		{Idle, User}:  true,
		{Idle, Agent}: true,
		{User, Agent}: true,
		{Agent, User}: !s.Working(),
	}
	return e.By == ByUser && allowed[[2]Mode{s.Mode(), e.Mode}]
}

// modeAfter returns the mode that an accepted event must lead to.
func modeAfter(s State, e Event) Mode {
	interrupted, _ := s.Interrupted()
	return map[Action]Mode{
		RequestSessionLock:   Idle,
		ReleaseSessionLock:   Syncing,
		RequestWorkspaceMode: e.Mode,
		SubmitPrompt:         Agent,
		WorkOrderComplete:    s.Mode(),
		SyncStarted:          Syncing,
		SyncFinished:         interrupted,
	}[e.Action]
}

func TestEveryEventInEveryState(t *testing.T) {
	ways := shortestWays()
	if len(ways) != 9 || len(allEvents()) != 18 {
		t.Fatalf("%d states and %d events", len(ways), len(allEvents()))
	}
	for _, way := range ways {
		for _, event := range allEvents() {
			checkStep(t, way.to, event)
		}
	}
}

func checkStep(t *testing.T, before State, event Event) {
	t.Helper()
	after, reply := before.Step(event)
	want := func(holds bool, what string) {
		t.Helper()
		if !holds {
			t.Errorf("%v in %v gives %v, %+v; want: %s", event, before, after, reply, what)
		}
	}
	want(reply.Success == accepted(before, event), "the answer is the table's")
	want(reply.Mode == after.Mode(), "the reply has the mode after")
	want(reply.Success == (reply.Reason == ""), "only a rejection has a reason")
	if before.Mode() == Agent && before.Working() && event == Request(User) {
		const reason = "Agent is currently working. Please wait for the current task to complete."
		want(reply.Reason == reason, "the agent's reason, word for word")
	}
	if !reply.Success {
		want(after == before, "a rejection changes nothing")
		return
	}
	want(after.Mode() == modeAfter(before, event), "the event has its effect")
	startsOrEndsWork := event.Action == SubmitPrompt || event.Action == WorkOrderComplete
	want((after.Working() != before.Working()) == startsOrEndsWork, "only a prompt starts work")
	want(!after.Working() || after.Files() == ReadOnly, "user and agent never both work")
	if event.Action == SyncStarted {
		interrupted, syncing := after.Interrupted()
		want(syncing && interrupted == before.Mode(), "a sync remembers the mode")
	}
	if after.Mode() == Idle && before.Mode() != Idle {
		want(event.Action == RequestSessionLock || event.Action == SyncFinished, "Idle follows a lock or its sync")
	}
}

func TestWhatAnInterfaceEnablesInEveryState(t *testing.T) {
	for _, way := range shortestWays() {
		state := way.to
		var granted []Mode
		for _, event := range allEvents() {
			_, reply := state.Step(event)
			if event.Action == RequestWorkspaceMode && reply.Success {
				granted = append(granted, event.Mode)
			}
		}
		if !slices.Equal(state.Requestable(), granted) {
			t.Errorf("%v offers %v, but grants %v", state, state.Requestable(), granted)
		}
		if (state.Files() == "RW") != (state.Mode() == User) {
			t.Errorf("in %v the files are %s", state, state.Files())
		}
		enabled, placeholder := state.Prompt()
		asksForAgent := placeholder == "Select Agent mode to enter a prompt."
		if enabled != (state.Mode() == Agent) || enabled == asksForAgent {
			t.Errorf("in %v the prompt is %v, %q", state, enabled, placeholder)
		}
	}
}

func TestMadeUpEventsAreRejected(t *testing.T) {
	s, _ := State{}.Step(Event{Action: RequestSessionLock})
	for _, e := range []Event{{}, {Action: 99}, Request(99), {Action: RequestWorkspaceMode, Mode: User, By: 99}} {
		next, reply := s.Step(e)
		if next != s || reply.Success || reply.Reason == "" {
			t.Errorf("%v gives %v, %+v", e, next, reply)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	ways := shortestWays()
	all := allEvents()
	allocations := testing.AllocsPerRun(10, func() {
		for _, way := range ways {
			for _, e := range all {
				way.to.Step(e)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkStep(b *testing.B) {
	var s State
	all := allEvents()
	for i := 0; b.Loop(); i++ {
		s, _ = s.Step(all[i*7%len(all)])
	}
}
