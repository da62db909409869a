package starter

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// savedRule is the id of the rule that takes the terms. A directive for a term given on
// the command line names the same rule, and so goes on working.
const savedRule = "retired"

// A Saving is a config with further terms, which has not been written yet.
type Saving struct {
	File    string // absolute
	content []byte
}

// Write puts the config in place.
func (s *Saving) Write() error { return atomicfile.Write(s.File, s.content) }

// AddTerms adds terms, each written OLD=NEW, to a config: the named one, or else the nearest
// that is above all the paths. Each term gets the exceptions. The rest of the text stays as it is.
func AddTerms(named string, paths, terms, except []string) (*Saving, error) {
	file, err := configFor(named, paths)
	if err != nil {
		return nil, err
	}
	raw, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	text := withoutExample(string(textfile.Decode(raw)))
	for _, term := range terms {
		old, replacement, _ := strings.Cut(term, "=")
		saved := savedTerm{Old: strings.TrimSpace(old), New: strings.TrimSpace(replacement), Except: except}
		text, err = withTerm(text, saved)
		if err != nil {
			return nil, fmt.Errorf("cannot add the terms to %s: %w", tree.Shown(file), err)
		}
	}
	content, err := textfile.Encode([]byte(text), raw)
	return &Saving{File: file, content: content}, err
}

func configFor(named string, paths []string) (string, error) {
	if named != "" {
		return filepath.Abs(named)
	}
	places, err := config.Locate(paths...)
	if err != nil {
		return "", err
	}
	if len(places) > 1 {
		return "", errors.New("the paths are in several repositories, so --save needs --config")
	}
	return filepath.Join(config.RootAround(places[0]), config.FileName), nil
}

type savedTerm struct {
	Old    string   `yaml:"old"`
	New    string   `yaml:"new"`
	Except []string `yaml:"except,omitempty"`
}

// withTerm returns the text of a config with one more term. It edits the text, since to
// write the parsed YAML out again would lose its empty lines and its layout.
func withTerm(text string, term savedTerm) (string, error) {
	top, err := parse(text)
	if err != nil {
		return "", err
	}
	known, err := hasTerm(top, term)
	if known || err != nil {
		return text, err
	}
	var node yaml.Node
	if err := node.Encode(term); err != nil {
		return "", err
	}
	node.Style = yaml.FlowStyle
	encoded, err := yaml.Marshal(&node)
	if err != nil {
		return "", err
	}
	// YAML also counts these as line ends, so its positions would not fit the text's lines.
	if !strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\u0085\u2028\u2029") {
		text = insertTerm(text, top, string(bytes.TrimSpace(encoded)))
	}

	// Anchors and other rare layouts may put the term in the wrong place.
	if top, err = parse(text); err == nil {
		known, err = hasTerm(top, term)
	}
	if err != nil || !known {
		return "", errors.New("its `rules` are laid out in a way that cannot be added to; add them by hand")
	}
	return text, nil
}

func parse(text string) (*yaml.Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return &yaml.Node{}, err
	}
	return document.Content[0], nil
}

// entry returns the key and the value that a mapping has under a name, or two empty nodes.
func entry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return &yaml.Node{}, &yaml.Node{}
}

func valueOf(mapping *yaml.Node, name string) *yaml.Node {
	_, value := entry(mapping, name)
	return value
}

// hasTerm reports whether one of a config's own rules has a term. It is an error if the rule
// has it in a form that does less, since to leave that would drop what the user asked to save.
func hasTerm(top *yaml.Node, term savedTerm) (bool, error) {
	old := phrase.Parse(term.Old)
	for _, rule := range valueOf(top, "rules").Content {
		for _, known := range valueOf(rule, "terms").Content {
			knownOld := phrase.Parse(known.Value + valueOf(known, "old").Value)
			if !slices.Equal(knownOld.Words, old.Words) {
				continue
			}
			retired := fmt.Sprintf("line %d retires %q already", known.Line, strings.Trim(term.Old, "*"))
			isNewException := func(name string) bool { return !hasValue(valueOf(known, "except"), name) }
			switch {
			case valueOf(known, "new").Value != term.New:
				return false, fmt.Errorf("%s, but not for %q; edit it", retired, term.New)
			case old.Within && !knownOld.Within:
				return false, fmt.Errorf("%s, but not inside words; put stars around it there", retired)
			case slices.ContainsFunc(term.Except, isNewException):
				return false, fmt.Errorf("%s; add %s to its `except`", retired, quote.List(term.Except))
			}
			return true, nil
		}
	}
	return false, nil
}

// hasValue reports whether a node is a value, or is a list with it.
func hasValue(node *yaml.Node, value string) bool {
	isIt := func(item *yaml.Node) bool { return item.Value == value }
	return isIt(node) || slices.ContainsFunc(node.Content, isIt)
}

// insertTerm adds a term, written on one line, to the saved rule. It adds that rule if there is none.
func insertTerm(text string, top *yaml.Node, term string) string {
	key, list := entry(top, "rules")
	for _, rule := range list.Content {
		if valueOf(rule, "id").Value == savedRule {
			return insertItem(text, valueOf(rule, "terms"), term, []string{"- " + term})
		}
	}
	block := []string{"- id: " + savedRule, "  summary: Names that were renamed", "  terms:", "    - " + term}
	if list.Kind == yaml.SequenceNode {
		return insertItem(text, list, "{id: "+savedRule+", terms: ["+term+"]}", block)
	}
	lines := indented(block, "  ")
	if key.Line == 0 {
		return insertLines(text, len(text), slices.Insert(lines, 0, "rules:"))
	}
	return insertLines(text, key.Line, lines)
}

// insertItem adds an item to a list: at the start of one in brackets, and at the end of any other.
func insertItem(text string, list *yaml.Node, inBrackets string, block []string) string {
	lines := strings.SplitAfter(text, "\n")
	if list.Kind != yaml.SequenceNode {
		return text
	}
	if list.Style == yaml.FlowStyle {
		if len(list.Content) > 0 {
			inBrackets += ", "
		}
		line := []rune(lines[list.Line-1])
		lines[list.Line-1] = string(slices.Insert(line, list.Column, []rune(inBrackets)...))
		return strings.Join(lines, "")
	}
	indent := strings.Repeat(" ", list.Column-1)
	last := list.Line
	for i := list.Line; i < len(lines); i++ {
		content := strings.TrimSpace(lines[i])
		isInside := strings.HasPrefix(lines[i], indent+" ") || strings.HasPrefix(lines[i], indent+"- ")
		if isInside && content != "" {
			last = i + 1
		} else if content != "" && content[0] != '#' {
			break
		}
	}
	return insertLines(text, last, indented(block, indent))
}

func indented(lines []string, indent string) []string {
	var result []string
	for _, line := range lines {
		result = append(result, indent+line)
	}
	return result
}

// insertLines adds lines after the given number of lines, with the line ends that the text has.
func insertLines(text string, after int, added []string) string {
	lineEnd := textfile.LineEnd([]byte(text))
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += lineEnd
	}
	lines := slices.Collect(strings.Lines(text))
	lines = slices.Insert(lines, min(after, len(lines)), strings.Join(added, lineEnd)+lineEnd)
	return strings.Join(lines, "")
}
