package rules

import (
	"bytes"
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

// maxValues bounds what aliases may expand to: no file within the size limit
// holds more values without them.
const maxValues = 1 << 20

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
	root := Node{file, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1}}
	for decoder := yaml.NewDecoder(bytes.NewReader(textfile.Decode(data))); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Node{}, syntaxError(file, err)
		}
		if next := root.child(document.Content[0]); next.Given() && root.Given() {
			return Node{}, next.Errorf("a second YAML document starts here; the file must hold only one")
		} else if next.Given() {
			root = next
		}
	}
	if budget := maxValues; !fits(root.yaml, &budget, 0) {
		return Node{}, root.Errorf("its aliases refer to themselves, or expand to more than %d values", maxValues)
	}
	return root, nil
}

func syntaxError(file string, err error) error {
	line, cause := "1", err.Error()
	if m := regexp.MustCompile(`^yaml: (?:line (\d+): )?`).FindStringSubmatch(cause); m != nil {
		cause = cause[len(m[0]):]
		if m[1] != "" {
			line = m[1]
		}
	}
	switch {
	case strings.Contains(cause, "alphabetic or numeric"), strings.Contains(cause, "unknown anchor"):
		cause += "; put quotes around a value that starts with *"
	case strings.Contains(cause, "expected ',' or ']'"):
		cause += "; close the list, and put quotes around a value that starts with ! or holds a bracket or brace"
	case strings.Contains(cause, "mapping values are not allowed"):
		cause += `; check the indentation, put a plain space after each key above, and put quotes around a value that holds ": "`
	case strings.Contains(cause, "cannot start any token"):
		cause += "; indent with spaces, and put quotes around a value that starts with @ or `"
	}
	return fmt.Errorf("%s:%s: not valid YAML: %s", file, line, cause)
}

func fits(n *yaml.Node, budget *int, depth int) bool {
	const maxDepth = 100
	if n.Alias != nil {
		n = n.Alias
	}
	*budget--
	return *budget >= 0 && depth < maxDepth &&
		!slices.ContainsFunc(n.Content, func(c *yaml.Node) bool { return !fits(c, budget, depth+1) })
}

func (n Node) child(c *yaml.Node) Node {
	if c.Alias != nil {
		c = c.Alias
	}
	return Node{n.file, c}
}

// Given reports whether the node is there and is not empty.
func (n Node) Given() bool { return n.yaml != nil && n.yaml.Tag != "!!null" }

// IsMapping reports whether the node holds keys and values.
func (n Node) IsMapping() bool { return n.yaml != nil && n.yaml.Kind == yaml.MappingNode }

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
	i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, text) })
	if i < 0 {
		return 0, n.Errorf("%s", suggest.Unknown(what, text, choices))
	}
	return i, nil
}

// A Word is a string that remembers where it stands.
type Word struct {
	Node
	Value string
}

// UnmarshalNode reads the string.
func (w *Word) UnmarshalNode(n Node) error {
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

// Scope is the [Globs] of a key that covers every file when it is left out.
type Scope struct{ Globs }

// UnmarshalNode refuses an empty list, which could mean every file or none.
func (s *Scope) UnmarshalNode(n Node) error {
	if err := s.Globs.UnmarshalNode(n); err != nil || len(s.List) > 0 {
		return err
	}
	return n.Errorf("there is no glob here; give one, or leave the key out to cover every file")
}

// UnmarshalNode adds one pattern, or a list of them.
func (g *Globs) UnmarshalNode(n Node) error {
	var patterns []Word
	if err := n.Decode(&patterns); err != nil {
		return err
	}
	g.List = slices.Clip(g.List) // a pack's rules all start from its excludes
	for _, pattern := range patterns {
		var err error
		if g.List, err = g.Add(pattern.Value); err != nil {
			return pattern.Errorf("%w", err)
		}
	}
	return nil
}
