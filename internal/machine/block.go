package machine

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// A block is the text of a fence or of a diagram's own file.
type block struct {
	language string // the first word after its fence
	opening  int    // the offset of its fence
	start    int    // the offset of its text
	text     string // with spaces for the marks of a quote around it
}

// The words after a fence whose text may be a diagram, or chains of arrows.
const (
	diagramLanguages = "mermaid mmd plantuml puml uml dot graphviz gv"
	textLanguages    = "text txt plain plaintext none ascii"
)

// after returns the part of a block that follows an offset in its file.
func (b block) after(offset int) block {
	b.text = b.text[offset-b.start:]
	b.start = offset
	return b
}

// diagrams cuts a block before each "@startuml" but the first.
func (b block) diagrams() []block {
	const opener = "\n@startuml"
	var all []block
	for {
		end := strings.Index(b.text, opener)
		if end < 0 {
			return append(all, b)
		}
		first := b
		first.text = b.text[:end]
		all = append(all, first)
		b = b.after(b.start + end + 1)
	}
}

// blanked returns a text with spaces for all but its line breaks.
func blanked(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// findBlocks returns the fenced and indented blocks of a Markdown text. Fences are found line by line,
// because in the tabs and callouts of site generators CommonMark takes them for indented code or HTML.
func findBlocks(text []byte, document *markdown.Document) []block {
	var blocks []block
	var open block
	var body strings.Builder
	closer := ""
	quoted := false
	end := 0
	for raw := range bytes.Lines(text) {
		start := end
		end += len(raw)
		line := bytes.TrimLeft(raw, " \t>")
		switch {
		case closer == "":
			open = block{opening: start, start: end}
			open.language, closer = readFence(line)
			quoted = bytes.Contains(raw[:len(raw)-len(line)], []byte(">"))
			if closer != "" && document.At(end-len(line)).Kind == markdown.InComment {
				closer = ""
			}
		case bytes.HasPrefix(line, []byte(closer)), quoted && !bytes.Contains(raw, []byte(">")):
			open.text = body.String()
			blocks = append(blocks, open)
			body.Reset()
			closer = ""
		default:
			body.WriteString(strings.Repeat(" ", len(raw)-len(line)))
			body.Write(line)
		}
	}
	if closer != "" {
		open.text = body.String()
		blocks = append(blocks, open)
	}
	for _, code := range document.CodeBlocks {
		written := text[code.Start:code.End]
		if !lexicon.ContainsAny(written, "```", "~~~", "::: ", ":::mermaid") {
			blocks = append(blocks, block{opening: code.Start, start: code.Start, text: string(written)})
		}
	}
	return blocks
}

// readFence returns the language of the block that a line opens and what closes it, or "" for none.
func readFence(line []byte) (language, closer string) {
	line = bytes.TrimLeft(line, "-*+0123456789. ")
	if !lexicon.StartsWith(line, "```", "~~~", ":::", "<div", "<pre") {
		return "", ""
	}
	info := bytes.TrimLeft(line, string(line[:1]))
	fence := string(line[:len(line)-len(info)])
	all := append(lexicon.Words(string(info)), "")
	switch {
	case line[0] == '<' && lexicon.AnyAmong(all, "mermaid") && !bytes.Contains(line, []byte("</")):
		return "mermaid", "</" + all[0]
	case line[0] == '<', line[0] == '`' && bytes.Contains(info, []byte("`")):
		return "", ""
	case line[0] == ':' && !lexicon.Among(all[0], diagramLanguages):
		return "", "" // It is a callout, which may hold fences.
	}
	return all[0], fence
}
