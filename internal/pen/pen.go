// Package pen reads the .pen files that Pencil saves, for what the Da Vinci rules
// ask of them: which nodes they hold, and which files they use.
package pen

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/driftvet/driftvet/internal/textfile"
)

// A Design is the content of a .pen file.
type Design struct {
	// Pointer says that the file is a Git LFS pointer, so all else is unknown.
	Pointer bool

	Nodes   []Node   // at any depth, in the order in which they start
	Imports []string // as written: relative to the file, or a "pencil:" library
	Images  []string // the "url" of each fill, as written

	// Drawn says that some top-level node has content. It has none in an empty
	// document, or in the lone frame that Pencil starts with.
	Drawn bool

	text []byte

	// These are worked out on first use.
	index     func() map[string][]byte
	variables func() object
	// These keep the answers of HasContent and Digest by id, since each change may ask again.
	contents, digests sync.Map
}

// A Node is a frame, a text, or any other thing in a design. It may lack an id or a name.
type Node struct {
	ID, Name   string
	start, end int // of its object in the text
}

// Parse reads a .pen file from UTF-8 text. Its error says what the file is
// instead, in words that follow "this file". The design keeps the text.
func Parse(text []byte) (*Design, error) {
	if textfile.IsLFSPointer(text) {
		return prepared(&Design{Pointer: true}, text), nil
	}
	// The skim comes first because it bounds the depth, and the validator recurses.
	var s skimmer
	withinDepth := s.skim(text)
	switch {
	case !withinDepth:
		return nil, fmt.Errorf("nests deeper than %d levels, the limit for JSON", maxDepth)
	case !gjson.ValidBytes(text):
		return nil, diagnose(text)
	case bytes.TrimSpace(text)[0] != '{':
		return nil, errors.New("is JSON, but not an object")
	case !s.hasVersion:
		return nil, errors.New(`is JSON, but has no "version" that is a string`)
	case !s.hasChildren:
		return nil, errors.New(`is JSON, but has no "children" that is a list`)
	}
	return prepared(&s.design, text), nil
}

func prepared(design *Design, text []byte) *Design {
	design.text = text
	design.index = sync.OnceValue(design.indexNodes)
	design.variables = sync.OnceValue(design.readVariables)
	return design
}

// diagnose says why text is not JSON.
func diagnose(text []byte) error {
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return errors.New("is empty")
	}
	format := imageFormat(text)
	if format != "" {
		return fmt.Errorf("is an image (%s), and an export is no design", format)
	}
	if conflict, ok := textfile.MergeConflict(text); ok {
		return fmt.Errorf("has a merge conflict at line %d", textfile.LineAt(text, conflict))
	}
	offset, err := textfile.CheckJSON(text)
	if err == nil {
		return errors.New("is not JSON")
	}
	// Unlike Unmarshal, a decoder tells a text that ends too soon from one that goes wrong.
	decodeErr := json.NewDecoder(bytes.NewReader(trimmed)).Decode(new(json.RawMessage))
	if errors.Is(decodeErr, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(text, " \t\r\n"))
		return fmt.Errorf("is cut short: its JSON breaks off at line %d", textfile.LineAt(text, end))
	}
	return fmt.Errorf("is not JSON: line %d: %w", textfile.LineAt(text, offset), err)
}

// imageFormat returns the name of the format that text starts like, or "".
func imageFormat(text []byte) string {
	head := string(text[:min(len(text), 512)])
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(head, p) })
	}
	switch {
	case starts("\x89PNG"):
		return "PNG"
	case starts("\xff\xd8\xff"):
		return "JPEG"
	case starts("GIF87a", "GIF89a"):
		return "GIF"
	case starts("RIFF") && strings.Contains(head, "WEBP"):
		return "WebP"
	case starts("%PDF-"):
		return "PDF"
	case starts("<svg", "<?xml") && strings.Contains(head, "<svg"):
		return "SVG"
	}
	return ""
}
