// Package gaterecord reads the records of the Da Vinci gate from Markdown, as
// people and agents type them, and writes new ones that read back exactly.
package gaterecord

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/gatevalue"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// heading is the title of a record's section.
const heading = "MCP Runtime Gate"

// The labels of a record's fields. Those of its statuses are the names of the layers.
const (
	labelTime           = "Time"
	labelEditor         = "Active editor"
	labelRegistered     = "Registered `.pen` path"
	labelVisible        = "Shell-visible `.pen` path"
	labelAnchors        = "Claimed anchor ids"
	labelReviewed       = "Reviewed screen ids"
	labelDigests        = "Screen digests"
	labelReconciliation = "Reconciliation"
	labelAccepted       = "Accepted"
	labelNotes          = "Notes"
)

// An Entry is a record as it stands in a document.
type Entry struct {
	gate.Record
	Heading  markdown.Range // or the line of its time, if it has no heading of its own
	Time     Period
	Earlier  bool // its heading calls it an earlier run
	Accepted bool // a reason is given for going on with a WARN

	// Unreadable says that a status is missing or unknown, so that the record may
	// be worse than its statuses show.
	Unreadable bool
	Flaws      []Flaw

	extent markdown.Range
	fields map[string]markdown.Field // by label
}

// A Flaw is a field that is missing or cannot be read.
type Flaw struct {
	markdown.Range
	Message string
}

func requiredLabels() []string {
	return append([]string{labelTime, labelEditor, labelRegistered, labelVisible, labelReviewed}, layerLabels()...)
}

func optionalLabels() []string {
	return []string{labelAnchors, labelDigests, gate.Final.String(), labelReconciliation, labelAccepted, labelNotes}
}

// read reads the record that a section is known to hold.
func read(section markdown.Section) *Entry {
	fields := section.Fields(slices.Concat(requiredLabels(), optionalLabels())...)
	// A heading such as "### Accepted" may be the title of some prose, and no field.
	for _, label := range []string{labelAnchors, gate.Final.String(), labelAccepted} {
		if fields[label].Titled {
			delete(fields, label)
		}
	}
	entry := &Entry{
		Record: gate.Record{
			Editor:     pathOf(fields[labelEditor]),
			Registered: optionalPathOf(fields[labelRegistered]),
			Visible:    optionalPathOf(fields[labelVisible]),
			Anchors:    List(fields[labelAnchors]),
			Reviewed:   List(fields[labelReviewed]),
			Digests:    digestsOf(fields[labelDigests]),
		},
		Heading:  section.Heading.Range,
		Time:     readTime(fields[labelTime].First()),
		Accepted: isAcceptance(fields[labelAccepted]),
		extent:   section.Range,
		fields:   fields,
	}
	if gatevalue.IsReason(fields[labelReconciliation].First()) {
		entry.Reconciliation = fields[labelReconciliation].Value()
	}
	if section.Heading.Level == 0 {
		entry.Heading = section.Search(isTimeLabel)[0].Range
	}
	for _, label := range requiredLabels() {
		entry.requireField(label)
	}
	for layer := range gate.Final + 1 {
		entry.readLayer(layer)
	}
	entry.applyStrayStatuses(section)
	return entry
}

// digestsOf reads a list of "id=digest".
func digestsOf(field markdown.Field) map[string]string {
	digests := map[string]string{}
	for _, item := range List(field) {
		equals := strings.LastIndexByte(item, '=')
		if equals > 0 {
			digests[item[:equals]] = item[equals+1:]
		}
	}
	return digests
}

func (e *Entry) requireField(label string) {
	name := strings.ReplaceAll(label, "`", "")
	field, given := e.fields[label]
	// An empty path or list stands for none, and readLayer reports an empty status.
	needsValue := label == labelTime || label == labelEditor
	switch {
	case !given:
		const cure = "add it, or let `driftvet gate --record` write the record"
		e.addFlaw(e.Heading, "the gate record has no %q field; %s", name, cure)
	case needsValue && len(field.Parts) == 0:
		e.addFlaw(field.Range, "%q is empty; fill it in from the run of the gate", name)
	case label == labelTime && e.Time.IsZero():
		const cure = "add a record below it with a time such as 2026-03-01T09:30:00Z"
		e.addFlaw(field.Range, "the time %s cannot be read; %s", quote.Text(field.First()), cure)
	}
}

func (e *Entry) readLayer(layer gate.Layer) {
	field, given := e.fields[layer.String()]
	if !given {
		if layer != gate.Final { // The final status follows from the others.
			e.Unreadable = true
		}
		return
	}
	status, err := ReadStatus(field)
	if err == nil {
		e.Statuses[layer] = status
		return
	}
	e.Unreadable = true
	const cure = "write one of PASS, WARN, BLOCK and SKIP"
	switch {
	case errors.Is(err, markdown.ErrEmpty):
		e.addFlaw(field.Range, "%q is empty; %s", layer, cure)
	case errors.Is(err, markdown.ErrTemplate):
		e.addFlaw(field.Range, "%q is an unfilled template, %s; %s", layer, quote.Text(field.Value()), cure)
	default:
		e.addFlaw(field.Range, "%q is %s, which is no status; %s", layer, quote.Text(field.First()), cure)
	}
}

// isAcceptance reports whether a field gives a reason, which a bare "yes" does not.
func isAcceptance(field markdown.Field) bool {
	isBareYes := lexicon.Among(markdown.Key(field.Value()), "yes true ok okay accepted approved done")
	return !isBareYes && gatevalue.IsReason(field.First())
}

func (e *Entry) addFlaw(at markdown.Range, format string, args ...any) {
	e.Flaws = append(e.Flaws, Flaw{Range: at, Message: fmt.Sprintf(format, args...)})
}

// StatusLine returns where a layer's status stands.
func (e *Entry) StatusLine(layer gate.Layer) markdown.Range { return e.fields[layer.String()].Range }

// A Screen is a claimed or reviewed id, with the line of the first field that names it.
type Screen struct {
	markdown.Range
	ID string
}

// Screens returns each claimed or reviewed id once.
func (e *Entry) Screens() []Screen {
	first := e.fields[labelAnchors]
	second := e.fields[labelReviewed]
	if second.Start < first.Start {
		first, second = second, first
	}
	var screens []Screen
	firstIDs := List(first)
	for _, id := range firstIDs {
		screens = append(screens, Screen{Range: first.Range, ID: id})
	}
	for _, id := range gatevalue.Without(List(second), firstIDs) {
		screens = append(screens, Screen{Range: second.Range, ID: id})
	}
	return screens
}
