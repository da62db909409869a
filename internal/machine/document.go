package machine

import (
	"fmt"
	"slices"
	"sync"

	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A restatement is a figure, read as claims about one machine.
type restatement struct {
	Copy   // whose states and edges follow from the claims; see [Machine.addEdges]
	claims []claim
	loose  bool // steps and remarks may stand in it beside the states

	difference *Difference   // from the machine
	mentioned  map[Pair]bool // the pairs of which it says anything
}

// A claim is what a row, cell, edge or item says of some pairs.
type claim struct {
	noun     string         // what a message calls it: "row", "edge" or "item"
	at       markdown.Range // claims that share it give one finding
	from, to ends
	agrees   Verdict  // the verdicts that it is true of
	request  bool     // it says that the transition may be asked for, and not only made by the system
	partial  bool     // it covers only some cases, so it cannot be wrong about a conditional pair
	inChain  bool     // it is one step of "A → B → C"
	wording  []string // the cells, label or remark that may give its condition
}

// affirms reports whether a claim says that its transitions exist.
func (c claim) affirms() bool { return c.agrees != silent && c.agrees&Forbidden == 0 }

// isVague reports whether a claim is about some of its pairs, and does not say which.
func (c claim) isVague() bool { return c.from.vague || c.to.vague }

// staysPut reports whether a claim is about going from a state to itself.
func (c claim) staysPut() bool {
	return len(c.from.states) == 1 && slices.Equal(c.from.states, c.to.states)
}

// isCatchAll reports whether a claim is about whatever the others leave unsaid.
func (c claim) isCatchAll() bool { return c.from.rest || c.to.rest || (c.from.every && c.to.every) }

// checkDocument checks those figures of a document that restate the machine.
func (m *Machine) checkDocument(file *rules.File) []rules.Finding {
	var all []restatement
	for _, f := range figuresOf(file) {
		r := f.restate(m, file.Path)
		if r.namesStateOnEachSide() {
			r.dropStrangers()
			r.dropNoOps(file.Text)
			m.addEdges(&r)
			r.difference = m.Compare(&r.Copy)
			r.mentioned = m.mentionedBy(r)
			all = append(all, r)
		}
	}
	namesEveryState := sync.OnceValue(func() bool { return m.isNamedWholly(file.Text) })
	fromAnywhere := sync.OnceValue(func() map[State]bool { return m.enteredFromAnywhere(file.Text) })
	var findings []rules.Finding
	judged := make([]bool, len(file.Text)) // by offset
	for i, r := range all {
		// Chains in code marks come last. One may also be a row or an item, which says more about it.
		if r.Noun == "chain" && judged[r.At.Start] {
			continue
		}
		neighbours := all[max(0, i-maxNeighbours):min(len(all), i+maxNeighbours)]
		if !m.isRestatedBy(r, namesEveryState) || r.isOutdone(neighbours) {
			continue
		}
		file.Judged = true
		r.markClaims(judged)
		findings = append(findings, m.wrongClaims(file, r)...)
		isInProse := func(pair Pair) bool { return fromAnywhere()[pair.To] }
		missing := slices.DeleteFunc(m.missingFrom(r, neighbours), isInProse)
		if len(missing) > 0 {
			findings = append(findings, m.leftOut(file, &r.Copy, r.difference, missing))
		}
	}
	return findings
}

// maxNeighbours is how many restatements on each side of one may have a bearing on it.
const maxNeighbours = 32

// markClaims sets the offsets at which the claims of a restatement stand.
func (r restatement) markClaims(offsets []bool) {
	for _, c := range r.claims {
		for i := c.at.Start; i < c.at.End && !offsets[i]; i++ {
			offsets[i] = true
		}
	}
}

// mentionedBy returns the pairs of which a restatement says anything, other than in a catch-all.
func (m *Machine) mentionedBy(r restatement) map[Pair]bool {
	mentioned := map[Pair]bool{}
	for _, c := range r.claims {
		if c.agrees != silent && !c.isCatchAll() {
			for pair := range m.pairsOf(c) {
				mentioned[pair] = true
			}
		}
	}
	return mentioned
}

// wrongClaims returns a finding for each wrong row, edge or item.
func (m *Machine) wrongClaims(file *rules.File, r restatement) []rules.Finding {
	var findings []rules.Finding
	var lastReported markdown.Range
	for _, c := range r.claims {
		if c.at == lastReported {
			continue
		}
		message := m.objection(r, c)
		if message != "" {
			findings = append(findings, file.At(c.at.Start, c.at.End, message))
			lastReported = c.at
		}
	}
	return findings
}

// objection returns the first thing that is wrong with a claim, or "".
// A catch-all is about the pairs that are not yet mentioned, and adds them to those.
func (m *Machine) objection(r restatement, c claim) string {
	for _, side := range []ends{c.from, c.to} {
		if side.unknown != "" {
			return m.unknownState(side.unknown)
		}
	}
	if c.agrees == silent {
		return ""
	}
	message := ""
	for pair := range m.pairsOf(c) {
		if c.isCatchAll() && r.mentioned[pair] {
			continue
		}
		r.mentioned[pair] = true
		isSummary := c.inChain && m.Verdict(pair) == Forbidden && m.isShortcut(pair, r.difference.Lacking)
		if message == "" && !isSummary && !m.isTrueOf(c, pair) {
			message = fmt.Sprintf("%s, but this %s %s", m.Describe(pair), c.noun, m.contradiction(c, pair))
		}
	}
	return message
}

func (m *Machine) isTrueOf(c claim, pair Pair) bool {
	verdict := m.Verdict(pair)
	switch {
	case c.isVague():
		return true
	case m.isTurnedRound(c, pair):
		return false
	case c.agrees&verdict != 0:
		return true
	case c.from.every && c.affirms() && !m.System(pair) && m.isFinal(pair.From):
		// Nobody means "Any → Cancelled" to hold for what has ended.
		return true
	case m.source != "" && c.affirms() && (verdict == Allowed || c.staysPut()):
		// A source says nothing of conditions, or of events that leave the state as it is.
		return true
	case m.System(pair):
		// A document may show what the system does, as long as it does not offer it to others.
		return !c.request
	}
	return c.partial && verdict == Conditional
}

func (m *Machine) isFinal(state State) bool {
	return !slices.ContainsFunc(m.pairs, func(pair Pair) bool { return pair.From == state })
}

// isTurnedRound reports whether a claim allows a conditional pair just when the machine does not.
func (m *Machine) isTurnedRound(c claim, pair Pair) bool {
	guard := m.Guard(pair)
	turns := func(text string) bool { return m.turnsGuardRound(text, guard) }
	return guard != "" && c.affirms() && slices.ContainsFunc(c.wording, turns)
}

// contradiction says what a claim that is not true of a pair does instead.
func (m *Machine) contradiction(c claim, pair Pair) string {
	verdict := m.Verdict(pair)
	switch {
	case verdict == Forbidden && m.System(pair):
		return "says that it may be requested"
	case verdict == Forbidden:
		return "allows it"
	case m.isTurnedRound(c, pair):
		return "turns the condition round, and allows it only then"
	case c.agrees&Forbidden != 0:
		return "forbids it"
	case c.agrees == Conditional:
		return "makes it conditional"
	}
	return "always allows it"
}

// isShortcut reports whether a forbidden pair only passes over some of the given states, as a summary does.
func (m *Machine) isShortcut(pair Pair, over []State) bool {
	passedOver := func(from State) []State {
		return slices.DeleteFunc(slices.Clone(over), func(to State) bool { return !m.allows(from, to) })
	}
	for state := range walk([]State{pair.From}, passedOver) {
		if m.allows(state, pair.To) {
			return true
		}
	}
	return false
}
