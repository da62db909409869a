package workspacemode

import "cmp"

// The texts that a user interface shows word for word.
const (
	// AgentWorking is the reason why the user cannot take over during a work order.
	AgentWorking = "Agent is currently working. Please wait for the current task to complete."
	// SelectAgent stands in the prompt while it is disabled.
	SelectAgent = "Select Agent mode to enter a prompt."
)

// A State is all that the engine knows of one workspace. States are comparable,
// and the zero value is the start: not locked, and so in [Syncing].
type State struct {
	locked, working, syncing bool

	// base is the mode apart from any sync, which hides it only while it runs.
	// It is Idle while the session is not locked.
	base Mode
}

// Mode returns the current mode.
func (s State) Mode() Mode {
	if !s.locked || s.syncing {
		return Syncing
	}
	return s.base
}

// Locked reports whether a session holds the workspace.
func (s State) Locked() bool { return s.locked }

// Working reports whether a work order is processing.
func (s State) Working() bool { return s.working }

// Interrupted returns the mode that a running sync will restore, and whether one is running.
func (s State) Interrupted() (mode Mode, running bool) {
	if !s.syncing {
		return Idle, false
	}
	return s.base, true
}

// Access is what the user may do to files.
type Access string

// The kinds of access.
const (
	ReadOnly  Access = "RO"
	ReadWrite Access = "RW"
)

// Files returns what the user may do to the workspace's files.
func (s State) Files() Access {
	if s.Mode() == User {
		return ReadWrite
	}
	return ReadOnly
}

// Prompt reports whether the prompt is enabled, and what stands in it if not.
func (s State) Prompt() (enabled bool, placeholder string) {
	if s.Mode() == Agent {
		return true, ""
	}
	return false, SelectAgent
}

// Requestable returns the modes that the user would get by asking now.
func (s State) Requestable() []Mode {
	var modes []Mode
	for mode := range Mode(len(modeNames)) {
		if s.whyModeRejected(Request(mode)) == "" {
			modes = append(modes, mode)
		}
	}
	return modes
}

// Step returns the state after an event, and the answer to it. A rejected event
// changes nothing. After the first, a step does not allocate.
func (s State) Step(event Event) (State, Reply) {
	reason := s.whyRejected(event)
	if reason != "" {
		return s, Reply{Mode: s.Mode(), Reason: reason}
	}
	switch event.Action {
	case RequestSessionLock:
		s = State{locked: true, base: declaredMatrix().initial}
	case ReleaseSessionLock:
		s = State{}
	case RequestWorkspaceMode:
		s.base = event.Mode
	case SubmitPrompt:
		s.working = true
	case WorkOrderComplete:
		s.working = false
	case SyncStarted:
		s.syncing = true
	case SyncFinished:
		s.syncing = false
	}
	return s, Reply{Success: true, Mode: s.Mode()}
}

// whyRejected returns why an event is rejected, or "".
func (s State) whyRejected(event Event) string {
	switch event.Action {
	case RequestSessionLock:
		return when(s.locked, "The session is already locked.")
	case ReleaseSessionLock:
		return cmp.Or(s.unavailable(), when(s.working, AgentWorking))
	case RequestWorkspaceMode:
		return s.whyModeRejected(event)
	case SubmitPrompt:
		return cmp.Or(s.unavailable(), when(s.base != Agent, SelectAgent), when(s.working, AgentWorking))
	case WorkOrderComplete:
		return when(!s.working, "No work order is processing.")
	case SyncStarted:
		return s.unavailable()
	case SyncFinished:
		return when(!s.syncing, "No sync is running.")
	}
	return "There is no such event."
}

// whyModeRejected is whyRejected for a request of a mode.
func (s State) whyModeRejected(event Event) string {
	if int(event.Mode) >= len(modeNames) {
		return "There is no such mode."
	}
	table := declaredMatrix()
	return cmp.Or(
		s.unavailable(),
		when(event.By != ByUser, "Only the user can request a mode."),
		table.refusals[s.base][event.Mode],
		when(s.working && table.guarded[s.base][event.Mode], AgentWorking),
	)
}

// unavailable returns why the workspace takes no request at all, or "".
func (s State) unavailable() string {
	return cmp.Or(
		when(!s.locked, "The session is not locked."),
		when(s.syncing, "The workspace is syncing. Please wait for the sync to finish."),
	)
}

// when returns the text if the condition holds, and otherwise "".
// With cmp.Or it picks the first reason that applies.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// String returns the mode and what goes with it, such as "Agent+working".
func (s State) String() string {
	if !s.locked {
		return "unlocked"
	}
	return s.base.String() + when(s.working, "+working") + when(s.syncing, "+sync")
}
