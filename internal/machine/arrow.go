package machine

import (
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// An arrow is what stands between two states, in a diagram of any language or in a line of text.
type arrow struct {
	label    string // as in "--pay-->" and "-->|pay|"
	forward  bool
	backward bool
}

// The characters of which every arrow has one. Those that point both ways are in both.
const (
	forwardHeads  = ">►▶▸→⟶⇒➔➜➡↔⇄⟷"
	backwardHeads = "<◄◀←↔⇄⟷"
)

// arrowReach is how many bytes of a text are searched for an arrow, or for the states after one.
const arrowReach = 400

// arrowPattern matches an arrow from its label's end: "->", "-.->", "==>", "──►", "<--" or "→".
var arrowPattern = lexicon.LazyRegexp(`[<◄◀]?(?:-?\.+)?[-=─━═—]+[>►▶▸→]+|[<◄◀][-─━]+|[→⟶⇒➔➜➡←↔⇄⟷]\x{FE0F}?`)

// tailPattern matches what an arrow has before that: "-- pay ", "─pay", " -pay", or PlantUML's "-[#red]down".
var tailPattern = lexicon.LazyRegexp(`(?:-(?:\[_*\])?(?:up|down|left|right|[udlr])|-\[_*\]|` +
	`(?:--+|==+|-\.|[─━]+)([^─━]*)|\s[-—](\S.*))$`)

// cutArrow cuts a text around its first arrow outside quotes and brackets.
func cutArrow(text string) (before string, between arrow, after string, found bool) {
	near := text[:min(len(text), arrowReach)]
	if !strings.ContainsAny(near, forwardHeads+backwardHeads) {
		return text, arrow{}, "", false
	}
	masked := mask(near, `"([{`)
	at := arrowPattern().FindStringIndex(masked)
	if at == nil {
		return text, arrow{}, "", false
	}
	before = text[:at[0]]
	after = text[at[1]:]
	drawn := text[at[0]:at[1]]
	between.backward = strings.ContainsAny(drawn, backwardHeads)
	between.forward = strings.ContainsAny(drawn, forwardHeads)

	tail := tailPattern().FindStringSubmatchIndex(masked[:at[0]])
	if tail != nil && strings.ContainsAny(drawn, "-=─━—") {
		before = text[:tail[0]]
		labelStart := max(tail[2], tail[4])
		if labelStart >= 0 {
			between.label = text[labelStart:at[0]]
		}
	}
	return before, between, after, true
}

// mayHoldArrow is a quick test that a text passes if it has an arrow.
func mayHoldArrow(text []byte) bool {
	return lexicon.ContainsAny(text,
		"->", "=>", "─>", "━>", "—>", "<-", "►", "▶", "▸", "→", "⟶", "⇒", "➔", "➜", "➡", "↔", "⇄", "⟷")
}

// hasArrow reports whether there is an arrow near the start of a text.
func hasArrow(text string) bool {
	_, _, _, found := cutArrow(text)
	return found
}

// mask returns a text of the same length, with underscores for what the given openers enclose.
// Marks that are found in it are then known to be no part of a label.
func mask(text, openers string) string {
	const (
		allOpeners = `"|([{`
		allClosers = `"|)]}`
	)
	masked := []byte(text)
	var awaited []byte // closers, the innermost last
	for i, c := range masked {
		var closer byte
		if len(awaited) > 0 {
			closer = awaited[len(awaited)-1]
			masked[i] = '_'
		}
		switch {
		case closer == '"' && text[i-1] == '\\':
		case closer != 0 && c == closer:
			awaited = awaited[:len(awaited)-1]
			if len(awaited) == 0 {
				masked[i] = c
			}
		case closer == '"', closer != 0 && c == '|':
		case strings.IndexByte(openers, c) >= 0:
			awaited = append(awaited, allClosers[strings.IndexByte(allOpeners, c)])
		}
	}
	return string(masked)
}
