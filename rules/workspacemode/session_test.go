package workspacemode

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestManyRequestersAreHeardInOrder(t *testing.T) {
	var session Session
	// There is no lock around it, so that the race detector shows any calls that overlap.
	var heard [2][]Change
	var changes atomic.Int64
	do := func(e Event) {
		reply := session.Do(e)
		// Every other event that is accepted changes the mode.
		if reply.Success && e.Action != SubmitPrompt && e.Action != WorkOrderComplete {
			changes.Add(1)
		}
	}
	for i := range heard {
		session.Subscribe(func(c Change) {
			heard[i] = append(heard[i], c)
			if c.Cause.Action == SyncStarted {
				do(Event{Action: SyncFinished})
			}
		})
	}
	var requesters sync.WaitGroup
	all := allEvents()
	for n := range 32 {
		// Each requester goes through the events in an order of its own.
		stride := n%5 + 1
		requesters.Go(func() {
			for i := range 1000 {
				cancel := session.Subscribe(func(Change) {})
				do(all[(n+i*stride)%len(all)])
				cancel()
			}
		})
	}
	requesters.Wait()
	if !slices.Equal(heard[0], heard[1]) || int64(len(heard[0])) != changes.Load() || len(heard[0]) == 0 {
		t.Fatalf("heard %d and %d of %d changes", len(heard[0]), len(heard[1]), changes.Load())
	}
	mode := Syncing
	for i, c := range heard[0] {
		if c.From != mode || c.To == mode || c.State.Mode() != c.To {
			t.Fatalf("change %d is %+v, after %v", i, c, mode)
		}
		mode = c.To
	}
	if mode != session.State().Mode() {
		t.Errorf("the last change was to %v, and the mode is %v", mode, session.State().Mode())
	}
}

func TestCancelHoldsForChangesInTheQueue(t *testing.T) {
	var session Session
	var cancel func()
	calls := 0
	cancel = session.Subscribe(func(Change) {
		calls++
		session.Do(Request(User))
		cancel()
	})
	session.Do(Event{Action: RequestSessionLock})
	if calls != 1 || session.State().Mode() != User {
		t.Errorf("%d calls, and the mode is %v", calls, session.State().Mode())
	}
}

func TestSessionOutlivesAPanic(t *testing.T) {
	var session Session
	var heard []Mode
	session.Subscribe(func(c Change) {
		if c.To == Idle {
			panic("subscriber")
		}
	})
	session.Subscribe(func(c Change) { heard = append(heard, c.To) })
	func() {
		defer func() { _ = recover() }()
		session.Do(Event{Action: RequestSessionLock})
	}()
	session.Do(Request(User))
	if !slices.Equal(heard, []Mode{Idle, User}) {
		t.Errorf("heard %v", heard)
	}
}
