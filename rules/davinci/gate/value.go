package gate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/markdown"
)

const (
	none    = "none"
	openers = "([（【"
	closers = ")]）】"
)

// lead returns the key of what stands before a remark: "none" in "None (see below)".
func lead(value string) string {
	value = strings.TrimLeftFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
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
		"notneeded", "notrequired", "noneneeded", "nonerequired", "noneyet",
	}
	placeholder := strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">")
	return !isNone(value) && !placeholder && !slices.Contains(nothing, lead(value))
}

// isAcceptance also refuses a bare "yes", which gives no reason.
func isAcceptance(field markdown.Field) bool {
	return isReason(field.First()) && !slices.Contains([]string{"yes", "true"}, markdown.Key(field.Value()))
}

// pathOf returns the path or word that a field gives, without a remark after it.
func pathOf(field markdown.Field) string {
	if len(field.Parts) == 0 {
		return ""
	}
	part := field.Parts[0]
	before, rest, _ := strings.Cut(part.Coded, "`")
	if span, after, ok := strings.Cut(rest, "`"); ok && markdown.Key(before) == "" {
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
		return r == '/' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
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

// List returns the ids or names that a field lists, each once. Commas or nested
// bullets part them, and each may be in code marks and have a remark after it.
func List(field markdown.Field) []string {
	var items []string
	open := true // a further line is more of the list, and not prose
	for _, part := range field.Parts {
		if open || part.Bullet || strings.HasPrefix(part.Coded, "`") {
			items = append(items, splitList(part.Coded)...)
			open = strings.HasSuffix(part.Plain, ",")
		}
	}
	return distinct(items)
}

func splitList(coded string) []string {
	if inner, ok := strings.CutPrefix(coded, "["); ok && strings.HasSuffix(inner, "]") {
		coded = strings.TrimSuffix(inner, "]")
	}
	var items []string
	var item strings.Builder
	// An unclosed bracket hides nothing, lest it hide ids.
	remarks := strings.LastIndexAny(coded, closers)
	depth := 0
	for i, r := range coded + "," {
		step := bracket(r)
		if depth = max(0, depth+step); i > remarks {
			depth = 0
		}
		switch {
		case depth > 0 || step < 0:
		case strings.ContainsRune(",;，；、\n", r):
			items = append(items, namesIn(item.String())...)
			item.Reset()
		default:
			item.WriteRune(r)
		}
	}
	return items
}

// namesIn returns the name that an item starts with, or its run of code spans.
func namesIn(item string) []string {
	var names []string
	for i, piece := range strings.Split(item, "`") {
		piece = strings.TrimSpace(piece)
		if i%2 == 0 && (piece == "" || piece == "and" || piece == "&") {
			continue
		}
		if len(names) > 0 && i%2 == 0 {
			break
		}
		if i%2 == 0 {
			for _, separator := range []string{": ", " - ", "—", "–", "→", "->", "("} {
				piece, _, _ = strings.Cut(piece, separator)
			}
			piece = strings.TrimFunc(strings.TrimPrefix(piece, "and "), func(r rune) bool {
				return strings.ContainsRune(`."':。`, r) || unicode.In(r, unicode.So, unicode.White_Space, unicode.Variation_Selector)
			})
		}
		if !isNone(piece) {
			names = append(names, Unescape(piece))
		}
	}
	return names
}
