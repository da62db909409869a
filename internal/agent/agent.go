// Package agent answers the hook that a coding agent's host runs at the end of a
// turn. It sends the agent back, once, if the turn has left new errors.
package agent

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/driftvet/driftvet/internal/textfile"
)

// An Event is what a host says about the end of a turn.
type Event struct {
	Name string `json:"hook_event_name"`
	// Cursor gives the folders of its workspace, and the other hosts the one that the agent is in.
	Cwd            string   `json:"cwd"`
	WorkspaceRoots []string `json:"workspace_roots"`

	// One of these is set if a hook has sent the agent back already.
	StopHookActive bool `json:"stop_hook_active"`
	LoopCount      int  `json:"loop_count"`

	// Status is Cursor's: "completed", "aborted" or "error".
	Status string `json:"status"`
}

// ReadEvent reads a host's JSON. On Windows, Cursor starts it with a byte order mark.
func ReadEvent(in io.Reader) (Event, error) {
	var event Event
	raw, err := io.ReadAll(io.LimitReader(in, textfile.TextLimit.Bytes))
	if err == nil {
		err = json.Unmarshal(textfile.Decode(raw), &event)
	}
	if err != nil {
		return Event{}, fmt.Errorf("standard input must be the JSON of the agent's host: %w", err)
	}
	return event, nil
}

// Folders returns where the agent has worked. If the host does not say, that is the current folder.
func (e Event) Folders() []string {
	switch {
	case e.Cwd != "":
		return []string{e.Cwd}
	case len(e.WorkspaceRoots) > 0:
		return e.WorkspaceRoots
	}
	return []string{"."}
}

// An Answer is printed for the host. Codex refuses one with a key that it does not know.
type Answer struct {
	Decision        string `json:"decision,omitempty"`
	Reason          string `json:"reason,omitempty"`
	FollowupMessage string `json:"followup_message,omitempty"`
	SystemMessage   string `json:"systemMessage,omitempty"`
}

// Answer returns what to tell the host about some trouble. It is the zero Answer
// if the host has no way to hear of it.
func (e Event) Answer(trouble string) Answer {
	// Sending the agent back again could go on for ever, and after an abort it would overrule the user.
	mayBlock := !e.StopHookActive && e.LoopCount == 0 && e.Status != "aborted" && e.Status != "error"
	isCursor := e.Name == "stop" || e.Name == "subagentStop"
	endsTurn := e.Name == "AfterAgent" || strings.HasSuffix(e.Name, "Stop")
	switch {
	case isCursor && mayBlock:
		return Answer{FollowupMessage: trouble}
	case isCursor:
		return Answer{}
	case endsTurn && mayBlock:
		return Answer{Decision: "block", Reason: trouble}
	}
	return Answer{SystemMessage: trouble}
}
