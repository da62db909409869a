package terms

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/syntax"
)

// findToolText returns the lines of comments and docstrings that a tool reads,
// or that hold an example in code.
func (j *judge) findToolText() cover.Set {
	s := j.source
	texts := s.Comments
	if s.Language == syntax.Python {
		texts = slices.Clone(texts)
		for i, t := range s.Tokens {
			if t.Kind == syntax.String && isDocstring(s, i) {
				texts = append(texts, t)
			}
		}
		slices.SortFunc(texts, func(a, b syntax.Token) int { return int(a.Start - b.Start) })
	}
	var found cover.Set
	for len(texts) > 0 {
		n := 1
		for n < len(texts) && isLineBreak(j.text[texts[n-1].End:texts[n].Start]) {
			n++
		}
		state := lineState{rest: j.isPreamble(int(texts[n-1].End))}
		for _, t := range texts[:n] {
			at, end := t.Content()
			state.paragraph = state.paragraph && at < end
			for line := range bytes.Lines(j.text[at:end]) {
				if state.isForTools(line, s.Language, t) {
					found = found.With(at, at+len(line))
				}
				at += len(line)
			}
		}
		texts = texts[n:]
	}
	return found
}

func isLineBreak(gap []byte) bool {
	return len(bytes.TrimSpace(gap)) == 0 && bytes.Count(gap, []byte("\n")) == 1
}

// isPreamble reports whether the comment that ends at an offset is C code for cgo.
func (j *judge) isPreamble(end int) bool {
	s := j.source
	next := s.After(end)
	return s.Language == syntax.Go && s.Is(next, "import") && string(s.Content(next+1)) == "C" && isLineBreak(j.text[end:s.Token(next).Start])
}

// A lineState is what earlier lines of a comment say about the next one.
type lineState struct {
	rest      bool // all that follows is for a tool
	paragraph bool // all up to an empty line is
	fenced    bool
}

func (state *lineState) isForTools(line []byte, language syntax.Language, t syntax.Token) bool {
	text := bytes.TrimSpace(bytes.TrimLeft(line, " \t/*!#"))
	switch {
	case len(text) == 0:
		state.paragraph = false
	case hasPrefix(text, "```", "~~~"):
		state.fenced = !state.fenced
		return true
	case hasPrefix(text, ">>>"):
		state.paragraph = true
	case hasPrefix(text, "@example"), language == syntax.Go && hasPrefix(text, "Output:", "output:", "Unordered output:"):
		state.rest = true
	}
	if state.rest || state.paragraph || state.fenced || hasPrefix(text, "@", `\param`) || bytes.Contains(text, []byte("{@")) {
		return true
	}
	if t.Kind != syntax.Comment {
		return false
	}
	if language == syntax.Go && !t.Is(syntax.Block) && hasPrefix(line, "\t", "export ", "extern ", "line ", "sys") {
		return true
	}
	// A directive such as //go:generate or #pragma has no space after the comment's mark.
	tool := bytes.TrimLeftFunc(line, unicode.IsLower)
	return len(tool) < len(line) && hasPrefix(tool, ":") || hasPrefix(line, "!/") || hasPrefix(text, "+") && unicode.IsLetter(firstRune(text[1:])) ||
		hasPrefix(text, "type:", "noqa", "pylint:", "pyright:", "mypy:", "ruff:", "fmt:", "pragma", "-*-", "eslint", "global ", "<reference",
			"nolint", "want \"", "want `", "shellcheck ", "rubocop:", "yaml-language-server:", "syntax=", "SPDX-")
}
