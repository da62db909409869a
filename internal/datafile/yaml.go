package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/driftvet/driftvet/internal/memory"
	"github.com/driftvet/driftvet/internal/syntax"
)

// A yamlReader turns the library's nodes, which have lines and columns, into those with offsets.
type yamlReader struct {
	text    []byte
	anchors map[*yaml.Node]*Node
	// The nodes come in the order of the text, so each is found by going on from the one before.
	line, column, offset int

	merged int // how many keys "<<" has offered so far
}

// mostMerged bounds those, since each of many mappings may take in all the keys of a large one.
const mostMerged = 1_000_000

func parseYAML(text []byte) ([]*Node, error) {
	const bytesPerMark = 700
	if err := memory.CheckToParse(text, valueMarks, bytesPerMark); err != nil {
		return nil, err
	}
	reader := &yamlReader{text: text, anchors: map[*yaml.Node]*Node{}, line: 1, column: 1}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var documents []*Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, reader.fault(err)
		}
		// A stray "---" starts an empty document. It is read all the same, as a later one may use its anchor.
		root := reader.read(document.Content[0])
		if reader.merged > mostMerged {
			return nil, fmt.Errorf("<< merges more than %d keys, the limit for YAML", mostMerged)
		}
		if document.Content[0].Tag != "!!null" {
			documents = append(documents, root)
		}
	}
}

func (r *yamlReader) fault(err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	var line int
	if _, err := fmt.Sscanf(cause, "line %d:", &line); err == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	return &Error{Format: syntax.YAML, Offset: r.moveTo(line, 1), Cause: cause}
}

// moveTo returns the offset of a line and a column, as the library counts them.
func (r *yamlReader) moveTo(line, column int) int {
	for r.offset < len(r.text) && (r.line < line || (r.line == line && r.column < column)) {
		char, size := utf8.DecodeRune(r.text[r.offset:])
		r.offset += size
		r.column++
		startsCRLF := char == '\r' && bytes.HasPrefix(r.text[r.offset:], []byte("\n"))
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", char) && !startsCRLF {
			r.line++
			r.column = 1
		}
	}
	return r.offset
}

func (r *yamlReader) read(from *yaml.Node) *Node {
	start := r.moveTo(from.Line, from.Column)
	if from.Alias != nil {
		return r.anchors[from.Alias]
	}
	node := &Node{Start: start, End: start}
	if from.Anchor != "" {
		r.anchors[from] = node
	}
	switch from.Kind {
	case yaml.SequenceNode:
		node.Shape = List
		for _, element := range from.Content {
			node.Items = append(node.Items, Item{Value: r.read(element)})
		}
	case yaml.MappingNode:
		node.Shape = Mapping
		r.readEntries(from, node)
	default:
		node.Text = from.Value
		node.Start, node.End = r.boundsOf(from, start)
	}
	return node
}

// readEntries reads a mapping's own entries, and then those that it merges in with "<<".
func (r *yamlReader) readEntries(from *yaml.Node, into *Node) {
	var merged []Item
	for pair := range slices.Chunk(from.Content, 2) {
		item := Item{Key: r.read(pair[0]), Value: r.read(pair[1])}
		switch {
		case pair[0].Tag != "!!merge":
			into.Items = append(into.Items, item)
		case r.merged > mostMerged:
		case item.Value.Shape == List:
			r.merged += len(item.Value.Items)
			merged = append(merged, item.Value.Items...)
		default:
			merged = append(merged, item)
		}
	}
	if merged == nil {
		return
	}
	given := map[string]bool{}
	for _, item := range into.Items {
		given[item.Key.Text] = true
	}
	for _, other := range merged {
		r.merged += len(other.Value.Items)
		if r.merged > mostMerged {
			return
		}
		for _, item := range other.Value.Items {
			if item.Key != nil && !given[item.Key.Text] {
				given[item.Key.Text] = true
				into.Items = append(into.Items, item)
			}
		}
	}
}

// boundsOf returns those of a scalar's text, or else of the lines that it is written on.
// The library gives only where it starts, and that is before any anchor, tag or quote.
func (r *yamlReader) boundsOf(from *yaml.Node, start int) (int, int) {
	if from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && strings.TrimSpace(from.Value) != "" {
		return start, r.endOfBlock(start)
	}
	for start < len(r.text) && (r.text[start] == '&' || r.text[start] == '!') {
		size := bytes.IndexAny(r.text[start:], " \t\r\n")
		if size < 0 {
			break
		}
		start = len(r.text) - len(bytes.TrimLeft(r.text[start+size:], " \t"))
	}
	content := start
	if from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		content = min(start+1, len(r.text))
	}
	if bytes.HasPrefix(r.text[content:], []byte(from.Value)) {
		return content, content + len(from.Value)
	}
	// With its escapes and quotes, the value is seldom more than twice as long.
	line, _, _ := bytes.Cut(r.text[start:min(len(r.text), content+2*len(from.Value)+1)], []byte("\n"))
	return start, start + len(bytes.ToValidUTF8(bytes.TrimSpace(line), nil))
}

// endOfBlock returns the end of the lines below an offset that are indented as far as the first of them.
func (r *yamlReader) endOfBlock(start int) int {
	header, body, _ := bytes.Cut(r.text[start:], []byte("\n"))
	end := start + len(bytes.TrimSpace(header))
	at := len(r.text) - len(body)
	firstIndent := 0
	for line := range bytes.Lines(body) {
		content := bytes.TrimRight(line, " \t\r\n")
		indent := len(content) - len(bytes.TrimLeft(content, " "))
		if len(content) > 0 {
			if firstIndent == 0 {
				firstIndent = max(indent, 1)
			}
			if indent < firstIndent {
				break
			}
			end = at + len(content)
		}
		at += len(line)
	}
	return end
}
