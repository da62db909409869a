package workspacemode

import (
	"errors"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A Mode says who may work in the workspace.
type Mode uint8

// The modes.
const (
	Idle    Mode = iota // nobody yet
	Syncing             // the system, or nobody while the session is not locked
	User
	Agent
)

var modeNames = [...]string{Idle: "Idle", Syncing: "Syncing", User: "User", Agent: "Agent"}

func (m Mode) String() string { return nameOf(m, modeNames[:]) }

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name in any letter case.
func (m *Mode) UnmarshalText(text []byte) (err error) {
	*m, err = lookUp[Mode]("mode", string(text), modeNames[:])
	return err
}

// An Actor is who asks for a mode.
type Actor uint8

// The actors. Only the user's requests can succeed.
const (
	ByUser Actor = iota
	ByAgent
	BySystem
)

var actorNames = [...]string{ByUser: "user", ByAgent: "agent", BySystem: "system"}

func (a Actor) String() string { return nameOf(a, actorNames[:]) }

// An Action is the sort of an event.
type Action uint8

// The actions. Their names in a trace start with a small letter.
const (
	RequestSessionLock Action = iota + 1
	ReleaseSessionLock
	RequestWorkspaceMode
	SubmitPrompt
	WorkOrderComplete
	SyncStarted
	SyncFinished
)

// actionNames starts at the first action, which is 1 so that the zero Event is none.
var actionNames = [...]string{
	"requestSessionLock",
	"releaseSessionLock",
	"requestWorkspaceMode",
	"submitPrompt",
	"workOrderComplete",
	"syncStarted",
	"syncFinished",
}

func (a Action) String() string { return nameOf(a-RequestSessionLock, actionNames[:]) }

func nameOf[T ~uint8](value T, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return "invalid(" + strconv.Itoa(int(value)) + ")"
}

// lookUp returns the index of a name, in any letter case. What says what it is the name of, for the error.
func lookUp[T ~uint8](what, text string, names []string) (T, error) {
	for i, name := range names {
		if len(name) == len(text) && strings.EqualFold(name, text) {
			return T(i), nil
		}
	}
	return 0, errors.New(suggest.Unknown(what, quote.Clip(text), names))
}

// An Event is one thing that happens to a workspace.
type Event struct {
	Action Action
	// Mode and By count only for [RequestWorkspaceMode].
	Mode Mode
	By   Actor
}

// Request returns the user's request for a mode.
func Request(mode Mode) Event { return Event{Action: RequestWorkspaceMode, Mode: mode} }

func (e Event) String() string {
	switch {
	case e.Action != RequestWorkspaceMode:
		return e.Action.String()
	case e.By == ByUser:
		return e.Action.String() + " " + e.Mode.String()
	}
	return e.Action.String() + " " + e.Mode.String() + " by " + e.By.String()
}

// allEvents returns every event that there is.
func allEvents() []Event {
	var all []Event
	for action := RequestSessionLock; action <= SyncFinished; action++ {
		if action != RequestWorkspaceMode {
			all = append(all, Event{Action: action})
			continue
		}
		for mode := range Mode(len(modeNames)) {
			for by := range Actor(len(actorNames)) {
				all = append(all, Event{Action: action, Mode: mode, By: by})
			}
		}
	}
	return all
}

// A Reply is the engine's answer to an event.
type Reply struct {
	Success bool
	Mode    Mode   // after the event
	Reason  string // why not, for the user; empty on success
}
