package syntax

import (
	"bytes"
	"unicode"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// ListsPaths reports whether a line is a comment whose words are all paths, as //go:embed is.
func (l Language) ListsPaths(line []byte) bool {
	directive := l.Conventions().pathDirective
	return directive != "" && lexicon.StartsWith(bytes.TrimSpace(line), directive)
}

// readCommentBlock reads the docstring, or the comments on consecutive lines, around an offset.
func (p *passage) readCommentBlock(file *rules.File, offset int) {
	first, last := commentsAround(file, offset)
	p.restart(LanguageAt(file, offset), first.Start)
	p.end = last.End
	examples := exampleReader{conventions: p.reader.language.Conventions()}
	examples.restIsCode = isPreamble(file, p.end, examples.conventions)
	p.addComment(file.Text, first, &examples)
	if first == last {
		return
	}
	for part := range StretchesAfter(file, first.End) {
		p.addComment(file.Text, part, &examples)
		if part == last {
			return
		}
	}
}

// addComment adds the lines of a comment or a docstring that are neither empty nor part of an example.
func (p *passage) addComment(text []byte, part Stretch, examples *exampleReader) {
	margin := commentMargin
	if part.Class == InString {
		margin = " \t"
	}
	touchesMark := part.Class == InComment && unicode.IsLower(lexicon.FirstRune(text[part.ContentStart:]))
	// An empty comment is an empty line.
	for start := part.ContentStart; start < part.ContentEnd || start == part.ContentStart; {
		line := firstLine(text[start:part.ContentEnd])
		content := bytes.TrimSpace(bytes.TrimLeft(line, margin))
		if examples.isCode(content) || len(content) == 0 {
			p.reader.closer = ""
		} else {
			p.addLine(start, line, margin, touchesMark)
		}
		touchesMark = false
		start += max(len(line), 1)
	}
}

// IsInExample reports whether an offset of a comment, a docstring or plain text is in a sample
// of code that is marked as one: by a fence, a doctest's prompt or a tag such as @example.
// Of Markdown and reStructuredText, [ProseKind] tells the samples.
func IsInExample(file *rules.File, offset int) bool {
	language := Detect(file)
	if language.IsProse() && language != Markdown && language != RST {
		return cover.Set(rules.Derive(&file.Memo, func() exampleLines { return examplesIn(file) })).Holds(offset)
	}
	return passageAt(file, offset).lineAt(offset) < 0
}

// exampleLines are those of a document that are code or its output.
type exampleLines cover.Set

func examplesIn(file *rules.File) exampleLines {
	examples := exampleReader{conventions: Detect(file).Conventions()}
	var found cover.Set
	start := 0
	for line := range bytes.Lines(file.Text) {
		if examples.isCode(bytes.TrimSpace(line)) {
			found = found.With(start, start+len(line))
		}
		start += len(line)
	}
	return exampleLines(found)
}

// commentMargin has the marks that may stand before the text of a line, as in "///", " * " and "#!".
const commentMargin = " \t/*!#"

// firstLine returns a text up to and including its first LF, CR or CRLF.
func firstLine(text []byte) []byte {
	for i, b := range text {
		if b == '\n' || (b == '\r' && !lexicon.StartsWith(text[i+1:], "\n")) {
			return text[:i+1]
		}
	}
	return text
}

// commentsAround returns the first and the last part of the block that holds an offset.
func commentsAround(file *rules.File, offset int) (first, last Stretch) {
	first = At(file, offset)
	last = first
	if first.Class != InComment {
		return first, last
	}
	for above := range StretchesBefore(file, first.Start) {
		if above.Class != InComment || !isOneLineBreak(file.Text[above.End:first.Start]) {
			break
		}
		first = above
	}
	for below := range StretchesAfter(file, last.End) {
		if below.Class != InComment || !isOneLineBreak(file.Text[last.End:below.Start]) {
			break
		}
		last = below
	}
	return first, last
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

// An exampleReader finds the lines of a comment that are code or its output, whatever their words.
type exampleReader struct {
	conventions *Conventions
	restIsCode  bool
	inDoctest   bool // it ends at an empty line
	inFence     bool
}

// isCode reads the next line, which comes without its margin.
func (r *exampleReader) isCode(text []byte) bool {
	switch {
	case len(text) == 0:
		r.inDoctest = false
	case lexicon.StartsWith(text, "```", "~~~"):
		r.inFence = !r.inFence
		return true
	case lexicon.StartsWith(text, ">>>"):
		r.inDoctest = true
	case lexicon.StartsWith(text, "@example"), lexicon.StartsWith(text, r.conventions.outputMarks...):
		r.restIsCode = true
	}
	return r.restIsCode || r.inDoctest || r.inFence
}
