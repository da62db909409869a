package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/syntax"
)

// A tomlReader builds a tree from the library's flat run of headers and assignments.
type tomlReader struct {
	text []byte
	// children finds a table again, since dotted keys and headers may add to it later.
	children map[tomlChild]*Node
	mostKeys int // of any one table
}

type tomlChild struct {
	parent *Node
	key    string
}

// mostTOMLKeys bounds one table, since the library's check takes quadratic time in its keys.
const mostTOMLKeys = 10_000

func parseTOML(text []byte) ([]*Node, error) {
	const bytesPerMark = 700
	if err := memory.CheckToParse(text, valueMarks, bytesPerMark); err != nil {
		return nil, err
	}
	reader := &tomlReader{text: text, children: map[tomlChild]*Node{}}
	root := reader.read()
	if reader.mostKeys > mostTOMLKeys {
		return nil, fmt.Errorf("a table has more than %d keys, the limit for TOML", mostTOMLKeys)
	}
	// The reader's parser gives positions, but does not notice such faults as a key that is given twice.
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		return nil, tomlFault(text, err)
	}
	return []*Node{root}, nil
}

// read returns the tree of the text, as far as that parses.
func (r *tomlReader) read() *Node {
	root := &Node{Shape: Mapping}
	table := root
	var parser unstable.Parser
	parser.Reset(r.text)
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			r.assign(table, expression)
			continue
		}
		parent, key := r.descend(root, expression.Key())
		table = r.child(parent, key)
		if expression.Kind == unstable.ArrayTable {
			element := &Node{Shape: Mapping, Start: key.Start, End: key.End}
			table.Shape = List
			table.Items = append(table.Items, Item{Value: element})
			table = element
		}
	}
	return root
}

func tomlFault(text []byte, err error) error {
	fault := &Error{Format: syntax.TOML, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		lines := bytes.SplitAfterN(text, []byte("\n"), max(line, 1))
		fault.Offset = len(text) - len(lines[len(lines)-1])
	}
	return fault
}

// descend follows a dotted key from a table, and returns its last part with the table that holds it.
func (r *tomlReader) descend(table *Node, parts unstable.Iterator) (parent, key *Node) {
	for parts.Next() {
		if key != nil {
			table = r.child(table, key)
		}
		if table.Shape == List {
			table = table.Items[len(table.Items)-1].Value
		}
		key = r.scalar(parts.Node())
	}
	return table, key
}

// child returns the table or list of tables under a key, which it adds if it is new.
func (r *tomlReader) child(parent, key *Node) *Node {
	name := tomlChild{parent: parent, key: key.Text}
	if r.children[name] == nil {
		r.children[name] = &Node{Shape: Mapping, Start: key.Start, End: key.End}
		r.add(parent, Item{Key: key, Value: r.children[name]})
	}
	return r.children[name]
}

func (r *tomlReader) add(table *Node, entry Item) {
	table.Items = append(table.Items, entry)
	r.mostKeys = max(r.mostKeys, len(table.Items))
}

func (r *tomlReader) assign(table *Node, assignment *unstable.Node) {
	parent, key := r.descend(table, assignment.Key())
	r.add(parent, Item{Key: key, Value: r.value(assignment.Value(), key)})
}

func (r *tomlReader) value(from *unstable.Node, key *Node) *Node {
	node := &Node{Start: key.Start, End: key.End}
	switch from.Kind {
	case unstable.Array:
		node.Shape = List
		for elements := from.Children(); elements.Next(); {
			node.Items = append(node.Items, Item{Value: r.value(elements.Node(), key)})
		}
	case unstable.InlineTable:
		node.Shape = Mapping
		node.Start = int(from.Raw.Offset)
		node.End = node.Start + 1
		for entries := from.Children(); entries.Next(); {
			r.assign(node, entries.Node())
		}
	default:
		return r.scalar(from)
	}
	return node
}

func (r *tomlReader) scalar(from *unstable.Node) *Node {
	return scalar(r.text, string(from.Data), int(from.Raw.Offset), int(from.Raw.Offset+from.Raw.Length))
}
