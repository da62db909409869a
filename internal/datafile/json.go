package datafile

import (
	"encoding/json"
	"errors"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// relaxedNames are the files whose readers take a comma after the last item.
var relaxedNames = glob.MustList("**/*.jsonc", "**/{ts,js}config*.json", "**/.vscode/*", "**/*devcontainer.json")

func parseJSON(file *rules.File) ([]*Node, error) {
	text := file.Text
	if !json.Valid(text) {
		if relaxedNames.Match(file.Path) || hasComment(file) {
			text = jsonc.ToJSON(text) // It puts spaces for what it takes out.
		}
		if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
			return nil, &Error{Format: syntax.JSON, Offset: max(0, int(fault.Offset)-1), Cause: fault.Error()}
		}
	}
	return []*Node{fromJSON(text, gjson.ParseBytes(text))}, nil
}

func hasComment(file *rules.File) bool {
	for stretch := range syntax.StretchesAfter(file, 0) {
		if stretch.Class == syntax.InComment {
			return true
		}
	}
	return false
}

func fromJSON(text []byte, value gjson.Result) *Node {
	switch value.Type {
	case gjson.String:
		return scalar(text, value.Str, value.Index, value.Index+len(value.Raw))
	case gjson.JSON:
	default:
		return &Node{Text: value.Raw, Start: value.Index, End: value.Index + len(value.Raw)}
	}
	node := &Node{Shape: List, Start: value.Index, End: value.Index + 1}
	if value.IsObject() {
		node.Shape = Mapping
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		item := Item{Value: fromJSON(text, inner)}
		if node.Shape == Mapping {
			item.Key = fromJSON(text, key)
		}
		node.Items = append(node.Items, item)
		return true
	})
	return node
}
