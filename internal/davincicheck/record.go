package davincicheck

import (
	"fmt"
	"time"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A record is a gate record with the document in which it stands.
type record struct {
	*gaterecord.Entry
	doc *document
}

// lastRecord returns the last record of pencil-design.md or, if that has none,
// the latest of the change's other documents. It returns nil if there is none.
func (c *change) lastRecord() *record {
	last := c.lastRecordIn(c.folder + davincipath.DesignNotes)
	if last != nil {
		return last
	}
	for _, name := range c.documents {
		candidate := c.lastRecordIn(name)
		if candidate != nil && (last == nil || candidate.supersedes(last)) {
			last = candidate
		}
	}
	return last
}

func (c *change) lastRecordIn(name string) *record {
	doc := c.read(name)
	if doc == nil {
		return nil
	}
	entry := gaterecord.Last(doc.Document)
	if entry == nil {
		return nil
	}
	return &record{Entry: entry, doc: doc}
}

// supersedes compares records of two files. Where their times do not say which
// is later, the worse one counts.
func (r *record) supersedes(other *record) bool {
	mine, err := time.Parse(time.RFC3339, r.Time)
	theirs, otherErr := time.Parse(time.RFC3339, other.Time)
	if err == nil && otherErr == nil && !mine.Equal(theirs) {
		return mine.After(theirs)
	}
	if r.Unreadable || other.Unreadable {
		return r.Unreadable
	}
	return r.Statuses.Worst() >= other.Statuses.Worst()
}

func (*change) gateFormat(r *record) []rules.Finding {
	var findings []rules.Finding
	for _, flaw := range r.Flaws {
		findings = append(findings, r.doc.finding(flaw.Range, flaw.Message))
	}
	return findings
}

func (c *change) gateContradictions(r *record) []rules.Finding {
	var findings []rules.Finding
	for layer, message := range r.Contradictions(c.registry().Project) {
		if message != "" {
			findings = append(findings, r.doc.finding(r.StatusLine(gate.Layer(layer)), message))
		}
	}
	return findings
}

func (*change) gateBlocked(r *record) []rules.Finding {
	if r.Statuses.Worst() != gate.Block {
		return nil
	}
	const message = "the last gate record is BLOCK; " +
		"mend what it found and run the gate again before the design goes further"
	return []rules.Finding{r.doc.finding(r.Heading, message)}
}

// missingScreens reports each id of the record that its saved design lacks. A record
// whose screen presence is BLOCK admits as much, and is left alone.
func (c *change) missingScreens(r *record) []rules.Finding {
	name := c.registry().Resolve(r.Registered)
	design := c.pen(name)
	if r.Statuses[gate.ScreenPresence] == gate.Block || !design.nodesKnown() {
		return nil
	}
	var findings []rules.Finding
	for _, screen := range r.Screens() {
		if design.hasNode(screen.ID) {
			continue
		}
		message := fmt.Sprintf("no node of %s has the id %s", name, quote.Text(screen.ID))
		if c.nodes() != nil && c.nodes().hasName(screen.ID) {
			message += ", which is a name; give the id, with the name in brackets after it"
		} else {
			message += "; save the design if the screen is only in the editor, or correct the id"
		}
		findings = append(findings, r.doc.finding(screen.Range, message))
	}
	return findings
}
