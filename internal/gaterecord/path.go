package gaterecord

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// pathOf returns the path that a field gives, or the word that it has in place of
// one. A link from a change's folder to a design becomes the path in the project.
func pathOf(field markdown.Field) string {
	if len(field.Parts) == 0 {
		return ""
	}
	written, ok := codedPath(field.Parts[0])
	if !ok {
		written = barePath(field.First())
	}
	if name, ok := strings.CutPrefix(written, "../../designs/"); ok {
		return davincipath.Designs + name
	}
	return written
}

// optionalPathOf is like pathOf, but returns "" for a word such as "none".
func optionalPathOf(field markdown.Field) string {
	name := pathOf(field)
	if gatevalue.IsNone(name) && !davincipath.NamesPen(name) {
		return ""
	}
	return name
}

// codedPath returns the code span that a value starts with, perhaps after words
// such as "saved at". A later one may be a remark: "scratch (to become `a.pen`)".
func codedPath(value markdown.Part) (path string, ok bool) {
	before, rest, _ := strings.Cut(value.Coded, "`")
	span, after, hasSpan := strings.Cut(rest, "`")
	introduction := markdown.Key(before)
	if !hasSpan || (introduction != "" && !lexicon.Among(introduction, "yes exists existsat savedat")) {
		return "", false
	}
	if before == "" && after == "" {
		return value.Plain, true // Unlike Coded, this keeps a backtick within the path.
	}
	return strings.TrimSpace(span), true
}

// barePath returns a value up to the end of its first .pen path, or else all of it.
func barePath(value string) string {
	text := strings.TrimLeftFunc(value, func(r rune) bool {
		return strings.ContainsRune(`"'“‘`, r) || isEmojiOrSpace(r)
	})
	// "new, to be saved as shop.pen" does not give that file.
	noFile := []string{"new", "untitled", "unnamed", "unsaved", gatevalue.None, "na", gatevalue.Unavailable}
	word := gatevalue.KeyBeforeRemark(text)
	hasRemark := word != markdown.Key(text)
	if hasRemark && slices.Contains(noFile, word) {
		return word
	}
	depth := 0
	for i, r := range text {
		depth += bracketStep(r)
		end := i + len(davincipath.PenExtension)
		if r != '.' || depth != 0 || end > len(text) {
			continue
		}
		if strings.EqualFold(text[i:end], davincipath.PenExtension) && davincipath.EndsBefore(text[end:]) {
			return text[:end]
		}
	}
	return value
}

func isEmojiOrSpace(r rune) bool {
	return unicode.In(r, unicode.So, unicode.White_Space, unicode.Variation_Selector)
}
