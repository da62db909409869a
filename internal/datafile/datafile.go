// Package datafile reads JSON, YAML and TOML into one sort of tree, in which every
// key and value knows its place in the text, and selects from that tree by a path of keys.
package datafile

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A Shape is the sort of a node.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	List
	Mapping
)

// A Node is a key or a value. A YAML alias is the very node that it names, so a tree may have cycles.
type Node struct {
	Shape Shape
	// Text is a scalar without its quotes and escapes. A number stays as written, so 1.10 is not 1.1.
	Text string
	// Start and End are bytes of the file. Those of a scalar hold Text itself unless
	// it has escapes or several lines. Those of a list or mapping only mark where it starts.
	Start, End int
	Items      []Item
}

// An Item is an entry of a mapping, or an element of a list, which has no key.
type Item struct{ Key, Value *Node }

// An Error says where and why a file does not parse.
type Error struct {
	Format syntax.Language
	Offset int
	Cause  string
}

func (e *Error) Error() string { return fmt.Sprintf("this is not valid %s: %s", e.Format, e.Cause) }

// limit keeps a tree, which is many times the size of its text, within memory.
var limit = textfile.Limit{Sort: "a file whose keys are read", Bytes: 32 << 20}

// FormatOf returns the format that a file's name stands for, or Unknown if it has no keys that can be read.
func FormatOf(name string) syntax.Language {
	// These are written much as JSON is, but are not JSON.
	otherDialects := []string{".json5", ".jsonl", ".ndjson"}
	format := syntax.ByPath(name)
	hasKeys := slices.Contains([]syntax.Language{syntax.JSON, syntax.YAML, syntax.TOML, syntax.Markdown}, format)
	if !hasKeys || slices.Contains(otherDialects, strings.ToLower(path.Ext(name))) {
		return syntax.Unknown
	}
	return format
}

type parsed struct {
	documents []*Node
	err       error
}

// Parse returns the documents of a file, of which there is at least one; only YAML has more.
// Of Markdown it reads the front matter. All rules share the result.
func Parse(file *rules.File, format syntax.Language) ([]*Node, error) {
	byFormat := rules.Derive(&file.Memo, func() map[syntax.Language]parsed { return map[syntax.Language]parsed{} })
	result, ok := byFormat[format]
	if !ok {
		result.documents, result.err = parse(file, format)
		if len(result.documents) == 0 {
			result.documents = []*Node{{Shape: Mapping}}
		}
		byFormat[format] = result
	}
	return result.documents, result.err
}

func parse(file *rules.File, format syntax.Language) ([]*Node, error) {
	if err := limit.Check(int64(len(file.Text))); err != nil {
		return nil, err
	}
	switch format {
	case syntax.JSON:
		return parseJSON(file)
	case syntax.YAML:
		return parseYAML(file.Text)
	case syntax.TOML:
		return parseTOML(file.Text)
	}
	return parseFrontMatter(file.Text)
}

func parseFrontMatter(document []byte) ([]*Node, error) {
	matter, ok := markdown.FrontMatter(document)
	if !ok {
		return nil, nil
	}
	// With the fence blanked, what is left has the offsets and the lines of the file.
	const fence = "   "
	text := bytes.Clone(document[:matter.End])
	copy(text[matter.Start:], fence)
	if document[matter.Start] == '+' {
		return parseTOML(text)
	}
	return parseYAML(text)
}

// valueMarks has a mark that goes with each key and each value, so their count bounds the size of a tree.
const valueMarks = "\n,:=.[{-"

// scalar returns the node of a value whose source, with any quotes, lies from start to end.
func scalar(source []byte, value string, start, end int) *Node {
	node := &Node{Text: value, Start: start, End: end}
	written := string(source[start:end])
	quotes := (len(written) - len(value)) / 2
	if quotes > 0 && written[quotes:len(written)-quotes] == value {
		node.Start += quotes
		node.End -= quotes
	}
	return node
}
