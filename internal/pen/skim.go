package pen

import (
	"bytes"
	"encoding/binary"

	"github.com/tidwall/gjson"
)

// maxDepth is that of encoding/json.
const maxDepth = 10000

// A container says what a JSON object or list is to the design.
type container uint8

const (
	irrelevant  container = iota
	document              // the outermost object
	nodeList              // the "children" of the document or of a node
	node                  // an object in a nodeList or in descendants
	descendants           // what an instance of a component puts in place of that component's nodes
	imports               // the document's "imports"
)

// A skimmer picks a design out of JSON in one pass. Decoding into values takes
// several times as long, and a path library scans a node once for each level above it.
// It takes any bytes, but what it finds holds only if they are valid JSON.
type skimmer struct {
	design                  Design
	hasVersion, hasChildren bool

	open  []container // those around the current byte, outermost first
	nodes []int       // where in the design are those of them that are nodes
	key   []byte      // of the value that comes next; nil while a key is expected

	// Whether the top-level node that is being read is a text, and has content.
	isText, hasWords bool
}

// topLevel is how many containers are open inside a top-level node: the document,
// its children, and the node itself.
const topLevel = 3

// skim fills in the design, and reports whether text stays within maxDepth.
func (s *skimmer) skim(text []byte) bool {
	const eightSpaces = 0x2020202020202020
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n':
			// Most of a saved file is indentation, so it is skipped eight bytes at a time.
			for i+9 <= len(text) && binary.LittleEndian.Uint64(text[i+1:]) == eightSpaces {
				i += 8
			}
		case '"':
			start := i
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if i >= len(text) {
				return true // The string is never closed, which the validator will report.
			}
			s.readString(text[start : i+1])
		case ',':
			s.key = nil
		case '{', '[':
			if len(s.open) == maxDepth {
				return false
			}
			entered := s.enter(text[i] == '{')
			if entered == node {
				s.nodes = append(s.nodes, len(s.design.Nodes))
				s.design.Nodes = append(s.design.Nodes, Node{start: i})
			}
			s.open = append(s.open, entered)
			s.key = nil
		case '}', ']':
			s.leave(i + 1)
		}
	}
	return true
}

// enter says what the object or list that starts here is.
func (s *skimmer) enter(isObject bool) container {
	if len(s.open) == 0 {
		return document
	}
	parent := s.open[len(s.open)-1]
	switch {
	case isObject && (parent == nodeList || parent == descendants):
		if len(s.open) > topLevel { // This node is the content of another.
			s.design.Drawn = true
		}
		return node
	case !isObject && parent == document && string(s.key) == "children":
		s.hasChildren = true
		return nodeList
	case !isObject && parent == node && string(s.key) == "children":
		return nodeList
	case parent == node && string(s.key) == "descendants":
		return descendants
	case parent == document && string(s.key) == "imports":
		return imports
	}
	return irrelevant
}

func (s *skimmer) innermostNode() *Node { return &s.design.Nodes[s.nodes[len(s.nodes)-1]] }

func (s *skimmer) leave(end int) {
	if len(s.open) > 0 && s.open[len(s.open)-1] == node {
		s.innermostNode().end = end
		s.nodes = s.nodes[:len(s.nodes)-1]
	}
	if len(s.open) == topLevel {
		if s.isText && s.hasWords {
			s.design.Drawn = true
		}
		s.isText = false
		s.hasWords = false
	}
	s.open = s.open[:max(0, len(s.open)-1)]
}

// readString takes a string, with its quotes. The first one after a comma or a bracket
// is taken for a key: in a list no value follows it, so that does no harm.
func (s *skimmer) readString(quoted []byte) {
	if len(s.open) == 0 {
		return
	}
	if s.key == nil {
		s.key = unquote(quoted)
		return
	}
	parent := s.open[len(s.open)-1]
	inTopLevelNode := parent == node && len(s.open) == topLevel
	switch {
	case parent == node && string(s.key) == "id":
		s.innermostNode().ID = string(unquote(quoted))
	case parent == node && string(s.key) == "name":
		s.innermostNode().Name = string(unquote(quoted))
	case parent == imports:
		s.design.Imports = append(s.design.Imports, string(unquote(quoted)))
	case string(s.key) == "url":
		s.design.Images = append(s.design.Images, string(unquote(quoted)))
	case parent == document && string(s.key) == "version":
		s.hasVersion = true
	case inTopLevelNode && string(s.key) == "type":
		s.isText = string(quoted) == `"text"`
	case inTopLevelNode && string(s.key) == "content":
		s.hasWords = len(bytes.TrimSpace(unquote(quoted))) > 0
	case inTopLevelNode && string(s.key) == "ref":
		// An instance has the content of its component, which may be in an imported file.
		s.design.Drawn = true
	}
}

func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	return []byte(gjson.ParseBytes(quoted).Str)
}
