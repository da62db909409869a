package pen

import (
	"bytes"
	"encoding/binary"

	"github.com/tidwall/gjson"
)

// maxDepth is that of encoding/json.
const maxDepth = 10000

// A place is what an open object or list is to the design.
type place uint8

const (
	elsewhere   place = iota
	document          // the outermost object
	nodeList          // "children"
	node              // an element of that, or a value of the next
	descendants       // what an instance puts in place of its component's nodes
	imports
)

// A skimmer picks a design out of JSON in one pass. Decoding into values takes
// several times as long, and a path library scans a node once for each level above it.
// It takes any bytes, but what it finds holds only if they are valid JSON.
type skimmer struct {
	design                  Design
	hasVersion, hasChildren bool

	open []place
	key  []byte // of the value that comes next

	// Of the top-level node that is being read.
	isText, hasWords bool
}

// topLevel is how many places are open inside a top-level node.
const topLevel = 3

// skim reports whether text stays within maxDepth.
func (s *skimmer) skim(text []byte) bool {
	const indent = 0x2020202020202020 // most of a saved file
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '\n':
			for i+9 <= len(text) && binary.LittleEndian.Uint64(text[i+1:]) == indent {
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
				return true
			}
			s.str(text[start : i+1])
		case ',':
			s.key = nil
		case '{', '[':
			if len(s.open) == maxDepth {
				return false
			}
			s.open, s.key = append(s.open, s.enter(c == '{')), nil
		case '}', ']':
			s.leave()
		}
	}
	return true
}

// enter returns the place of the object or list that starts here.
func (s *skimmer) enter(object bool) place {
	if len(s.open) == 0 {
		return document
	}
	switch in := s.open[len(s.open)-1]; {
	case object && (in == nodeList || in == descendants):
		s.design.Drawn = s.design.Drawn || len(s.open) > topLevel
		return node
	case !object && (in == document || in == node) && string(s.key) == "children":
		s.hasChildren = s.hasChildren || in == document
		return nodeList
	case in == node && string(s.key) == "descendants":
		return descendants
	case in == document && string(s.key) == "imports":
		return imports
	}
	return elsewhere
}

func (s *skimmer) leave() {
	if len(s.open) == topLevel {
		s.design.Drawn = s.design.Drawn || s.isText && s.hasWords
		s.isText, s.hasWords = false, false
	}
	s.open = s.open[:max(0, len(s.open)-1)]
}

// str takes a string, with its quotes. The first one after a comma or a bracket
// is taken for a key: in a list no value follows it, so that does no harm.
func (s *skimmer) str(quoted []byte) {
	if len(s.open) == 0 {
		return
	}
	if s.key == nil {
		s.key = unquote(quoted)
		return
	}
	in := s.open[len(s.open)-1]
	top := in == node && len(s.open) == topLevel
	switch key := s.key; {
	case in == node && string(key) == "id":
		s.design.IDs = append(s.design.IDs, string(unquote(quoted)))
	case in == node && string(key) == "name":
		s.design.Names = append(s.design.Names, string(unquote(quoted)))
	case in == imports:
		s.design.Imports = append(s.design.Imports, string(unquote(quoted)))
	case string(key) == "url":
		s.design.Images = append(s.design.Images, string(unquote(quoted)))
	case in == document && string(key) == "version":
		s.hasVersion = true
	case top && string(key) == "type":
		s.isText = string(quoted) == `"text"`
	case top && string(key) == "content":
		s.hasWords = len(bytes.TrimSpace(unquote(quoted))) > 0
	case top && string(key) == "ref": // an instance of a component, perhaps an imported one
		s.design.Drawn = true
	}
}

func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	return []byte(gjson.ParseBytes(quoted).Str)
}
