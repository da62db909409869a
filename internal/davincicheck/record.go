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

// A record is the gate record by which a change is judged.
type record struct {
	*gaterecord.Entry
	doc *document
}

// lastRecord returns the last record of pencil-design.md or, if that has none,
// the latest of the change's other documents. It returns nil if there is none.
func (c *change) lastRecord() *record {
	if r := c.lastRecordIn(c.dir + davincipath.DesignNotes); r != nil {
		return r
	}
	var last *record
	for _, name := range c.documents {
		if r := c.lastRecordIn(name); r != nil && (last == nil || r.supersedes(last)) {
			last = r
		}
	}
	return last
}

func (c *change) lastRecordIn(name string) *record {
	if doc := c.read(name); doc != nil {
		if entry := gaterecord.Last(doc.Document); entry != nil {
			return &record{entry, doc}
		}
	}
	return nil
}

// supersedes compares records of two files. Where their times do not say which
// is later, the worse one counts.
func (r *record) supersedes(other *record) bool {
	mine, err := time.Parse(time.RFC3339, r.Time)
	theirs, otherErr := time.Parse(time.RFC3339, other.Time)
	if err == nil && otherErr == nil && !mine.Equal(theirs) {
		return mine.After(theirs)
	}
	return r.Unreadable || !other.Unreadable && r.Statuses.Worst() >= other.Statuses.Worst()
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
	return []rules.Finding{r.doc.finding(r.Heading, "the last gate record is BLOCK; mend what it found and run the gate again before the design goes further")}
}

func (c *change) missingScreens(r *record) []rules.Finding {
	name := c.registry().Resolve(r.Registered)
	design := c.pen(name)
	if r.Statuses[gate.ScreenPresence] == gate.Block || !design.nodesKnown() {
		return nil
	}
	var findings []rules.Finding
	for _, screen := range r.Screens() {
		if !design.hasNode(screen.ID) {
			message := fmt.Sprintf("no node of %s has the id %s; save the design if the screen is only in the editor, or correct the id", name, quote.Text(screen.ID))
			if c.nodes() != nil && c.nodes().isName[nameKey(screen.ID)] {
				message = fmt.Sprintf("no node of %s has the id %s, which is a name; give the id, with the name in brackets after it", name, quote.Text(screen.ID))
			}
			findings = append(findings, r.doc.finding(screen.Range, message))
		}
	}
	return findings
}
