package pen

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// An object is a node, or any other JSON object, decoded.
type object = map[string]any

// Has reports whether a node has the id. It also takes "instance/child", which is
// Pencil's id for a node inside an instance of a component.
func (d *Design) Has(id string) bool { return d.idsIn(id) != nil }

// idsIn returns the nodes that an id is made of, or nil if one is missing.
func (d *Design) idsIn(id string) []string {
	index := d.index()
	if _, ok := index[id]; ok {
		return []string{id}
	}
	parts := strings.Split(id, "/")
	for _, part := range parts {
		if _, ok := index[part]; !ok {
			return nil
		}
	}
	return parts
}

// indexNodes returns the text of each node by its id. Of two with one id, the first counts.
func (d *Design) indexNodes() map[string][]byte {
	index := make(map[string][]byte, len(d.Nodes))
	for _, node := range slices.Backward(d.Nodes) {
		index[node.ID] = d.text[node.start:node.end]
	}
	delete(index, "")
	return index
}

// decode returns a node, or nil if there is none with the id.
func (d *Design) decode(id string) object {
	var node object
	// The text is valid JSON, so this fails only for a missing node or a number out of range.
	_ = json.Unmarshal(d.index()[id], &node)
	return node
}

// HasContent reports whether something is drawn in a node. Nothing is in a frame
// that holds only empty frames, blank texts, notes and hidden nodes.
func (d *Design) HasContent(id string) bool {
	ids := d.idsIn(id)
	return ids != nil && remembered(&d.contents, id, func() bool { return hasContent(d.decode(ids[len(ids)-1])) })
}

// remembered returns the answer for an id, which it works out only the first time.
func remembered[T any](answers *sync.Map, id string, workOut func() T) T {
	answer, ok := answers.Load(id)
	if !ok {
		answer = workOut()
		answers.Store(id, answer)
	}
	return answer.(T)
}

func hasContent(node object) bool {
	switch {
	case node["enabled"] == false:
		return false
	case node["type"] == "text":
		words, isPlain := node["content"].(string)
		return strings.TrimSpace(words) != "" || (!isPlain && node["content"] != nil)
	case node["ref"] != nil: // An instance has the content of its component, which may be imported.
		return true
	case hasImage(node["fill"]):
		return true
	}
	children, _ := node["children"].([]any)
	return slices.ContainsFunc(children, func(value any) bool {
		child, _ := value.(object)
		switch child["type"] {
		case "note", "prompt", "context":
			return false
		case "frame", "group", "text":
			return hasContent(child)
		}
		return child != nil && child["enabled"] != false
	})
}

func hasImage(fill any) bool {
	if layers, ok := fill.([]any); ok {
		return slices.ContainsFunc(layers, hasImage)
	}
	paint, _ := fill.(object)
	return paint["url"] != nil
}

// Digest returns a short hash of how a node looks, or "" if there is none with the id.
// It covers the components and variables of this file that the node uses. The node's
// own place and name do not count, nor does the spacing or the order of keys.
// Digests are stored in gate records, so they must stay the same in every release.
func (d *Design) Digest(id string) string {
	ids := d.idsIn(id)
	if ids == nil {
		return ""
	}
	return remembered(&d.digests, id, func() string { return d.digestOf(ids) })
}

func (d *Design) digestOf(ids []string) string {
	look := appearance{design: d, parts: object{}}
	for _, id := range ids {
		look.addNode(id)
	}
	// Marshal sorts the keys, and cannot fail on what Unmarshal gave.
	canonical, _ := json.Marshal(look.parts)
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:8])
}

// An appearance gathers all that decides how a node looks.
type appearance struct {
	design *Design
	parts  object // nodes by their ids, and variables by "$" and their names
}

func (a *appearance) addNode(id string) {
	if _, ok := a.parts[id]; ok {
		return
	}
	node := a.design.decode(id)
	maps.DeleteFunc(node, func(key string, _ any) bool { return key == "x" || key == "y" || key == "name" })
	a.parts[id] = node
	a.addUsed(node)
}

// addUsed adds the components and variables that a JSON value refers to.
func (a *appearance) addUsed(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			a.addUsed(item)
		}
	case object:
		if component, ok := value["ref"].(string); ok {
			a.addNode(component)
		}
		for _, member := range value {
			a.addUsed(member)
		}
	case string:
		name, isReference := strings.CutPrefix(value, "$")
		if !isReference || a.parts[value] != nil {
			return
		}
		variable := a.design.variables()[name]
		if variable != nil {
			a.parts[value] = variable
			a.addUsed(variable)
		}
	}
}

func (d *Design) readVariables() object {
	variables, _ := gjson.GetBytes(d.text, "variables").Value().(object)
	return variables
}
