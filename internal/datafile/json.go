package datafile

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// relaxedNames are the files whose readers take a comma after the last item.
var relaxedNames = glob.MustList("**/*.jsonc", "**/{ts,js}config*.json", "**/.vscode/*", "**/*devcontainer.json")

func parseJSON(file *rules.File) ([]*Node, error) {
	text := file.Text
	const bytesPerMark = 200
	if err := memory.CheckToParse(text, valueMarks, bytesPerMark); err != nil {
		return nil, err
	}
	if !json.Valid(text) {
		if relaxedNames.Match(file.Path) || hasComment(file) {
			text = jsonc.ToJSON(text) // It puts spaces for what it takes out.
		}
		if offset, err := textfile.CheckJSON(text); err != nil {
			return nil, &Error{Format: syntax.JSON, Offset: offset, Cause: err.Error()}
		}
	}
	reader := &jsonReader{text: text}
	root := reader.read(gjson.ParseBytes(text), 0)
	if reader.isTooDeep {
		return nil, fmt.Errorf("it is nested more than %d deep, the limit for JSON", deepestJSON)
	}
	return []*Node{root}, nil
}

// deepestJSON bounds the nesting, since the library goes over a value once for each level around it.
const deepestJSON = 200

type jsonReader struct {
	text      []byte
	isTooDeep bool
}

func hasComment(file *rules.File) bool {
	for stretch := range syntax.StretchesAfter(file, 0) {
		if stretch.Class == syntax.InComment {
			return true
		}
	}
	return false
}

func (r *jsonReader) read(value gjson.Result, depth int) *Node {
	switch value.Type {
	case gjson.String:
		return scalar(r.text, value.Str, value.Index, value.Index+len(value.Raw))
	case gjson.JSON:
	default:
		return &Node{Text: value.Raw, Start: value.Index, End: value.Index + len(value.Raw)}
	}
	node := &Node{Shape: List, Start: value.Index, End: value.Index + 1}
	if value.IsObject() {
		node.Shape = Mapping
	}
	if depth == deepestJSON {
		r.isTooDeep = true
		return node
	}
	value.ForEach(func(key, inner gjson.Result) bool {
		item := Item{Value: r.read(inner, depth+1)}
		if node.Shape == Mapping {
			item.Key = r.read(key, depth+1)
		}
		node.Items = append(node.Items, item)
		return !r.isTooDeep
	})
	return node
}
