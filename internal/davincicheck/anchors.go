package davincicheck

import (
	"maps"
	"slices"

	"github.com/driftvet/driftvet/internal/gaterecord"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// unrealAnchors reports each anchor that is not drawn in a saved design, and each
// that is claimed outside the records and has passed no review.
func (c *change) unrealAnchors() []rules.Finding {
	var findings []rules.Finding
	seen := map[string]bool{}
	for _, r := range c.history().judged {
		design := c.pen(c.registry().Resolve(r.Registered))
		anchors := r.ClaimedAnchors()
		if len(anchors) == 0 {
			anchors = r.Screens() // The design then rests on what was reviewed.
		}
		for _, anchor := range anchors {
			// One that the design lacks is a fault of the record itself.
			isBlank := design.nodesKnown() && design.Has(anchor.ID) && !design.HasContent(anchor.ID)
			if isBlank && !seen[anchor.ID] {
				findings = append(findings, r.doc.finding(anchor.Range, blankAnchor(anchor.ID)))
			}
			seen[anchor.ID] = true
		}
	}
	reviews := c.history().lastReviews()
	for _, name := range c.documents {
		doc := c.read(name)
		if doc == nil {
			continue
		}
		for _, anchor := range gaterecord.AnchorsOutside(doc.Document, doc.records()) {
			if seen[anchor.ID] {
				continue
			}
			seen[anchor.ID] = true
			lack := c.lackOfAnchor(anchor, reviews)
			if lack != "" {
				findings = append(findings, doc.finding(anchor.Range, lack))
			}
		}
	}
	return findings
}

func blankAnchor(id string) string {
	return "its anchor " + quote.Text(id) + " is empty in the saved design; draw it, save it and run the gate again"
}

// lackOfAnchor says what is wrong with an anchor that is claimed outside the records, or returns "".
func (c *change) lackOfAnchor(anchor gaterecord.Anchor, reviews map[string]*record) string {
	nodes := c.nodes()
	if nodes == nil {
		return ""
	}
	ids := nodes.idsOf(anchor.ID)
	switch {
	case len(ids) == 0 && !anchor.IsID:
		return "" // It may be a description, such as "the home page".
	case len(ids) == 0:
		return "no registered design has its anchor " + quote.Text(anchor.ID) + "; save it, or correct the id"
	case !slices.ContainsFunc(ids, nodes.hasContent):
		return blankAnchor(anchor.ID)
	}
	passedReview := func(id string) bool { return reviews[id] != nil && reviews[id].Statuses.Worst() != gate.Block }
	isWaived := slices.ContainsFunc(c.history().judged, func(r *record) bool {
		return r.Accepted && r.Statuses[gate.ReviewExecution] == gate.Skip
	})
	if isWaived || slices.ContainsFunc(ids, passedReview) {
		return ""
	}
	return "its anchor " + quote.Text(anchor.ID) + " has passed no review; review it and run the gate again"
}

// redrawnScreens reports each screen that has changed since its latest review.
func (c *change) redrawnScreens() []rules.Finding {
	var findings []rules.Finding
	reviews := c.history().lastReviews()
	for _, id := range slices.Sorted(maps.Keys(reviews)) {
		review := reviews[id]
		design := c.pen(c.registry().Resolve(review.Registered))
		if review.Digests[id] == "" || !design.nodesKnown() || !design.Has(id) {
			continue
		}
		digest := design.Digest(id)
		if digest != review.Digests[id] && !c.passedInAnotherChange(id, digest) {
			lack := "the screen " + quote.Text(id) + " has been redrawn since this review; " +
				"review it and run the gate again"
			findings = append(findings, review.doc.finding(review.Heading, lack))
		}
	}
	return findings
}

// passedInAnotherChange reports whether a screen was reviewed, as it is now, for other
// work. A finished change then stays finished when a later one redraws its screens.
func (c *change) passedInAnotherChange(id, digest string) bool {
	passed := func(r *record) bool { return r.Digests[id] == digest && r.lack() == "" }
	return slices.ContainsFunc(c.changes, func(other *change) bool {
		return other != c && slices.ContainsFunc(other.history().all, passed)
	})
}
