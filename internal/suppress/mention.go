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

// longestRule bounds the look ahead for a rule's id.
const longestRule = 200

// isDirective tells a cue that is meant for driftvet from one that is quoted or talked about.
func isDirective(file *rules.File, cue int) bool {
	rest := file.Text[cue+len(Cue):]
	if next, _ := utf8.DecodeRune(rest); lexicon.IsAlphanumeric(next) {
		return false
	}
	line, _ := file.LineBounds(cue)
	before := bytes.TrimRightFunc(file.Text[line:cue], unicode.IsSpace)
	namesRule := startsWithRule(bytes.TrimLeft(bytes.TrimPrefix(rest, []byte("-file")), ": \t"))
	source := syntax.Of(file)
	switch language := source.Language; {
	case language == syntax.Unknown:
		last, _ := utf8.DecodeLastRune(before)
		if line+len(before) == cue && strings.ContainsRune("`'\"", last) {
			return namesRule
		}
		return len(before) > 0 && !lexicon.IsAlphanumeric(last) || isRemark(before)
	case language.IsProse():
		return inProse(language, syntax.Region(file, cue), before)
	}
	i := source.CommentAt(cue)
	if i < 0 {
		return false
	}
	comment := source.Comments[i]
	content, _ := comment.Content()
	from := max(content, line)
	said := file.Text[from:max(from, line+len(before))]
	if bytes.LastIndexFunc(said, func(r rune) bool { return !strings.ContainsRune("#/*!-< \t", r) }) < 0 {
		return true
	}
	// Further into a comment, it follows another tool's directive, or code that is commented out.
	quoted := endsIn(bytes.TrimRight(said, "#/*<!-"), "`", "'", `"`)
	return namesRule && !quoted && (endsIn(said, " #", "\t#", " //", "\t//", " --", " /*") || afterCode(file, line, cue))
}

func inProse(language syntax.Language, region markdown.Kind, before []byte) bool {
	switch {
	case language == syntax.PlainText:
		return endsIn(before, "#", "//", "/*", "--", ";", "%", "..") && !endsIn(before, "`#", "`//", `"#`, `"//`)
	case region == markdown.InComment:
		return len(before) == 0 || endsIn(before, "<!--", "<!---", "..")
	case region == markdown.InFrontMatter:
		return endsIn(before, " #") || string(before) == "#"
	case region == markdown.InCodeSpan || region == markdown.InCodeBlock:
		return false
	}
	// MDX has JavaScript's comments, and a link definition serves as one in any Markdown.
	return language == syntax.Markdown && endsIn(before, "{/*", "]: # (", `]: # "`)
}

func endsIn(text []byte, marks ...string) bool {
	for _, mark := range marks {
		if bytes.HasSuffix(text, []byte(mark)) {
			return true
		}
	}
	return false
}

// isRemark reports whether text is one of the words that start a comment in batch files and m4.
func isRemark(text []byte) bool {
	text = bytes.TrimLeft(text, " \t@")
	return bytes.EqualFold(text, []byte("rem")) || string(text) == "dnl"
}

// afterCode reports whether a token stands between the start of a line and an
// offset. The brace of a JSX comment is none.
func afterCode(file *rules.File, line, offset int) bool {
	source := syntax.Of(file)
	i := source.After(line)
	if source.Language == syntax.JavaScript && source.Is(i, "{") && source.Pair(i) == i+1 {
		return false
	}
	return source.Kind(i) != syntax.None && int(source.Token(i).Start) < offset
}

// startsWithRule reports whether the first word of a text has the shape of a rule's id.
func startsWithRule(text []byte) bool {
	word := text[:min(len(text), longestRule)]
	if end := bytes.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word = word[:end]
	}
	return bytes.IndexByte(word, '/') > 0
}
