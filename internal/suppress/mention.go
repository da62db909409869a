package suppress

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Bounds on looking around a cue, which keep a line of many cues linear.
const (
	longestRule   = 200  // the bytes of a rule's id
	longestMargin = 1000 // the bytes of blanks and other comments before a comment that stands alone
)

// A cue is one occurrence of Cue, with what stands around it.
type cue struct {
	file      *rules.File
	start     int
	lineStart int
	before    []byte // its line up to it, without white space at the end
	namesRule bool   // the shape of a rule's id follows
}

// isDirective tells a cue that is meant for driftvet from one that is quoted or talked about.
func isDirective(file *rules.File, start int) bool {
	after := file.Text[start+len(Cue):]
	next, _ := utf8.DecodeRune(after)
	if lexicon.IsAlphanumeric(next) {
		return false
	}
	lineStart, _ := file.LineBounds(start)
	found := cue{
		file:      file,
		start:     start,
		lineStart: lineStart,
		before:    bytes.TrimRightFunc(file.Text[lineStart:start], unicode.IsSpace),
		namesRule: startsWithRule(bytes.TrimLeft(bytes.TrimPrefix(after, []byte("-file")), ": \t")),
	}
	if syntax.Detect(file).IsProse() {
		return found.isDirectiveInProse()
	}
	switch here := syntax.At(file, start); here.Class {
	case syntax.InUnknown:
		return found.isDirectiveInUnknownLanguage()
	case syntax.InComment:
		return found.isDirectiveInComment(here)
	}
	return false
}

// isDirectiveInUnknownLanguage takes any punctuation before the cue for the mark of a comment.
func (c cue) isDirectiveInUnknownLanguage() bool {
	last, _ := utf8.DecodeLastRune(c.before)
	touchesCue := c.lineStart+len(c.before) == c.start
	if touchesCue && strings.ContainsRune("`'\"", last) {
		// A quote starts a comment in Vim script and Visual Basic, but more often it quotes.
		return c.namesRule
	}
	return (len(c.before) > 0 && !lexicon.IsAlphanumeric(last)) || isRemark(c.before)
}

func (c cue) isDirectiveInComment(comment syntax.Stretch) bool {
	from := max(comment.ContentStart, c.lineStart)
	said := c.file.Text[from:max(from, c.lineStart+len(c.before))]
	if len(bytes.TrimRight(said, "#/*!-< \t")) == 0 {
		return true
	}
	// Further into a comment, it may follow another tool's directive, or code that is commented out.
	isQuoted := lexicon.EndsWith(bytes.TrimRight(said, "#/*<!-"), "`", "'", `"`)
	followsMark := lexicon.EndsWith(said, " #", "\t#", " //", "\t//", " --", " /*")
	return c.namesRule && !isQuoted && (followsMark || followsCode(c.file, c.start))
}

func (c cue) isDirectiveInProse() bool {
	language := syntax.Detect(c.file)
	if language == syntax.PlainText {
		isQuoted := lexicon.EndsWith(c.before, "`#", "`//", `"#`, `"//`)
		return !isQuoted && lexicon.EndsWith(c.before, "#", "//", "/*", "--", ";", "%", "..", "<!--")
	}
	if language.Conventions().Unmarked {
		return c.isDirectiveInUnknownLanguage()
	}
	switch syntax.ProseKind(c.file, c.start) {
	case markdown.InComment:
		return len(c.before) == 0 || lexicon.EndsWith(c.before, "<!--", "<!---", "..")
	case markdown.InFrontMatter:
		return lexicon.EndsWith(c.before, " #") || string(c.before) == "#"
	case markdown.InCodeSpan, markdown.InCodeBlock:
		return false
	}
	// MDX has JavaScript's comments, and a link definition serves as one in any Markdown.
	return language == syntax.Markdown && lexicon.EndsWith(c.before, "{/*", "]: # (", `]: # "`)
}

// isRemark reports whether text is one of the words that start a comment in batch files and m4.
func isRemark(text []byte) bool {
	text = bytes.TrimLeft(text, " \t@")
	return bytes.EqualFold(text, []byte("rem")) || string(text) == "dnl"
}

// followsCode reports whether anything but comments stands between the start of a line and an
// offset in a comment. The brace of a JSX comment, as in {/* why */}, does not count.
func followsCode(file *rules.File, offset int) bool {
	if syntax.Detect(file).IsProse() {
		return false
	}
	lineStart, _ := file.LineBounds(offset)
	own := syntax.At(file, offset)
	if own.Start-lineStart > longestMargin {
		return true
	}
	for at := own.Start - 1; at >= lineStart; at-- {
		here := syntax.At(file, at)
		switch b := file.Text[at]; {
		case here.Class == syntax.InComment:
			at = here.Start
		case b == '{' && bytes.HasPrefix(bytes.TrimLeft(file.Text[own.End:], " \t"), []byte("}")):
		case b > ' ':
			return true
		}
	}
	return false
}

// startsWithRule reports whether the first word of a text has the shape of a rule's id, pack/rule.
func startsWithRule[T string | []byte](text T) bool {
	word := string(text[:min(len(text), longestRule)])
	slash := strings.IndexByte(word, '/')
	return slash > 0 && !strings.ContainsFunc(word[:slash], unicode.IsSpace)
}
