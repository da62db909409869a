package workspacemode

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Change is the event workspaceModeChanged.
type Change struct {
	From, To Mode
	Cause    Event
	State    State // just after the change; the session may have moved on
}

// A Session is a [State] that is safe for concurrent use. The zero value is at
// the start and ready to use. It must not be copied.
type Session struct {
	mu          sync.Mutex
	state       State
	subscribers []*subscriber // replaced and never changed, since notices share it
	notices     []notice      // the queue of changes that someone has yet to hear of
	delivering  bool          // some call of Do is emptying that queue
}

type subscriber struct {
	tell      func(Change)
	cancelled atomic.Bool
}

// A notice is a change with those who have yet to hear of it.
type notice struct {
	change  Change
	waiting []*subscriber
}

// State returns the current state.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Subscribe has tell called with every later change of mode, until cancel is called.
//
// Calls come one at a time and in the order of the changes, with no lock held,
// so tell may use the session. The changes that it causes follow once every
// subscriber has heard of the current one.
func (s *Session) Subscribe(tell func(Change)) (cancel func()) {
	sub := &subscriber{tell: tell}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subscribers = append(slices.Clip(s.subscribers), sub)
	return func() {
		sub.cancelled.Store(true)
		s.mu.Lock()
		defer s.mu.Unlock()
		isThis := func(other *subscriber) bool { return other == sub }
		s.subscribers = slices.DeleteFunc(slices.Clone(s.subscribers), isThis)
	}
}

// Do applies an event and returns the answer. It tells the subscribers before
// it returns, unless another call is telling them already: then that one does.
func (s *Session) Do(event Event) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.state.Mode()
	var reply Reply
	s.state, reply = s.state.Step(event)
	if reply.Mode != before && len(s.subscribers) > 0 {
		change := Change{From: before, To: reply.Mode, Cause: event, State: s.state}
		s.notices = append(s.notices, notice{change: change, waiting: s.subscribers})
	}
	if !s.delivering {
		s.deliver()
	}
	return reply
}

// deliver empties the queue, and must be called with the lock held. A subscriber
// leaves the queue before it is told, so if it panics the next event delivers the rest.
func (s *Session) deliver() {
	s.delivering = true
	defer func() { s.delivering = false }()
	for len(s.notices) > 0 {
		s.tellUnlocked(s.dequeue())
	}
}

// dequeue takes from the queue the next subscriber, and the change that it is to hear of.
func (s *Session) dequeue() (*subscriber, Change) {
	first := s.notices[0]
	switch {
	case len(first.waiting) > 1:
		s.notices[0].waiting = first.waiting[1:]
	case len(s.notices) == 1:
		s.notices = s.notices[:0] // This keeps the memory for the next notice.
	default:
		s.notices = s.notices[1:]
	}
	return first.waiting[0], first.change
}

func (s *Session) tellUnlocked(sub *subscriber, change Change) {
	s.mu.Unlock()
	defer s.mu.Lock()
	if !sub.cancelled.Load() {
		sub.tell(change)
	}
}
