package datafile

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Path names values by the keys that lead to them, as "jobs.*.runs-on" does.
type Path []part

// A part is a key, the number of an element, a pattern of either, or "**".
type part struct {
	name     string
	pattern  *regexp.Regexp // nil for a plain name
	anyDepth bool
}

// ParsePath reads parts that dots separate. Quotes around a part keep its dots and stars plain.
func ParsePath(text string) (Path, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("it is not valid UTF-8")
	}
	var path Path
	for {
		next, rest, err := cutPart(text)
		if err != nil {
			return nil, err
		}
		path = append(path, next)
		if rest == "" {
			return path, nil
		}
		text = rest[len("."):]
	}
}

// cutPart returns the first part of a path, and the rest from its dot on.
func cutPart(text string) (part, string, error) {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		name, rest, closed := strings.Cut(text[1:], text[:1])
		if !closed || (rest != "" && rest[0] != '.') {
			return part{}, "", errors.New("a quote must be closed at the end of its part")
		}
		return part{name: name}, rest, nil
	}
	name, _, _ := strings.Cut(text, ".")
	next := part{name: name, anyDepth: name == "**"}
	switch {
	case name == "":
		return part{}, "", errors.New("a part of it is empty; put quotes around a part that holds a dot")
	case strings.ContainsAny(name, `[]\`):
		return part{}, "", errors.New(`write a.0.b or a.*.b for a list, and put quotes around a part with . [ ] or \`)
	case strings.Contains(name, "*"):
		next.pattern = regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*") + "$")
	}
	return next, text[len(name):], nil
}

func (p part) matches(name string) bool {
	if p.pattern == nil {
		return name == p.name
	}
	return p.name == "*" || p.pattern.MatchString(name)
}

// A Found is a value that a path leads to, or a place where it should and does not.
type Found struct {
	Name  string // the keys that lead to it, with dots between
	Value *Node  // nil if it is absent
	// Under is the key or element that the last wildcard stood for, or nil.
	Under *Node
}

// Select returns all that a path leads to from a document. A plain key is absent where
// a value lacks it, but a wildcard may stand for nothing, and so may all that follows "**".
func (p Path) Select(document *Node) []Found {
	s := &selection{visited: map[visit]bool{}}
	s.walk(document, p, nil, nil, false)
	return s.found
}

type selection struct {
	found []Found
	// visited keeps aliases from making a walk endless, or exponential.
	visited map[visit]bool
}

type visit struct {
	node      *Node
	partsLeft int
}

func (s *selection) walk(node *Node, path Path, names []string, under *Node, optional bool) {
	if node.Shape != Scalar {
		here := visit{node: node, partsLeft: len(path)}
		if s.visited[here] {
			return
		}
		s.visited[here] = true
	}
	if len(path) == 0 {
		s.found = append(s.found, Found{Name: strings.Join(names, "."), Value: node, Under: under})
		return
	}
	next := path[0]
	rest := path[1:]
	if next.anyDepth {
		optional = true
		if len(rest) > 0 || node.Shape == Scalar {
			s.walk(node, rest, names, under, optional)
		}
		rest = path
	}
	met := false
	for i, item := range node.Items {
		name, mark := item.label(i)
		if !next.matches(name) {
			continue
		}
		met = true
		if next.pattern == nil {
			mark = under
		}
		s.walk(item.Value, rest, append(names, name), mark, optional)
	}
	if !met && !optional && next.pattern == nil {
		absent := slices.Clone(names)
		for _, p := range path {
			absent = append(absent, p.name)
		}
		s.found = append(s.found, Found{Name: strings.Join(absent, "."), Under: under})
	}
}

// label returns what a path calls an item with an index, and the node that shows where the item is.
func (item Item) label(index int) (string, *Node) {
	if item.Key == nil {
		return strconv.Itoa(index), item.Value
	}
	return item.Key.Text, item.Key
}

// Scalars returns what a node stands for: itself, the elements of a list, or the keys of a mapping.
func (n *Node) Scalars() []*Node {
	if n.Shape == Scalar {
		return []*Node{n}
	}
	return n.appendScalars(nil, map[*Node]bool{})
}

func (n *Node) appendScalars(scalars []*Node, visited map[*Node]bool) []*Node {
	visited[n] = true
	for _, item := range n.Items {
		switch {
		case item.Key != nil:
			scalars = append(scalars, item.Key)
		case item.Value.Shape == Scalar:
			scalars = append(scalars, item.Value)
		case !visited[item.Value]:
			scalars = item.Value.appendScalars(scalars, visited)
		}
	}
	return scalars
}
