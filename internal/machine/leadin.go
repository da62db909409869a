package machine

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
)

// leadIn returns what the lines above a table or list announce of it, and the line that does.
// The nearest line that announces anything decides, up to the heading.
func (m *Machine) leadIn(text []byte, at int) (verdict Verdict, line string) {
	for distance, line := range linesAbove(text, at) {
		line = strings.TrimSpace(line)
		// Another list, table or block ends the lead-in, but a list may stand in an item.
		inBlock := strings.HasPrefix(line, "|") || strings.HasPrefix(line, "```")
		inOtherItem := distance > 0 && strings.HasPrefix(line, "- ")
		if hasArrow(line) || inBlock || inOtherItem {
			break
		}
		verdict := m.announced(line)
		if verdict != silent || strings.HasPrefix(line, "#") {
			return verdict, line
		}
	}
	return silent, ""
}

// The words with which a lead-in says that a figure shows only a part, or what is not there today.
const (
	excerptWords   = "happy simplified excerpt abridged subset omitted omits scenario"
	otherTimeWords = "missing proposed planned future"
)

// leadsInWith reports whether the heading or the caption just above a figure has one of the words.
func leadsInWith(text []byte, at int, list string) bool {
	for distance, line := range linesAbove(text, at) {
		isCaption := distance == 0 && !hasArrow(line)
		if (isCaption || strings.HasPrefix(line, "#")) && lexicon.AnyAmong(lexicon.Words(line), list) {
			return true
		}
		if lexicon.StartsWith(line, "#", "|", "```") {
			break
		}
	}
	return false
}

// leadsInOtherTime reports whether a figure is announced as what is not there today.
// A word that is the name of a state, as "Planned" may be, announces nothing.
func (m *Machine) leadsInOtherTime(text []byte, at int) bool {
	others := slices.DeleteFunc(strings.Fields(otherTimeWords), func(word string) bool {
		_, isState := m.State(word)
		return isState
	})
	return leadsInWith(text, at, strings.Join(others, " "))
}

// linesAbove returns the last few lines before that of an offset, nearest first and without empty ones.
func linesAbove(text []byte, at int) []string {
	const (
		maxBytes = 400
		maxLines = 3
	)
	before := string(text[max(0, at-maxBytes):at])
	before = before[:strings.LastIndexByte(before, '\n')+1]
	lines := strings.FieldsFunc(before, func(r rune) bool { return r == '\n' || r == '\r' })
	slices.Reverse(lines)
	return lines[:min(len(lines), maxLines)]
}

// announced returns what a line says of the transitions below it. "These are rejected:"
// forbids them; "All others are rejected" and "Invalid moves return 409." do not.
func (m *Machine) announced(line string) Verdict {
	all := lexicon.Words(line)
	if lexicon.AnyAmong(all, "other others else rest remaining unlisted listed shown except but") {
		return Allowed
	}
	if strings.HasSuffix(strings.TrimRight(line, "*_"), ".") && !lexicon.AnyAmong(all, "these following below") {
		return silent
	}
	verdict := silent
	for i, word := range all {
		previous := all[max(0, i-1)]
		next := all[min(i+1, len(all)-1)]
		// "Rejected" may be a state, except in "are rejected" and "rejected transitions".
		_, isState := m.State(word)
		if isState && previous != "are" && !lexicon.Among(next, "transitions moves changes") {
			continue
		}
		if lexicon.Among(word, yesWords) && !lexicon.Among(previous, "not never") {
			return Allowed
		}
		mustFail := word == "fail" && lexicon.Among(previous, "must should will")
		if mustFail || amongAny(word, yesWords, noWords, "cannot") {
			verdict = Forbidden
		}
	}
	return verdict
}
