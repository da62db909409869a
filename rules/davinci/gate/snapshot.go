package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A Snapshot is what an agent saw in the live editor, and what it claims.
type Snapshot struct {
	ActiveEditor        string
	TopLevelScreenIDs   []string
	TopLevelScreenNames []string // in the order of the ids
	LiveNodeIDs         []string // read one by one, since the editor lists only ten

	ClaimedAnchorIDs         []string
	ClaimedReviewedScreenIDs []string
	ReviewTargets            []string
	ReviewBlockers           []string
	ReviewFollowUps          []string

	RegisteredPenPath string // chooses among several registered files
	MCPUnavailable    bool
	NoNewEdits        bool
	Reconciliation    string
	DeferredBaseline  string
}

// ParseSnapshot reads a snapshot from a JSON file's bytes. Keys match in any
// letter case. One that is unknown or repeated is an error, since a claim that
// went unread could turn BLOCK into PASS.
func ParseSnapshot(data []byte) (Snapshot, error) {
	text := textfile.Decode(data)
	if len(bytes.TrimSpace(text)) == 0 {
		return Snapshot{}, errors.New(`it is empty; want a JSON object with "activeEditor"`)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		line := 1 + bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n"))
		return Snapshot{}, fmt.Errorf("line %d: not valid JSON: %w", line, syntax)
	}
	object := gjson.ParseBytes(text)
	if !object.IsObject() {
		return Snapshot{}, errors.New(`want a JSON object with "activeEditor"`)
	}
	var s Snapshot
	var editor *string
	available := true
	fields := map[string]any{
		"activeEditor": &editor, "topLevelScreenIds": &s.TopLevelScreenIDs, "topLevelScreenNames": &s.TopLevelScreenNames,
		"liveNodeIds": &s.LiveNodeIDs, "claimedAnchorIds": &s.ClaimedAnchorIDs, "claimedReviewedScreenIds": &s.ClaimedReviewedScreenIDs,
		"reviewTargets": &s.ReviewTargets, "reviewBlockers": &s.ReviewBlockers, "reviewFollowUps": &s.ReviewFollowUps,
		"registeredPenPath": &s.RegisteredPenPath, "mcpAvailable": &available, "noNewEdits": &s.NoNewEdits,
		"reconciliation": &s.Reconciliation, "deferredBaseline": &s.DeferredBaseline,
		"shellVisiblePenExists": new(bool), // only the disk is believed
	}
	if err := decodeFields(object, fields); err != nil {
		return Snapshot{}, err
	}
	s.MCPUnavailable = !available
	if editor != nil {
		s.ActiveEditor = *editor
	} else if available {
		return Snapshot{}, errors.New(`"activeEditor" is missing; give the editor's file, or "mcpAvailable": false`)
	}
	return s, nil
}

func decodeFields(object gjson.Result, fields map[string]any) error {
	keys := slices.Sorted(maps.Keys(fields))
	seen := make([]bool, len(keys))
	for key, value := range object.ForEach {
		i := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, strings.TrimSpace(key.Str)) })
		if i < 0 {
			return errors.New(suggest.Unknown("key", quote.Clip(key.Str), keys))
		}
		if seen[i] {
			return fmt.Errorf("the key %q is given twice", keys[i])
		}
		seen[i] = true
		if into := fields[keys[i]]; json.Unmarshal([]byte(value.Raw), into) != nil {
			want := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.Slice: "a list of strings"}[reflect.TypeOf(into).Elem().Kind()]
			return fmt.Errorf("%q must be %s, not %s", keys[i], cmp.Or(want, "a string"), quote.Clip(oneLine(value.Raw)))
		}
	}
	return nil
}
