package gaterecord

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// LastSection returns the last section that is a run of a title; see [isRunOf].
func LastSection(doc *markdown.Document, title string, statusLabels ...string) (markdown.Section, bool) {
	for _, section := range slices.Backward(doc.SectionsFunc(func(markdown.Heading) bool { return true })) {
		if isRunOf(section, title, statusLabels) {
			return section, true
		}
	}
	return markdown.Section{}, false
}

// isRunOf reports whether a section has a title. Agents reword the heading of a
// second run ("Final MCP Runtime Gate", "Runtime gate re-run"), so one that has
// the title's last two words counts too, if it gives a status under one of the labels.
func isRunOf(section markdown.Section, title string, statusLabels []string) bool {
	titleWords := words(title)
	lastTwoWords := strings.Join(titleWords[max(0, len(titleWords)-2):], "")
	switch {
	case !strings.Contains(markdown.Key(section.Heading.Plain), lastTwoWords), onlyNamesExample(section.Heading):
		return false
	case section.Heading.Is(title):
		return true
	case deniesLatestRun(section.Heading):
		return false
	}
	for _, field := range section.Outline().Fields(statusLabels...) {
		if _, err := ReadStatus(field); err == nil {
			return true
		}
	}
	return false
}

// deniesLatestRun reports whether a heading says that its section is not the latest run.
func deniesLatestRun(h markdown.Heading) bool {
	const denials = earlierWords + " example sample template format expected planned notes no not"
	return lexicon.AnyAmong(words(h.Plain), denials)
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// applyStrayStatuses lets a status that is typed outside the record's form lower it,
// though never raise it: "Screen presence (recheck): BLOCK", or "Overall: BLOCK".
func (e *Entry) applyStrayStatuses(section markdown.Section) {
	var layerKeys []string
	for layer := range gate.Final + 1 {
		layerKeys = append(layerKeys, markdown.Key(layer.String()))
	}
	layerOf := func(label string) (layer gate.Layer, ok bool) {
		key := markdown.Key(label)
		i := slices.IndexFunc(layerKeys, func(layerKey string) bool { return strings.HasPrefix(key, layerKey) })
		return gate.Layer(i), i >= 0
	}
	// Asking for the notes too makes the bullets below them count as nested.
	isLayerOrNotes := func(label string) bool {
		_, isLayer := layerOf(label)
		return isLayer || strings.EqualFold(label, labelNotes)
	}
	examples := section.Examples()
	for _, field := range section.Search(isLayerOrNotes) {
		layer, isLayer := layerOf(field.Label)
		isRemark := field.Nested || field.Range == e.fields[labelNotes].Range || examples.Holds(field.Start)
		// A status above the layer's own line has been superseded by that line, unless
		// the gate wrote it, as digests show. Only another run supersedes that.
		if isLayer && !isRemark && (len(e.Digests) > 0 || field.Start >= e.StatusLine(layer).Start) {
			e.lowerTo(layer, field)
		}
	}
	for _, field := range section.Outline().Search(isOverall) {
		if field.Start >= max(e.Heading.End, e.StatusLine(gate.Final).Start) {
			e.lowerTo(gate.Final, field)
		}
	}
}

// lowerTo gives a layer the status of a stray field, if that is a WARN or BLOCK
// and is worse than what the record says already.
func (e *Entry) lowerTo(layer gate.Layer, field markdown.Field) {
	status := plainStatus(field)
	current := e.Statuses[layer]
	if layer == gate.Final {
		current = e.Statuses.Worst()
	}
	if status >= gate.Warn && status > current {
		e.Statuses[layer] = status
		e.fields[layer.String()] = field
	}
}

// isOverall reports whether a label is another name for the final status.
func isOverall(label string) bool {
	all := words(label)
	return len(all) > 0 && lexicon.AllAmong(all, "final overall mcp runtime gate status result verdict outcome")
}
