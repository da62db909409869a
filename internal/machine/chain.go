package machine

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// chainLines returns the lines of a text block as if they were the items of a list.
// An arrow that stands below another, with nothing before it, starts where that one does.
func chainLines(b block) []markdown.Text {
	var items []markdown.Text
	var sources map[int]string // of the last line that starts with no arrow
	for at, line := range b.lines() {
		offset := at.Start - b.start
		indent := offset - strings.LastIndexByte(b.text[:offset], '\n') - 1
		before, _, _, found := cutArrow(line)
		if found && before == "" {
			line = sources[indent] + " " + line
		} else {
			sources = sourcesByColumn(line, indent)
		}
		items = append(items, markdown.Text{Range: at, Plain: withoutFrames(line)})
	}
	return items
}

// sourcesByColumn returns what stands before each arrow of a line, by the column at which the arrow starts.
func sourcesByColumn(line string, column int) map[int]string {
	sources := map[int]string{}
	for {
		before, _, rest, found := cutArrow(line)
		if !found {
			return sources
		}
		sources[column+utf8.RuneCountInString(before)] = before
		column += utf8.RuneCountInString(line[:len(line)-len(rest)])
		line = rest
	}
}

// framePattern matches names in a box or in brackets, as in "│ Open │──►" and "-> [Open, Closed]".
var framePattern = lexicon.LazyRegexp(`(^|[>►▶→])\s*[\[│]([\pL\pN_ ,"'-]+)[\]│](\s*(?:$|[-─=(#]|\s→))`)

func withoutFrames(line string) string {
	line = strings.TrimPrefix(line, "- ")
	if !strings.ContainsAny(line, "[│") {
		return line
	}
	// A match may take the arrow that the next one starts with.
	line = framePattern().ReplaceAllString(line, "$1 $2$3")
	return framePattern().ReplaceAllString(line, "$1 $2$3")
}

// spanPattern matches a code span, or several with arrows between them.
var spanPattern = lexicon.LazyRegexp("`[^`]+`(?: *(?:-+>|→|/) *`[^`]+`)*")

// chainsInProse returns, for each line that has some, the chains that stand in code marks.
// A line that may speak of what is forbidden, past or planned is left out.
func chainsInProse(text []byte, document *markdown.Document) [][]markdown.Text {
	const otherwise = "no t was were used formerly previously old legacy instead would could skip skipping"
	var all [][]markdown.Text
	end := 0
	for line := range bytes.Lines(text) {
		start := end
		end += len(line)
		if !bytes.Contains(line, []byte("`")) || !mayHoldArrow(line) {
			continue
		}
		var chains []markdown.Text
		for _, span := range spanPattern().FindAllIndex(line, -1) {
			at := markdown.Range{Start: start + span[0], End: start + span[1]}
			plain := strings.ReplaceAll(string(text[at.Start:at.End]), "`", "")
			if hasArrow(plain) && document.At(at.Start).Kind == markdown.InCodeSpan {
				chains = append(chains, markdown.Text{Range: at, Plain: plain})
			}
		}
		prose := string(spanPattern().ReplaceAll(line, nil))
		isDenied := isNegative(lexicon.Words(prose)) || lexicon.AnyAmong(lexicon.Words(prose), otherwise) ||
			strings.Contains(prose, "~~") || hasMark(prose, Forbidden)
		if chains != nil && !isDenied {
			all = append(all, chains)
		}
	}
	return all
}

// hasMark reports whether a text has a symbol for that verdict.
func hasMark(text string, verdict Verdict) bool {
	return slices.ContainsFunc(tokens(text), func(token string) bool { return symbolVerdict(token) == verdict })
}
