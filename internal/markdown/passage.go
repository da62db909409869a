package markdown

import (
	"bytes"
	"strings"
)

// A Passage is a run of whole blocks. It is parsed in the same way when other passages are left
// out, as long as the first one and those that may define a link stay.
type Passage struct {
	Range
	MayHaveHeading bool
	MayDefineLink  bool
}

// Passages cuts a document up, many times quicker than [Parse] reads it.
//
// A line that follows an empty one and is not indented starts a passage, since it closes every
// paragraph, list, quote and table. Only front matter, fences and some HTML go on past it. Where it
// takes a parse to say how far one of those reaches, the rest of the document is one passage.
func Passages(text []byte) []Passage {
	if bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n")) {
		return []Passage{{Range: Range{End: len(text)}, MayHaveHeading: true, MayDefineLink: true}}
	}
	source := builder{source: text}
	passages := make([]Passage, 1, 1+len(text)/usualPassage)
	current := &passages[0]
	afterEmptyLine := false
	mayBeInHTML := false // where a fence is no fence
	for at := source.bodyStart(); at < len(text); {
		next := source.nextLine(at)
		line := bytes.TrimLeft(text[at:next], " ")
		indent := next - at - len(line)
		if isBlank(line) {
			afterEmptyLine = true
			mayBeInHTML = false
			at = next
			continue
		}
		// The braces of a template may close after an empty line, and their reader needs both.
		if afterEmptyLine && indent == 0 && line[0] != '\t' && line[0] != '}' {
			current.End = at
			passages = append(passages, Passage{Range: Range{Start: at}})
			current = &passages[len(passages)-1]
		}
		afterEmptyLine = false
		current.note(line)

		if indent <= mostIndent && opensRawBlock(line) {
			end, ok := source.rawBlockEnd(at, indent)
			if !ok || mayBeInHTML {
				current.MayHaveHeading = true
				current.MayDefineLink = true
				break
			}
			// An indented line may as well close a fence that a list item has opened, as "- ```" does.
			if indent > 0 || line[0] == '<' {
				for inner := range bytes.Lines(text[next:end]) {
					current.note(inner)
				}
			}
			next = end
		} else if line[0] == '<' {
			mayBeInHTML = true
		}
		at = next
	}
	current.End = len(text)
	return passages
}

const (
	usualPassage = 128 // in bytes
	// mostIndent is that of a block at the top level. One more space makes it code.
	mostIndent = 3
)

// bodyStart returns the offset after any byte order mark and front matter.
func (b *builder) bodyStart() int {
	body := bytes.TrimLeft(bytes.TrimPrefix(b.source, []byte("\ufeff")), "\r\n")
	start := len(b.source) - len(body)
	if closingFence, ok := b.frontMatterEnd(start); ok {
		return b.nextLine(closingFence)
	}
	return start
}

// FrontMatter returns the range from the start of a document's opening fence to that of its closing one.
func FrontMatter(text []byte) (Range, bool) {
	b := builder{source: withPlainLineEnds(text)}
	start := len(text) - len(bytes.TrimLeft(b.source, "\r\n"))
	closingFence, ok := b.frontMatterEnd(start)
	return Range{Start: start, End: closingFence}, ok
}

func isBlank(line []byte) bool {
	return len(line) == 0 || (line[0] <= ' ' && len(bytes.TrimLeft(line, " \t\r\n")) == 0)
}

// note records what a line may be, whichever lists and quotes it stands in.
func (p *Passage) note(line []byte) {
	content := line
	for len(content) > 0 && (content[0] <= ' ' || strings.IndexByte(">-+*.)0123456789", content[0]) >= 0) {
		content = content[1:]
	}
	isUnderline := len(content) == 0 || content[0] == '='
	if isUnderline || content[0] == '#' || hasHeadingTag(content) {
		p.MayHaveHeading = true
	}
	if bytes.Contains(content, []byte("]:")) {
		p.MayDefineLink = true
	}
}

func hasHeadingTag(line []byte) bool {
	for {
		_, tag, found := bytes.Cut(line, []byte("<"))
		if !found {
			return false
		}
		line = bytes.TrimLeft(tag, "</")
		if len(line) > 1 && (line[0] == 'h' || line[0] == 'H') && '1' <= line[1] && line[1] <= '6' {
			return true
		}
	}
}

// opensRawBlock reports whether a line, without its indent, may open a block that an empty line does not end.
func opensRawBlock(line []byte) bool {
	switch line[0] {
	case '`':
		ticks := leadingRun(line, '`')
		return ticks >= 3 && bytes.IndexByte(line[ticks:], '`') < 0
	case '~':
		return leadingRun(line, '~') >= 3
	case '<':
		for _, tag := range [...]string{"<!", "<?", "<pre", "<script", "<style", "<textarea"} {
			if len(line) >= len(tag) && bytes.EqualFold(line[:len(tag)], []byte(tag)) {
				return true
			}
		}
	}
	return false
}

// rawBlockEnd returns the end of the last line of the fence or comment that opens on the line at an offset.
// It is sure of that only if no line is indented less than the first, and so may end a list item around it.
func (b *builder) rawBlockEnd(at, indent int) (end int, ok bool) {
	opener := b.source[at+indent:]
	isComment := bytes.HasPrefix(opener, []byte(commentStart))
	if opener[0] == '<' && !isComment {
		return 0, false
	}
	fence := opener[:leadingRun(opener, opener[0])]
	end = at
	for line := range bytes.Lines(b.source[at:]) {
		isFirst := end == at
		end += len(line)
		spaces := leadingRun(line, ' ')
		content := line[spaces:]
		switch {
		case isBlank(content):
		case spaces < indent:
			return 0, false
		case isComment:
			if bytes.Contains(content, []byte(commentEnd)) {
				return end, true
			}
		case !isFirst && spaces <= mostIndent && bytes.HasPrefix(content, fence):
			if isBlank(content[leadingRun(content, fence[0]):]) {
				return end, true
			}
		}
	}
	return end, true
}
