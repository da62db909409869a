package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// leadsInForbidden reports whether the lines above a table or list announce what
// is not allowed. The nearest line that announces anything decides, up to the heading.
func (m *Machine) leadsInForbidden(text []byte, at int) bool {
	const reach, mostLines = 400, 3
	before := string(text[max(0, at-reach):at])
	above := strings.FieldsFunc(before[:strings.LastIndexByte(before, '\n')+1], func(r rune) bool { return r == '\n' || r == '\r' })
	for i, line := range slices.Backward(above[max(0, len(above)-mostLines):]) {
		line = strings.TrimSpace(line)
		nearest := i == min(len(above), mostLines)-1
		// Another list, table or block ends the lead-in, but a list may stand in an item.
		_, _, isItem := cutArrow(line)
		if isItem || strings.HasPrefix(line, "|") || strings.HasPrefix(line, "```") || !nearest && strings.HasPrefix(line, "- ") {
			return false
		}
		if verdict := m.announced(line); verdict != silent || strings.HasPrefix(line, "#") {
			return verdict == Forbidden
		}
	}
	return false
}

// announced returns what a line says of the transitions below it. "These are rejected:"
// forbids them; "All others are rejected" and "Invalid moves return 409." do not.
func (m *Machine) announced(line string) Verdict {
	all := words(line)
	if lexicon.AnyAmong(all, "other others else rest remaining unlisted listed shown except but") {
		return Allowed
	}
	if strings.HasSuffix(strings.TrimRight(line, "*_"), ".") && !lexicon.AnyAmong(all, "these following below") {
		return silent
	}
	verdict := silent
	for i, word := range all {
		previous, next := all[max(0, i-1)], all[min(i+1, len(all)-1)]
		_, isState := m.State(word)
		switch {
		case isState && previous != "are" && !lexicon.Among(next, "transitions moves changes"):
		case lexicon.Among(word, yesWords) && !lexicon.Among(previous, "not never"):
			return Allowed
		case lexicon.Among(word, yesWords), lexicon.Among(word, noWords), word == "cannot", word == "fail" && lexicon.Among(previous, "must should will"):
			verdict = Forbidden
		}
	}
	return verdict
}
