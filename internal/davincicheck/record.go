package davincicheck

import (
	"fmt"

	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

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

func (c *change) gateBlocked() []rules.Finding {
	judged := c.history().judged
	if len(judged) == 0 || judged[0].Statuses.Worst() != gate.Block {
		return nil
	}
	message := "the " + judged[0].rank() + " is BLOCK; " +
		"mend what it found and run the gate again before the design goes further"
	return []rules.Finding{judged[0].doc.finding(judged[0].Heading, message)}
}

// rank says why a record is judged.
func (r *record) rank() string {
	if r.inNotes && r.Entry == gaterecord.Last(r.doc.records()) {
		return "last gate record"
	}
	return "latest gate record by time"
}

// lack says why a record's statuses do not allow completion, or returns "".
func (r *record) lack() string {
	worst := r.Statuses.Worst()
	switch {
	case worst == gate.Block:
		return "its " + r.rank() + " is BLOCK; mend what that found and run the gate again"
	case r.Unreadable:
		return "a status of its " + r.rank() + " is missing or cannot be read; run the gate again"
	case worst == gate.Warn && !r.Accepted:
		return "its " + r.rank() + " has a WARN or SKIP; " +
			`run the gate until it passes, or add "Accepted:" with the reason`
	}
	return ""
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
		if design.Has(screen.ID) {
			continue
		}
		message := fmt.Sprintf("no node of %s has the id %s", name, quote.Text(screen.ID))
		if c.nodes() != nil && c.nodes().idsNamed(screen.ID) != nil {
			message += ", which is a name; give the id, with the name in brackets after it"
		} else {
			message += "; save the design if the screen is only in the editor, or correct the id"
		}
		findings = append(findings, r.doc.finding(screen.Range, message))
	}
	return findings
}
