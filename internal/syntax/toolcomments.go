package syntax

import (
	"bytes"
	"unicode"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// toolMarks start the comments that linters, formatters and compilers read, in any language.
var toolMarks = []string{
	"type:", "noqa", "pylint:", "pyright:", "mypy:", "ruff:", "fmt:", "pragma", "-*-", "eslint", "global ",
	"<reference", "nolint", `want "`, "want `", "shellcheck ", "rubocop:",
	"yaml-language-server:", "syntax=", "SPDX-",
}

// A commentBlock is a docstring, or comments on consecutive lines.
type commentBlock struct {
	start, end int
	toolLines  cover.Set
}

// IsReadByTool reports whether an offset of a comment or docstring is on a line that
// a tool reads, such as a directive or a doctest, or that holds an example in code.
func IsReadByTool(file *rules.File, offset int) bool {
	// Callers go through a file in order, so the latest block is the only one worth keeping.
	latest := rules.Derive(&file.Memo, func() *commentBlock { return &commentBlock{} })
	if offset < latest.start || offset >= latest.end {
		*latest = readCommentBlock(file, offset)
	}
	return latest.toolLines.Holds(offset)
}

// ListsPaths reports whether a line is a comment whose words are all paths, as //go:embed is.
func (l Language) ListsPaths(line []byte) bool {
	directive := l.Conventions().pathDirective
	return directive != "" && lexicon.StartsWith(bytes.TrimSpace(line), directive)
}

func readCommentBlock(file *rules.File, offset int) commentBlock {
	parts := commentsAround(file, offset)
	block := commentBlock{start: parts[0].Start, end: parts[len(parts)-1].End}
	reader := commentReader{conventions: Detect(file).Conventions()}
	reader.restIsForTools = isPreamble(file, block.end, reader.conventions)
	for _, part := range parts {
		if part.ContentStart == part.ContentEnd {
			reader.inDoctest = false
		}
		for start := part.ContentStart; start < part.ContentEnd; {
			line := firstLine(file.Text[start:part.ContentEnd])
			if reader.isForTools(line, part) {
				block.toolLines = block.toolLines.With(start, start+len(line))
			}
			start += len(line)
		}
	}
	return block
}

// firstLine returns a text up to and including its first LF, CR or CRLF.
func firstLine(text []byte) []byte {
	for i, b := range text {
		if b == '\n' || (b == '\r' && !lexicon.StartsWith(text[i+1:], "\n")) {
			return text[:i+1]
		}
	}
	return text
}

// commentsAround returns the parts of the block that holds an offset, in order.
func commentsAround(file *rules.File, offset int) []Stretch {
	first := At(file, offset)
	if first.Class != InComment {
		return []Stretch{first}
	}
	for above := range StretchesBefore(file, first.Start) {
		if above.Class != InComment || !isOneLineBreak(file.Text[above.End:first.Start]) {
			break
		}
		first = above
	}
	parts := []Stretch{first}
	for below := range StretchesAfter(file, first.End) {
		if below.Class != InComment || !isOneLineBreak(file.Text[parts[len(parts)-1].End:below.Start]) {
			break
		}
		parts = append(parts, below)
	}
	return parts
}

func isOneLineBreak(gap []byte) bool {
	rest := bytes.Trim(gap, " \t")
	return string(rest) == "\n" || string(rest) == "\r\n" || string(rest) == "\r"
}

// isPreamble reports whether the comment that ends at an offset is code, as the one
// right above Go's import "C" is.
func isPreamble(file *rules.File, end int, conventions *Conventions) bool {
	if conventions.preambleOf == "" {
		return false
	}
	next := bytes.TrimLeft(file.Text[end:], " \t\r\n")
	imported, isImport := bytes.CutPrefix(next, []byte("import"))
	return isImport && isOneLineBreak(file.Text[end:len(file.Text)-len(next)]) &&
		lexicon.StartsWith(bytes.TrimLeft(imported, " \t"), `"`+conventions.preambleOf+`"`)
}

// A commentReader holds what the earlier lines of a block say about the next one.
type commentReader struct {
	conventions    *Conventions
	restIsForTools bool
	inDoctest      bool // it ends at an empty line
	inFence        bool
}

// isForTools reads the next line of the block, which comes without the mark that opens its comment.
func (r *commentReader) isForTools(line []byte, part Stretch) bool {
	text := bytes.TrimSpace(bytes.TrimLeft(line, " \t/*!#"))
	switch {
	case len(text) == 0:
		r.inDoctest = false
	case lexicon.StartsWith(text, "```", "~~~"):
		r.inFence = !r.inFence
		return true
	case lexicon.StartsWith(text, ">>>"):
		r.inDoctest = true
	case lexicon.StartsWith(text, "@example"), lexicon.StartsWith(text, r.conventions.outputMarks...):
		r.restIsForTools = true
	}
	switch {
	case r.restIsForTools, r.inDoctest, r.inFence:
		return true
	case lexicon.StartsWith(text, "@", `\param`), bytes.Contains(text, []byte("{@")):
		return true // a tag of JSDoc, Javadoc or Doxygen
	case part.Class != InComment:
		return false
	case !part.Is(Block) && lexicon.StartsWith(line, r.conventions.lineDirectives...):
		return true
	}
	return isToolDirective(line, text)
}

// isToolDirective reports whether a line of a comment is a directive. The text is the line without its indent.
func isToolDirective(line, text []byte) bool {
	// The name of the tool follows the comment's mark with no space, as in //go:generate.
	afterTool := bytes.TrimLeftFunc(line, unicode.IsLower)
	namesTool := len(afterTool) < len(line) && lexicon.StartsWith(afterTool, ":")
	isShebang := lexicon.StartsWith(line, "!/")
	isMarker := lexicon.StartsWith(text, "+") && unicode.IsLetter(lexicon.FirstRune(text[1:])) // as in "+build"
	return namesTool || isShebang || isMarker || lexicon.StartsWith(text, toolMarks...)
}
