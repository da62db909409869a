package gate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/markdown"
)

// List returns the ids or names that a field lists, each once. Commas or nested
// bullets part them, and each may be in code marks and have a remark after it.
func List(field markdown.Field) []string {
	var items []string
	open := true // a further line is more of the list, and not prose
	depth := 0   // of the list's own bullets; deeper ones are remarks on them
	for _, part := range field.Parts {
		own := part.Bullet && (depth == 0 || part.Depth <= depth)
		if own && !strings.HasSuffix(part.Plain, ":") {
			depth = part.Depth
		}
		bareID := !part.Bullet && !strings.ContainsAny(part.Plain, " .。") && strings.ContainsAny(part.Plain, "0123456789")
		if open || own || bareID || strings.HasPrefix(part.Coded, "`") {
			items = append(items, splitList(part.Coded, part.Bullet)...)
			open = strings.HasSuffix(part.Plain, ",")
		}
	}
	return distinct(items)
}

// splitList reads one line. In a bullet, the commas of a remark part nothing: "a1: Home, wide".
func splitList(coded string, bullet bool) []string {
	if inner, ok := strings.CutPrefix(coded, "["); ok && strings.HasSuffix(inner, "]") {
		coded = strings.TrimSuffix(inner, "]")
	}
	var items []string
	var item strings.Builder
	// An unclosed bracket hides nothing, lest it hide ids.
	remarks := strings.LastIndexAny(coded, closers)
	depth, inRemark := 0, false
	for i, r := range coded + "," {
		step := bracket(r)
		if depth = max(0, depth+step); i > remarks {
			depth = 0
		}
		switch {
		case depth > 0 || step < 0:
		case strings.ContainsRune(",;，；、\n", r):
			text := strings.TrimSpace(item.String())
			remarked := withoutRemark(text) != text
			if !inRemark || remarked || strings.HasPrefix(text, "`") {
				items = append(items, namesIn(text)...)
			}
			inRemark = inRemark || bullet && remarked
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
			piece = strings.TrimFunc(strings.TrimPrefix(withoutRemark(piece), "and "), func(r rune) bool {
				return strings.ContainsRune(`."':。`, r) || unicode.In(r, unicode.So, unicode.White_Space, unicode.Variation_Selector)
			})
		}
		if pair := strings.Fields(piece); i%2 == 0 && len(pair) == 3 && slices.Contains([]string{"and", "&"}, pair[1]) {
			names = append(names, pair[0], pair[2])
		} else if !isNone(piece) {
			names = append(names, Unescape(piece))
		}
	}
	return names
}

func withoutRemark(item string) string {
	for _, separator := range []string{": ", " - ", "—", "–", "→", "->", "("} {
		item, _, _ = strings.Cut(item, separator)
	}
	return item
}
