package workspacemode

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/quote"
)

// A record is what one line of a trace says.
type record struct {
	workspace string
	event     Event
	hasMode   bool

	// These are the answer that was recorded, of which any part may be absent.
	hasSuccess, success bool
	hasResult           bool
	result              Mode
	files               Access
	hasPrompt, prompt   bool
}

func readRecord(text []byte) (record, error) {
	if err := lineLimit.Check(int64(len(text))); err != nil {
		return record{}, err
	}
	// gjson's own check recurses without bound; this one stops at a sane depth.
	if !json.Valid(text) {
		cause := json.Unmarshal(text, new(any))
		return record{}, fmt.Errorf("not valid JSON (%w); a trace has one object a line", cause)
	}
	object := gjson.ParseBytes(text)
	if !object.IsObject() {
		return record{}, fmt.Errorf("want a JSON object with an event, not %s", quote.Clip(object.Raw))
	}
	var r record
	var err error
	object.ForEach(func(key, value gjson.Result) bool {
		err = r.setField(key.Str, value)
		return err == nil
	})
	switch {
	case err != nil:
		return record{}, err
	case r.event.Action == 0:
		return record{}, errors.New(`the line has no "event"`)
	case r.event.Action == RequestWorkspaceMode && !r.hasMode:
		return record{}, fmt.Errorf(`%s has no "mode"`, RequestWorkspaceMode)
	}
	return r, nil
}

// setField reads one field of a line. A field that traces do not define is ignored.
func (r *record) setField(name string, value gjson.Result) error {
	// Many loggers write an absent value as null or "".
	if value.Type == gjson.Null || value.Raw == `""` {
		return nil
	}
	var err error
	switch name {
	case "workspace":
		r.workspace = workspaceKey(value)
	case "event":
		var index Action
		index, err = lookUp[Action]("event", value.String(), actionNames[:])
		r.event.Action = RequestSessionLock + index
	case "mode":
		r.hasMode = true
		r.event.Mode, err = lookUp[Mode]("mode", value.String(), modeNames[:])
	case "by":
		r.event.By, err = lookUp[Actor](`"by"`, value.String(), actorNames[:])
	case "result":
		r.hasResult = true
		r.result, err = lookUp[Mode](`mode in "result"`, value.String(), modeNames[:])
	case "success":
		if !value.IsBool() {
			return fmt.Errorf(`"success" must be true or false, not %s`, quote.Clip(value.Raw))
		}
		r.hasSuccess = true
		r.success = value.Bool()
	// A log may also use the next two for the files of a work order and the text of its prompt.
	case "files":
		for _, access := range []Access{ReadOnly, ReadWrite} {
			if strings.EqualFold(value.Str, string(access)) {
				r.files = access
			}
		}
	case "prompt":
		r.hasPrompt = value.IsBool()
		r.prompt = value.Type == gjson.True
	}
	return err
}

// workspaceKey is the same for two spellings of one string, such as "a" and "\u0061".
// A string keeps its quotes, so that "1" and 1 are two workspaces.
func workspaceKey(value gjson.Result) string {
	hasEscapes := value.Type == gjson.String && len(value.Raw) != len(value.Str)+len(`""`)
	if hasEscapes {
		return `"` + value.Str + `"`
	}
	return value.Raw
}

// mismatch says how the recorded answer differs from the engine's reply, and is "" if it does not.
func (r *record) mismatch(before, after State, reply Reply) string {
	prompt, _ := after.Prompt()
	switch {
	case r.hasSuccess && r.success && !reply.Success:
		return fmt.Sprintf("%s is recorded as accepted, but in %s the engine rejects it: %q",
			r.event, before.Mode(), reply.Reason)
	case r.hasSuccess && !r.success && reply.Success:
		return fmt.Sprintf("%s is recorded as rejected, but in %s the engine accepts it", r.event, before.Mode())
	case r.hasResult && r.result != reply.Mode:
		return fmt.Sprintf("the result of %s is recorded as %s, but the engine's is %s",
			r.event, r.result, reply.Mode)
	case r.files != "" && r.files != after.Files():
		return fmt.Sprintf("after %s the files are recorded as %s, but in %s they are %s",
			r.event, r.files, reply.Mode, after.Files())
	case r.hasPrompt && r.prompt && !prompt:
		return fmt.Sprintf("after %s the prompt is recorded as enabled, but in %s it is disabled", r.event, reply.Mode)
	case r.hasPrompt && !r.prompt && prompt:
		return fmt.Sprintf("after %s the prompt is recorded as disabled, but in %s it is enabled", r.event, reply.Mode)
	}
	return ""
}
