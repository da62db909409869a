package workspacemode

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// A record is what one line of a trace says.
type record struct {
	workspace string
	event     Event

	hasSuccess, success bool
	hasResult           bool
	result              Mode
}

func readRecord(text []byte) (r record, err error) {
	if err := lineLimit.Check(int64(len(text))); err != nil {
		return r, err
	}
	// gjson's own check recurses without bound; this one stops at a sane depth.
	if !json.Valid(text) {
		return r, fmt.Errorf("not valid JSON (%w); a trace has one object a line", json.Unmarshal(text, new(any)))
	}
	object := gjson.ParseBytes(text)
	if !object.IsObject() {
		return r, fmt.Errorf("want a JSON object with an event, not %s", quote.Clip(object.Raw))
	}
	hasMode := false
	object.ForEach(func(key, value gjson.Result) bool {
		// Many loggers write an absent value as null or "".
		if value.Type == gjson.Null || value.Raw == `""` {
			return true
		}
		switch key.Str {
		case "workspace":
			r.workspace = workspaceKey(value)
		case "event":
			r.event.Action, err = lookUp[Action]("event", value.String(), actionNames[:])
			r.event.Action += RequestSessionLock
		case "mode":
			hasMode = true
			r.event.Mode, err = lookUp[Mode]("mode", value.String(), modeNames[:])
		case "by":
			r.event.By, err = lookUp[Actor](`"by"`, value.String(), actorNames[:])
		case "result":
			r.hasResult = true
			r.result, err = lookUp[Mode](`mode in "result"`, value.String(), modeNames[:])
		case "success":
			if r.hasSuccess, r.success = true, value.Bool(); !value.IsBool() {
				err = fmt.Errorf(`"success" must be true or false, not %s`, quote.Clip(value.Raw))
			}
		}
		return err == nil
	})
	switch {
	case err != nil:
	case r.event.Action == 0:
		err = errors.New(`the line has no "event"`)
	case r.event.Action == RequestWorkspaceMode && !hasMode:
		err = fmt.Errorf(`%s has no "mode"`, RequestWorkspaceMode)
	}
	return r, err
}

// workspaceKey is the same for two spellings of one string.
func workspaceKey(value gjson.Result) string {
	if value.Type == gjson.String && len(value.Raw) != len(value.Str)+len(`""`) {
		return `"` + value.Str + `"`
	}
	return value.Raw
}

func lookUp[T ~uint8](what, text string, names []string) (T, error) {
	for i, name := range names {
		if len(name) == len(text) && strings.EqualFold(name, text) {
			return T(i), nil
		}
	}
	return 0, errors.New(suggest.Unknown(what, quote.Clip(text), names))
}
