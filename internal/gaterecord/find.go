package gaterecord

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// All reads the records of a document, in its order. A record is known by its
// heading or, under any other, by a time and the statuses of two layers.
func All(doc *markdown.Document) []*Entry {
	var entries []*Entry
	for _, part := range recordParts(doc) {
		isEarlier := lexicon.AnyAmong(words(part.Heading.Plain), earlierWords)
		for _, run := range splitRuns(doc, part) {
			entry := read(run)
			entry.Earlier = isEarlier && !part.Heading.Is(heading)
			entries = append(entries, entry)
		}
	}
	return entries
}

// Last returns the last of a document's records that is not called an earlier run, or nil.
func Last(entries []*Entry) *Entry {
	for _, entry := range slices.Backward(entries) {
		if !entry.Earlier {
			return entry
		}
	}
	return nil
}

// earlierWords in a heading call its record an earlier run.
const earlierWords = "previous earlier old history"

func layerLabels() []string {
	return []string{gate.SourceConvergence.String(), gate.ScreenPresence.String(), gate.ReviewExecution.String()}
}

// recordParts returns the parts of a document that hold records. One that is known
// by its heading takes in its subsections, up to the first that is a record itself.
func recordParts(doc *markdown.Document) []markdown.Section {
	var parts []markdown.Section
	var open markdown.Heading // of the last part, while that takes in subsections
	exampleLevel := 0         // of the heading of the example that is being passed, if any
	for _, own := range cutAtHeadings(doc) {
		level := own.Heading.Level
		if level <= open.Level {
			open = markdown.Heading{}
		}
		if level <= exampleLevel {
			exampleLevel = 0
		}
		// Nothing under the document's title is exempt, or a record that the gate appends would be.
		if exampleLevel == 0 && level > 1 && onlyNamesExample(own.Heading) {
			exampleLevel = level
		}
		isHeaded := exampleLevel == 0 && isRunOf(own, heading, layerLabels())
		isRecord := isHeaded || (exampleLevel == 0 && !own.Heading.IsOfExample() && hasFieldsOfRecord(own))
		switch {
		case isRecord:
			// A heading with no status before the first record under it only groups the runs.
			if open.Level > 0 && len(parts[len(parts)-1].Fields(layerLabels()...)) == 0 {
				parts = parts[:len(parts)-1]
			}
			parts = append(parts, own)
			open = markdown.Heading{}
			if isHeaded {
				open = own.Heading
			}
		case open.Level > 0:
			parts[len(parts)-1] = doc.Within(markdown.Range{Start: open.Start, End: own.End})
		}
	}
	return parts
}

// cutAtHeadings returns what stands before the first heading, and then each section less its subsections.
func cutAtHeadings(doc *markdown.Document) []markdown.Section {
	var sections []markdown.Section
	start := 0
	for _, next := range doc.Headings {
		if next.Start > start {
			sections = append(sections, doc.Within(markdown.Range{Start: start, End: next.Start}))
		}
		start = next.Start
	}
	return append(sections, doc.Within(markdown.Range{Start: start, End: doc.Whole().End}))
}

// onlyNamesExample takes "Examples" and "MCP Runtime Gate (template)", and not a
// heading about a screen, such as "Template picker".
func onlyNamesExample(h markdown.Heading) bool {
	const allowed = "example examples sample samples template templates 示例 例子 模板 例 " +
		"a an the of for and to only copy blank mcp runtime gate record records format appendix output"
	return h.IsOfExample() && lexicon.AllAmong(words(h.Plain), allowed)
}

// isTimeLabel takes other words for the time too. A record that uses one is
// then found, and is told which field it lacks.
func isTimeLabel(label string) bool {
	return lexicon.Among(markdown.Key(label), "time timestamp date datetime 时间")
}

// hasFieldsOfRecord reports whether a section gives, outside quotations, a time and two layers' statuses.
func hasFieldsOfRecord(section markdown.Section) bool {
	statuses := 0
	for _, field := range section.Fields(layerLabels()...) {
		_, err := ReadStatus(field)
		if !field.Quoted && (err == nil || isFilledIn(field)) {
			statuses++
		}
	}
	isOwn := func(field markdown.Field) bool { return !field.Quoted }
	return statuses >= 2 && slices.ContainsFunc(section.Search(isTimeLabel), isOwn)
}

// isFilledIn takes a verdict in other words than the gate's, so that "FAILED" is
// reported as no status and does not hide its record.
func isFilledIn(field markdown.Field) bool {
	firstWord, _, _ := strings.Cut(strings.Join(words(field.First()), " "), " ")
	return lexicon.Among(firstWord, "passed ok warning blocked fail failed")
}

// splitRuns cuts a section before each time that starts a further record under the same heading.
func splitRuns(doc *markdown.Document, section markdown.Section) []markdown.Section {
	examples := section.Examples()
	times := slices.DeleteFunc(section.Search(isTimeLabel), func(field markdown.Field) bool {
		return field.Quoted || examples.Holds(field.Start)
	})
	var runs []markdown.Section
	start := section.Start
	for i := 1; i < len(times); i++ {
		end := section.End
		if i+1 < len(times) {
			end = times[i+1].Start
		}
		if hasFieldsOfRecord(doc.Within(markdown.Range{Start: times[i].Start, End: end})) {
			run := doc.Within(markdown.Range{Start: start, End: times[i].Start})
			if len(run.Fields(layerLabels()...)) > 0 {
				runs = append(runs, run)
				start = times[i].Start
			}
		}
	}
	return append(runs, doc.Within(markdown.Range{Start: start, End: section.End}))
}
