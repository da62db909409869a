package gate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/markdown"
)

// LastSection returns the last section of a title. Agents reword the heading of
// a second run ("Final MCP Runtime Gate", "Runtime gate re-run"), so one that has
// the title's last two words counts too, if it gives a status under one of the labels.
func LastSection(doc *markdown.Document, title string, statusLabels ...string) (markdown.Section, bool) {
	all := words(title)
	core := strings.Join(all[max(0, len(all)-2):], "")
	sections := doc.SectionsFunc(func(h markdown.Heading) bool { return strings.Contains(markdown.Key(h.Plain), core) })
	for _, section := range slices.Backward(sections) {
		if section.Heading.Is(title) {
			return section, true
		}
		if slices.ContainsFunc(words(section.Heading.Plain), disowns) {
			continue
		}
		for _, field := range section.Outline().Fields(statusLabels...) {
			if _, err := ReadStatus(field); err == nil {
				return section, true
			}
		}
	}
	return markdown.Section{}, false
}

// disowns reports whether a word of a heading says that the section is not the latest run.
func disowns(word string) bool {
	return slices.Contains([]string{
		"example", "sample", "template", "format", "expected", "planned", "previous", "earlier", "old", "history", "notes", "no", "not",
	}, word)
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// heedWorse lets a status that is typed outside the record's form lower it, though
// never raise it: "Screen presence (recheck): BLOCK", or "Overall: BLOCK".
func (e *Entry) heedWorse(section markdown.Section) {
	lower := func(layer Layer, field markdown.Field) {
		status, _ := ReadStatus(field)
		// Outside the form, "block sizes are fine" is prose.
		if !strings.Contains(field.Value(), status.String()) && len(words(field.First())) > 1 {
			return
		}
		if status > max(Skip, e.Statuses[layer]) && (layer != Final || status > e.Statuses.Worst()) {
			e.Statuses[layer], e.fields[layer.String()] = status, field
		}
	}
	var keys [Final + 1]string
	for layer := range keys {
		keys[layer] = markdown.Key(Layer(layer).String())
	}
	layerOf := func(label string) int {
		key := markdown.Key(label)
		return slices.IndexFunc(keys[:], func(k string) bool { return strings.HasPrefix(key, k) })
	}
	for _, field := range section.Search(func(label string) bool { return layerOf(label) >= 0 || strings.EqualFold(label, labelNotes) }) {
		if i := layerOf(field.Label); i >= 0 && !field.Nested && field.Range != e.fields[labelNotes].Range && field.Start >= e.Line(Layer(i)).Start {
			lower(Layer(i), field)
		}
	}
	for _, field := range section.Outline().Search(isOverall) {
		if field.Start >= max(e.Heading.End, e.Line(Final).Start) {
			lower(Final, field)
		}
	}
}

// isOverall reports whether a label is another name for the final status.
func isOverall(label string) bool {
	all := words(label)
	return len(all) > 0 && !slices.ContainsFunc(all, func(word string) bool {
		return !slices.Contains([]string{"final", "overall", "mcp", "runtime", "gate", "status", "result", "verdict", "outcome"}, word)
	})
}
