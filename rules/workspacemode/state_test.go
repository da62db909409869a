package workspacemode

import (
	"slices"
	"testing"
)

// accepted is the matrix once more, so that the declaration is not its own witness.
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
	return e.By == ByUser && map[[2]Mode]bool{
		{Idle, User}: true, {Idle, Agent}: true, {User, Agent}: true, {Agent, User}: !s.Working(),
	}[[2]Mode{s.Mode(), e.Mode}]
}

func modeAfter(s State, e Event) Mode {
	interrupted, _ := s.Interrupted()
	return map[Action]Mode{
		RequestSessionLock: Idle, ReleaseSessionLock: Syncing, RequestWorkspaceMode: e.Mode, SubmitPrompt: Agent,
		WorkOrderComplete: s.Mode(), SyncStarted: Syncing, SyncFinished: interrupted,
	}[e.Action]
}

func TestEveryEventInEveryState(t *testing.T) {
	ways := shortestWays()
	if len(ways) != 9 || len(events()) != 18 {
		t.Fatalf("%d states and %d events", len(ways), len(events()))
	}
	for _, way := range ways {
		s := way.to
		var requestable []Mode
		for _, e := range events() {
			next, reply := s.Step(e)
			interrupted, syncing := next.Interrupted()
			for what, holds := range map[string]bool{
				"the answer is the matrix's":       reply.Success == accepted(s, e),
				"the reply has the mode after":     reply.Mode == next.Mode(),
				"only a rejection has a reason":    reply.Success == (reply.Reason == ""),
				"a rejection changes nothing":      reply.Success || next == s,
				"the event has its effect":         !reply.Success || next.Mode() == modeAfter(s, e),
				"only a prompt starts work":        next.Working() == (s.Working() != (reply.Success && (e.Action == SubmitPrompt || e.Action == WorkOrderComplete))),
				"a sync remembers the mode":        !reply.Success || e.Action != SyncStarted || syncing && interrupted == s.Mode(),
				"user and agent never both work":   !next.Working() || next.Files() == ReadOnly,
				"Idle follows a lock or its sync":  next.Mode() != Idle || s.Mode() == Idle || e.Action == RequestSessionLock || e.Action == SyncFinished,
				"the agent's reason is word-exact": s.Mode() != Agent || !s.Working() || e != Request(User) || reply.Reason == "Agent is currently working. Please wait for the current task to complete.",
			} {
				if !holds {
					t.Errorf("%v in %v gives %v, %+v; want: %s", e, s, next, reply, what)
				}
			}
			if e.Action == RequestWorkspaceMode && reply.Success {
				requestable = append(requestable, e.Mode)
			}
		}
		enabled, placeholder := s.Prompt()
		if !slices.Equal(s.Requestable(), requestable) || (s.Files() == "RW") != (s.Mode() == User) ||
			enabled != (s.Mode() == Agent) || enabled == (placeholder == "Select Agent mode to enter a prompt.") {
			t.Errorf("%v allows %v, %s, %v, %q", s, s.Requestable(), s.Files(), enabled, placeholder)
		}
	}
}

func TestMadeUpEventsAreRejected(t *testing.T) {
	s, _ := State{}.Step(Event{Action: RequestSessionLock})
	for _, e := range []Event{{}, {Action: 99}, Request(99), {RequestWorkspaceMode, User, 99}} {
		if next, reply := s.Step(e); next != s || reply.Success || reply.Reason == "" {
			t.Errorf("%v gives %v, %+v", e, next, reply)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	ways, all := shortestWays(), events()
	if n := testing.AllocsPerRun(10, func() {
		for _, way := range ways {
			for _, e := range all {
				way.to.Step(e)
			}
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkStep(b *testing.B) {
	var s State
	all := events()
	for i := 0; b.Loop(); i++ {
		s, _ = s.Step(all[i*7%len(all)])
	}
}
