package gaterecord

import (
	"strings"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
)

// List returns the ids or names that a field lists, each once. Commas or nested
// bullets part them, and each may be in code marks and have a remark after it.
func List(field markdown.Field) []string {
	var names []string
	expectMore := true // The next line is more of the list, and not prose.
	listDepth := 0     // Bullets deeper than the list's own are remarks on them.
	for _, part := range field.Parts {
		isOwnBullet := part.Bullet && (listDepth == 0 || part.Depth <= listDepth)
		// A bullet such as "Mobile:" only groups those below it.
		if isOwnBullet && !strings.HasSuffix(part.Plain, ":") {
			listDepth = part.Depth
		}
		isLoneID := !part.Bullet && looksLikeID(part.Plain)
		if expectMore || isOwnBullet || isLoneID || strings.HasPrefix(part.Coded, "`") {
			names = append(names, namesInLine(part.Coded, part.Bullet)...)
			expectMore = strings.HasSuffix(part.Plain, ",")
		}
	}
	return gatevalue.Distinct(names)
}

// looksLikeID reports whether a line is one word with a digit in it, such as "s1".
func looksLikeID(line string) bool {
	return !strings.ContainsAny(line, " .。") && strings.ContainsAny(line, "0123456789")
}

// namesInLine reads one line of a list, given as [markdown.Part.Coded]. In a
// bullet a remark runs on over commas, so "a1: Home, wide" names only a1.
func namesInLine(coded string, isBullet bool) []string {
	var names []string
	inRemark := false
	for _, item := range splitItems(coded) {
		hasRemark := withoutRemark(item) != item
		if !inRemark || hasRemark || strings.HasPrefix(item, "`") {
			names = append(names, namesInItem(item)...)
		}
		if isBullet && hasRemark {
			inRemark = true
		}
	}
	return names
}

// splitItems cuts a line at its commas, and drops the remarks that stand in
// brackets. Square brackets around the whole line, as in JSON, are no remark.
func splitItems(line string) []string {
	if strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") {
		line = line[1 : len(line)-1]
	}
	var items []string
	var item strings.Builder
	lastCloser := strings.LastIndexAny(line, closingBrackets)
	depth := 0
	for i, r := range line + "," {
		step := bracketStep(r)
		depth = max(0, depth+step)
		if i > lastCloser {
			depth = 0 // A bracket that is never closed must not hide the ids after it.
		}
		if depth > 0 || step < 0 {
			continue
		}
		if strings.ContainsRune(",;，；、\n", r) {
			items = append(items, strings.TrimSpace(item.String()))
			item.Reset()
		} else {
			item.WriteRune(r)
		}
	}
	return items
}

// namesInItem returns the name that an item starts with, or its run of code
// spans: "`a1` and `a2` at last" has two names.
func namesInItem(item string) []string {
	var names []string
	for i, piece := range strings.Split(item, "`") {
		piece = strings.TrimSpace(piece)
		inCode := i%2 == 1
		if !inCode {
			if piece == "" || isAnd(piece) {
				continue
			}
			if len(names) > 0 {
				break // Words after a name are a remark on it.
			}
			piece = bareName(piece)
			words := strings.Fields(piece)
			if len(words) == 3 && isAnd(words[1]) {
				names = append(names, words[0], words[2])
				continue
			}
		}
		if !gatevalue.IsNone(piece) {
			names = append(names, refs.Unescape(piece))
		}
	}
	return names
}

func isAnd(word string) bool { return word == "and" || word == "&" }

// bareName strips what is typed around a name that has no code marks.
func bareName(text string) string {
	name := strings.TrimPrefix(withoutRemark(text), "and ")
	return strings.TrimFunc(name, func(r rune) bool {
		return strings.ContainsRune(`."':。`, r) || isEmojiOrSpace(r)
	})
}

func withoutRemark(item string) string {
	for _, separator := range []string{": ", " - ", "—", "–", "→", "->", "("} {
		item, _, _ = strings.Cut(item, separator)
	}
	return item
}

const (
	openingBrackets = "([（【"
	closingBrackets = ")]）】"
)

// bracketStep returns by how much a character changes the depth of brackets.
func bracketStep(r rune) int {
	switch {
	case strings.ContainsRune(openingBrackets, r):
		return 1
	case strings.ContainsRune(closingBrackets, r):
		return -1
	}
	return 0
}
