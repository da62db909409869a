package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A few lines of YAML can expand to billions of values, if each is a list of
// aliases of the line before. These limits refuse such a file. Without aliases,
// no file within the size limit holds as many values as maxValues.
const (
	maxValues = 1 << 20
	maxDepth  = 100
)

// A Node is a value in a config or pack that knows its file and line, so that
// every complaint about it can name them.
type Node struct {
	file string
	yaml *yaml.Node
}

// ParseYAML reads the one document of a config or pack; file is for messages.
func ParseYAML(file string, data []byte) (Node, error) {
	if err := textfile.ConfigLimit.Check(int64(len(data))); err != nil {
		return Node{}, fmt.Errorf("%s: %w", file, err)
	}
	root := Node{file: file, yaml: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1}}
	decoder := yaml.NewDecoder(bytes.NewReader(textfile.Decode(data)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Node{}, syntaxError(file, err)
		}
		next := root.child(document.Content[0])
		if !next.Given() {
			continue // A stray "---" starts an empty document, which does no harm.
		}
		if root.Given() {
			return Node{}, next.Errorf("a second YAML document starts here; the file must hold only one")
		}
		root = next
	}
	budget := maxValues
	if !expandsWithin(root.yaml, &budget, 0) {
		return Node{}, root.Errorf("its aliases refer to themselves, or expand to more than %d values", maxValues)
	}
	return root, nil
}

// syntaxError rewords an error of the YAML library as "file:line: cause", and
// adds advice for the mistakes that are common in configs.
func syntaxError(file string, err error) error {
	line := "1"
	cause := err.Error()
	prefix := regexp.MustCompile(`^yaml: (?:line (\d+): )?`).FindStringSubmatch(cause)
	if prefix != nil {
		cause = strings.TrimPrefix(cause, prefix[0])
		line = cmp.Or(prefix[1], line)
	}
	switch {
	case strings.Contains(cause, "alphabetic or numeric"), strings.Contains(cause, "unknown anchor"):
		cause += "; put quotes around a value that starts with *"
	case strings.Contains(cause, "expected ',' or ']'"):
		cause += "; close the list, and put quotes around a value that starts with ! or holds a bracket or brace"
	case strings.Contains(cause, "mapping values are not allowed"):
		cause += `; check the indentation, put a plain space after each key above, ` +
			`and put quotes around a value that holds ": "`
	case strings.Contains(cause, "cannot start any token"):
		cause += "; indent with spaces, and put quotes around a value that starts with @ or `"
	}
	return fmt.Errorf("%s:%s: not valid YAML: %s", file, line, cause)
}

// expandsWithin reports whether a node, with its aliases followed, stays within
// maxDepth and holds no more values than budget, from which it takes them.
func expandsWithin(node *yaml.Node, budget *int, depth int) bool {
	*budget--
	if *budget < 0 || depth >= maxDepth {
		return false
	}
	for _, child := range followAlias(node).Content {
		if !expandsWithin(child, budget, depth+1) {
			return false
		}
	}
	return true
}

func followAlias(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// child returns a value of the same file as n.
func (n Node) child(value *yaml.Node) Node {
	return Node{file: n.file, yaml: followAlias(value)}
}

// Given reports whether the node is there and is not empty.
func (n Node) Given() bool { return n.yaml != nil && n.yaml.Tag != "!!null" }

// IsMapping reports whether the node holds keys and values.
func (n Node) IsMapping() bool { return n.yaml != nil && n.yaml.Kind == yaml.MappingNode }

// IsEmpty reports whether the node is not given, or is a list or mapping with nothing in it.
func (n Node) IsEmpty() bool {
	return !n.Given() || (n.yaml.Kind != yaml.ScalarNode && len(n.yaml.Content) == 0)
}

// Errorf returns an error that starts with the node's file and line.
func (n Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", n.file, n.yaml.Line, fmt.Errorf(format, args...))
}

// OneOf returns the index of the node's text among choices, in any letter case.
// What names the sort of value, for the complaint when it is none of them.
func (n Node) OneOf(what string, choices []string) (int, error) {
	var text string
	if err := n.Decode(&text); err != nil {
		return 0, err
	}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if i < 0 {
		return 0, n.Errorf("%s", suggest.Unknown(what, text, choices))
	}
	return i, nil
}

func (s *Severity) decodeFrom(n Node) error {
	i, err := n.OneOf("severity", severityNames)
	*s = Severity(i)
	return err
}

// A Word is a string that remembers its file and line, for a complaint that comes after decoding.
type Word struct {
	Node
	Value string
}

func (w *Word) decodeFrom(n Node) error {
	w.Node = n
	return n.Decode(&w.Value)
}

// An Entry is one key of a mapping with its value. A slice of entries is read
// from a mapping, and keeps the order of its keys.
type Entry struct {
	Key   Word
	Value Node
}

// Globs is a list of patterns of which the last that matches decides; see docs/config.md.
type Globs struct{ glob.List }

// decodeFrom adds one pattern, or a list of them, to those that g has.
func (g *Globs) decodeFrom(n Node) error {
	var patterns []Word
	if err := n.Decode(&patterns); err != nil {
		return err
	}
	// Every rule of a pack starts from the pack's excludes, so adding must not write to that list.
	g.List = slices.Clip(g.List)
	for _, pattern := range patterns {
		longer, err := g.Add(pattern.Value)
		if err != nil {
			return pattern.Errorf("%w", err)
		}
		g.List = longer
	}
	return nil
}

// Scope is the [Globs] of a key that covers every file when it is left out.
type Scope struct{ Globs }

// decodeFrom refuses an empty list, which could mean every file or none.
func (s *Scope) decodeFrom(n Node) error {
	if err := s.Globs.decodeFrom(n); err != nil {
		return err
	}
	if len(s.List) == 0 {
		return n.Errorf("there is no glob here; give one, or leave the key out to cover every file")
	}
	if s.TakesNothing() {
		return n.Errorf(`a glob that starts with ! only takes files back out; put "**" before it`)
	}
	return nil
}
