package gate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A Snapshot is what an agent saw in the live editor, and what it claims.
type Snapshot struct {
	ActiveEditor        string   // the file that the editor has open
	TopLevelScreenIDs   []string // the editor's top-level nodes
	TopLevelScreenNames []string // their names, in the order of the ids
	LiveNodeIDs         []string // further ids, read one by one since the editor lists only ten

	ClaimedAnchorIDs         []string // the screens that are claimed as approved
	ClaimedReviewedScreenIDs []string // the screens that are claimed as reviewed
	ReviewTargets            []string // the nodes of which screenshots were taken
	ReviewBlockers           []string // what the review found that must be mended: ids, or text
	ReviewFollowUps          []string // what the review found that can wait

	RegisteredPenPath string // chooses among several registered files
	MCPUnavailable    bool   // the editor could not be reached, so every layer is SKIP
	NoNewEdits        bool   // nothing was drawn, so an absent file is only a WARN
	Reconciliation    string // how the editor's file and the registered one were made to agree
	DeferredBaseline  string // why the baseline is put off
}

// ParseSnapshot reads a snapshot from a JSON file's bytes. Keys match in any
// letter case. One that is unknown or repeated is an error, since a claim that
// went unread could turn BLOCK into PASS.
func ParseSnapshot(data []byte) (Snapshot, error) {
	object, err := parseObject(textfile.Decode(data))
	if err != nil {
		return Snapshot{}, err
	}
	var snapshot Snapshot
	var editor *string // stays nil if the key is missing or null
	available := true
	err = decodeKeys(object, map[string]any{
		"activeEditor":             &editor,
		"topLevelScreenIds":        &snapshot.TopLevelScreenIDs,
		"topLevelScreenNames":      &snapshot.TopLevelScreenNames,
		"liveNodeIds":              &snapshot.LiveNodeIDs,
		"claimedAnchorIds":         &snapshot.ClaimedAnchorIDs,
		"claimedReviewedScreenIds": &snapshot.ClaimedReviewedScreenIDs,
		"reviewTargets":            &snapshot.ReviewTargets,
		"reviewBlockers":           &snapshot.ReviewBlockers,
		"reviewFollowUps":          &snapshot.ReviewFollowUps,
		"registeredPenPath":        &snapshot.RegisteredPenPath,
		"mcpAvailable":             &available,
		"noNewEdits":               &snapshot.NoNewEdits,
		"reconciliation":           &snapshot.Reconciliation,
		"deferredBaseline":         &snapshot.DeferredBaseline,
		"shellVisiblePenExists":    new(bool), // Allowed and dropped: only the disk is believed.
	})
	if err != nil {
		return Snapshot{}, err
	}
	if editor == nil && available {
		return Snapshot{}, errors.New(
			`"activeEditor" is missing; give the editor's file, or "mcpAvailable": false`)
	}
	if editor != nil {
		snapshot.ActiveEditor = *editor
	}
	snapshot.MCPUnavailable = !available
	return snapshot, nil
}

func parseObject(text []byte) (gjson.Result, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return gjson.Result{}, errors.New(`it is empty; want a JSON object with "activeEditor"`)
	}
	if offset, err := textfile.CheckJSON(text); err != nil {
		return gjson.Result{}, fmt.Errorf("line %d: not valid JSON: %w", textfile.LineAt(text, offset), err)
	}
	object := gjson.ParseBytes(text)
	if !object.IsObject() {
		return gjson.Result{}, errors.New(`want a JSON object with "activeEditor"`)
	}
	return object, nil
}

// decodeKeys decodes each value of an object into the pointer that targets has for its key.
func decodeKeys(object gjson.Result, targets map[string]any) error {
	keys := slices.Sorted(maps.Keys(targets))
	seen := map[string]bool{}
	for written, value := range object.ForEach {
		i := slices.IndexFunc(keys, func(key string) bool {
			return strings.EqualFold(key, strings.TrimSpace(written.Str))
		})
		if i < 0 {
			return errors.New(suggest.Unknown("key", quote.Clip(written.Str), keys))
		}
		key := keys[i]
		if seen[key] {
			return fmt.Errorf("the key %q is given twice", key)
		}
		seen[key] = true
		if err := json.Unmarshal([]byte(value.Raw), targets[key]); err != nil {
			given := quote.Clip(gatevalue.OneLine(value.Raw))
			return fmt.Errorf("%q must be %s, not %s", key, describeType(targets[key]), given)
		}
	}
	return nil
}

func describeType(target any) string {
	switch target.(type) {
	case *bool:
		return "true or false"
	case *[]string:
		return "a list of strings"
	}
	return "a string"
}
