package gate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

const (
	none    = "none"
	openers = "([（【"
	closers = ")]）】"
)

// lead returns the key of what stands before a remark: "none" in "None (see below)".
func lead(value string) string {
	value = strings.TrimLeftFunc(value, func(r rune) bool { return !lexicon.IsAlphanumeric(r) })
	for _, separator := range []string{" (", "（", ", ", "，", "; ", ": ", ". ", " - ", "—", "–"} {
		value, _, _ = strings.Cut(value, separator)
	}
	return markdown.Key(value)
}

func isNone(value string) bool {
	return slices.Contains([]string{"", none, "na"}, lead(value))
}

func orNone(value string) string {
	if isNone(value) && !IsPen(value) {
		return ""
	}
	return value
}

func isUnavailable(editor string) bool { return lead(editor) == unavailable && !IsPen(editor) }

// isReason reports whether a value says something, rather than that there is nothing to say yet.
func isReason(value string) bool {
	nothing := []string{
		"no", "false", "null", "nil", "tbd", "todo", "pending", "notyet", "notaccepted", "notapplicable",
		"notneeded", "notrequired", "noneneeded", "nonerequired", "noneyet", "notdone", "rejected", "declined", "yesno", "yesorno", "reason",
	}
	unsettled := []string{
		"notyetaccepted", "notaccepted", "notreconciled", "tobeconfirmed",
		"awaitinguser", "awaitingreview", "awaitingapproval", "awaitingconfirmation", "awaitingsignoff",
		"pendinguser", "pendingreview", "pendingapproval", "pendingconfirmation", "pendingsignoff",
	}
	first := lead(value)
	placeholder := strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">")
	return !isNone(value) && !placeholder && !slices.Contains(nothing, first) &&
		!slices.ContainsFunc(unsettled, func(start string) bool { return strings.HasPrefix(first, start) })
}

// isAcceptance also refuses a bare "yes", which gives no reason.
func isAcceptance(field markdown.Field) bool {
	return isReason(field.First()) && !slices.Contains([]string{"yes", "true"}, markdown.Key(field.Value()))
}

// pathOf returns the path or word that a field gives. The way from a change's
// folder to the designs, as a link has it, is made the path in the project.
func pathOf(field markdown.Field) string {
	written := writtenPath(field)
	if name, ok := strings.CutPrefix(written, "../../designs/"); ok {
		return Designs + name
	}
	return written
}

// writtenPath leaves out a remark after the path.
func writtenPath(field markdown.Field) string {
	if len(field.Parts) == 0 {
		return ""
	}
	part := field.Parts[0]
	before, rest, _ := strings.Cut(part.Coded, "`")
	if span, after, ok := strings.Cut(rest, "`"); ok && slices.Contains([]string{"", "yes", "exists", "existsat", "savedat"}, markdown.Key(before)) {
		if before+after == "" {
			return part.Plain
		}
		return strings.TrimSpace(span)
	}
	value := strings.TrimLeftFunc(part.Plain, func(r rune) bool {
		return strings.ContainsRune(`"'“‘`, r) || unicode.In(r, unicode.So, unicode.White_Space, unicode.Variation_Selector)
	})
	// "new, to be saved as shop.pen" does not give that file.
	word := lead(value)
	if word != markdown.Key(value) && slices.Contains([]string{"new", "untitled", "unnamed", "unsaved", none, "na", unavailable}, word) {
		return word
	}
	depth := 0
	for i, r := range value {
		depth += bracket(r)
		if end := i + len(".pen"); r == '.' && depth == 0 && end <= len(value) && strings.EqualFold(value[i:end], ".pen") && EndsPath(value[end:]) {
			return value[:end]
		}
	}
	return part.Plain
}

// EndsPath reports whether the text after an extension leaves it the end of a
// path, as a full stop does, and ".bak" or "cil" does not.
func EndsPath(after string) bool {
	after = strings.TrimLeft(after[:min(len(after), 4)], "._-")
	// Chinese and Japanese go on with no space, so only ASCII can be more of the path.
	return strings.IndexFunc(after, func(r rune) bool {
		return r == '/' || r < unicode.MaxASCII && lexicon.IsAlphanumeric(r)
	}) != 0
}

func bracket(r rune) int {
	switch {
	case strings.ContainsRune(openers, r):
		return 1
	case strings.ContainsRune(closers, r):
		return -1
	}
	return 0
}
