package syntax

import (
	"bytes"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// An rstReader reads reStructuredText line by line.
type rstReader struct {
	regions

	// The lines that are indented past blockIndent are of blockKind. Outside a block it is -1.
	blockIndent int
	blockKind   markdown.Kind

	inDoctest   bool
	inBackticks bool
}

func readRST(text []byte) regions {
	r := rstReader{blockIndent: -1}
	start := 0
	for line := range bytes.Lines(text) {
		next, _, _ := bytes.Cut(text[start+len(line):], []byte("\n"))
		r.readLine(start, line, next)
		start += len(line)
	}
	return r.regions
}

func (r *rstReader) readLine(start int, line, nextLine []byte) {
	end := start + len(line)
	content := bytes.TrimSpace(line)
	if len(content) == 0 {
		r.inDoctest = false
		r.inBackticks = false
		return
	}
	indent := rstIndent(line)
	if r.blockIndent >= 0 && indent > r.blockIndent {
		r.add(start, end, r.blockKind)
		return
	}
	r.blockIndent = -1
	r.blockKind = markdown.InProse
	r.inDoctest = r.inDoctest || bytes.HasPrefix(content, []byte(">>>"))
	switch {
	case r.inDoctest:
		r.add(start, end, markdown.InCodeBlock)
	case bytes.HasPrefix(content, []byte(".. ")) || string(content) == "..":
		own, body := explicitMarkup(content[len(".."):])
		r.add(start, end, own)
		r.blockKind = body
	case isAdornment(bytes.TrimSpace(nextLine)):
		r.add(start, end, markdown.InHeading)
	default:
		r.addBackticks(start, line)
		if bytes.HasSuffix(content, []byte("::")) {
			r.blockKind = markdown.InCodeBlock
		}
	}
	if r.blockKind != markdown.InProse {
		r.blockIndent = indent
	}
}

// explicitMarkup says what a line that starts with two dots is, and what its indented body is.
func explicitMarkup(afterDots []byte) (own, body markdown.Kind) {
	afterDots = bytes.TrimSpace(afterDots)
	if bytes.HasPrefix(afterDots, []byte("_")) {
		return markdown.InTarget, markdown.InTarget
	}
	// A directive's name is one word, which may follow a substitution, as in "|logo| image::".
	name, _, hasColons := bytes.Cut(afterDots, []byte("::"))
	if !hasColons || (bytes.ContainsAny(name, " \t") && name[0] != '|') {
		return markdown.InComment, markdown.InComment
	}
	switch string(name[bytes.LastIndexByte(name, ' ')+1:]) {
	case "note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "admonition",
		"seealso", "deprecated", "versionadded", "versionchanged":
		return markdown.InProse, markdown.InProse
	case "include", "literalinclude", "image", "toctree":
		return markdown.InTarget, markdown.InTarget
	case "figure":
		return markdown.InTarget, markdown.InProse
	case "function", "method", "class", "attribute", "data", "exception", "option":
		return markdown.InCodeSpan, markdown.InProse
	}
	return markdown.InCodeBlock, markdown.InCodeBlock
}

// isAdornment reports whether a line is the underline of a heading, such as "=====".
func isAdornment(line []byte) bool {
	const marks = "=-~^\"'`#*+_.:<>!$%&,/;?@\\|"
	return len(line) >= 3 && strings.IndexByte(marks, line[0]) >= 0 && bytes.Count(line, line[:1]) == len(line)
}

// addBackticks adds what stands in backticks on a line that starts at an offset.
func (r *rstReader) addBackticks(offset int, line []byte) {
	open := 0
	for at, b := range line {
		if b != '`' || (at > 0 && line[at-1] == '`') {
			continue
		}
		if r.inBackticks {
			r.addSpan(offset, line, open, at)
		}
		open = at
		r.inBackticks = !r.inBackticks
	}
	if r.inBackticks {
		r.add(offset+open, offset+len(line), markdown.InCodeSpan)
	}
}

// addSpan adds the text between two backticks of a line, as code or as the target of a link.
func (r *rstReader) addSpan(offset int, line []byte, open, closing int) {
	text := line[open:closing]
	angle := bytes.LastIndexByte(text, '<')
	isLink := lexicon.StartsWith(line[closing:], "`_") || lexicon.EndsWith(line[:open], ":ref:", ":doc:", ":download:")
	switch endsInAngle := bytes.HasSuffix(text, []byte(">")); {
	case endsInAngle && angle > 0: // `the title <the target>`
		r.add(offset+open, offset+open+angle, markdown.InCodeSpan)
		r.add(offset+open+angle, offset+closing, markdown.InTarget)
	case !endsInAngle && isLink:
		r.add(offset+open, offset+closing, markdown.InTarget)
	default:
		r.add(offset+open, offset+closing, markdown.InCodeSpan)
	}
}

// rstIndent returns the column at which a line's text starts. A tab reaches to the next multiple of eight.
func rstIndent(line []byte) int {
	const tabStop = 8
	column := 0
	for _, b := range line {
		switch b {
		case ' ':
			column++
		case '\t':
			column += tabStop - column%tabStop
		default:
			return column
		}
	}
	return column
}
