package gate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
)

// An Entry is a record as it stands in a document.
type Entry struct {
	Record
	Heading  markdown.Range
	Time     string
	Accepted bool // a reason is given for going on with a WARN

	// Unreadable says that a status is missing or unknown, so that the record may
	// be worse than its statuses show.
	Unreadable bool
	Flaws      []Flaw

	fields map[string]markdown.Field
}

// A Flaw is a field that is missing or cannot be read.
type Flaw struct {
	markdown.Range
	Message string
}

// Last reads the last record of a document, or returns nil if it has none.
func Last(doc *markdown.Document) *Entry {
	section, found := LastSection(doc, Heading, SourceConvergence.String(), ScreenPresence.String(), ReviewExecution.String())
	if !found {
		return nil
	}
	required := []string{
		labelTime, labelEditor, labelRegistered, labelVisible, labelReviewed,
		SourceConvergence.String(), ScreenPresence.String(), ReviewExecution.String(),
	}
	optional := []string{labelAnchors, Final.String(), labelReconciliation, labelAccepted, labelNotes}
	fields := section.Fields(slices.Concat(required, optional)...)
	for _, label := range []string{labelAnchors, Final.String(), labelAccepted} {
		if fields[label].Titled {
			delete(fields, label)
		}
	}
	e := &Entry{
		Record: Record{
			Editor:     pathOf(fields[labelEditor]),
			Registered: orNone(pathOf(fields[labelRegistered])),
			Visible:    orNone(pathOf(fields[labelVisible])),
			Anchors:    List(fields[labelAnchors]),
			Reviewed:   List(fields[labelReviewed]),
		},
		Heading: section.Heading.Range, Time: fields[labelTime].First(), Accepted: isAcceptance(fields[labelAccepted]), fields: fields,
	}
	if reason := fields[labelReconciliation]; isReason(reason.First()) {
		e.Reconciliation = reason.Value()
	}
	for _, label := range required {
		name := strings.ReplaceAll(label, "`", "")
		if field, ok := fields[label]; !ok {
			e.flaw(e.Heading, "the gate record has no %q field; add it, or let `driftvet gate --record` write the record", name)
		} else if len(field.Parts) == 0 && (label == labelTime || label == labelEditor) {
			e.flaw(field.Range, "%q is empty; fill it in from the run of the gate", name)
		}
	}
	for layer := range Final + 1 {
		e.readStatus(layer)
	}
	e.heedWorse(section)
	return e
}

func (e *Entry) readStatus(layer Layer) {
	field, given := e.fields[layer.String()]
	if !given {
		e.Unreadable = e.Unreadable || layer != Final
		return
	}
	const cure = "write one of PASS, WARN, BLOCK and SKIP"
	var err error
	switch e.Statuses[layer], err = ReadStatus(field); {
	case err == nil:
		return
	case errors.Is(err, markdown.ErrEmpty):
		e.flaw(field.Range, "%q is empty; %s", layer, cure)
	case errors.Is(err, markdown.ErrTemplate):
		e.flaw(field.Range, "%q is an unfilled template, %s; %s", layer, quote.Text(field.Value()), cure)
	default:
		e.flaw(field.Range, "%q is %s, which is no status; %s", layer, quote.Text(field.First()), cure)
	}
	e.Unreadable = true
}

func (e *Entry) flaw(at markdown.Range, format string, args ...any) {
	e.Flaws = append(e.Flaws, Flaw{at, fmt.Sprintf(format, args...)})
}

// Line returns where a layer's status stands.
func (e *Entry) Line(layer Layer) markdown.Range { return e.fields[layer.String()].Range }

// A Screen is a claimed or reviewed id, with the line of the first field that names it.
type Screen struct {
	markdown.Range
	ID string
}

// Screens returns each claimed or reviewed id once.
func (e *Entry) Screens() []Screen {
	first, second := e.fields[labelAnchors], e.fields[labelReviewed]
	if second.Start < first.Start {
		first, second = second, first
	}
	var screens []Screen
	ids := List(first)
	for _, id := range ids {
		screens = append(screens, Screen{first.Range, id})
	}
	for _, id := range without(List(second), ids) {
		screens = append(screens, Screen{second.Range, id})
	}
	return screens
}
