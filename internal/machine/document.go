package machine

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A restatement is a table, a diagram or a list, read as claims.
type restatement struct {
	noun     string         // what a message calls it: "table", "diagram" or "list"
	at       markdown.Range // where a missing transition is reported
	complete bool           // it must mention every transition
	claims   []claim
}

// A claim is what a row, cell, edge or item says of some pairs.
type claim struct {
	noun     string         // what a message calls it: "row", "edge" or "item"
	at       markdown.Range // claims that share it give one finding
	from, to ends
	agrees   Verdict // the verdicts that it is true of
	request  bool    // it says that the transition may be asked for, and not only made by the system
	partial  bool    // it covers only some cases, so it cannot be wrong about a conditional pair
}

// isCatchAll reports whether a claim is about whatever the others leave unsaid.
func (c claim) isCatchAll() bool { return c.from.rest || c.to.rest || (c.from.every && c.to.every) }

// isDocument reports whether a file is Markdown or a Mermaid diagram.
func isDocument(file string) bool { return markdown.IsPath(file) || isMermaid(file) }

func isMermaid(file string) bool {
	return lexicon.Among(strings.ToLower(path.Ext(file)), ".mmd .mermaid")
}

// checkDocument checks the tables, diagrams and lists of a file that names every state.
func (m *Machine) checkDocument(file *rules.File) []rules.Finding {
	isMissing := func(state *phrase.Set) bool { return !state.Holds(file.Text) }
	if slices.ContainsFunc(m.matchers().states, isMissing) || !mayRestate(file.Text) {
		return nil
	}
	var found []restatement
	if isMermaid(file.Path) {
		found = []restatement{m.readDiagram(file.Text, lineRanges(file.Text))}
	} else {
		found = m.readMarkdown(file.Text, syntax.Document(file))
	}
	var findings []rules.Finding
	for _, r := range found {
		if m.isAboutMachine(r) {
			file.Judged = true
			findings = append(findings, m.compare(file, r)...)
		}
	}
	return findings
}

// mayRestate reports whether a text has the bar of a table or an arrow.
func mayRestate(text []byte) bool {
	for _, mark := range append(arrows(), "|") {
		if bytes.Contains(text, []byte(mark)) {
			return true
		}
	}
	return false
}

func (m *Machine) readMarkdown(text []byte, document *markdown.Document) []restatement {
	var found []restatement
	for _, table := range document.Tables {
		found = append(found, m.readTable(text, table))
	}
	for _, list := range document.Lists {
		found = append(found, m.readList(text, list))
	}
	for _, block := range document.CodeBlocks {
		info := words(block.Info)
		if len(info) == 0 || lexicon.Among(info[0], "mermaid mmd") {
			found = append(found, m.readDiagram(text, block.Lines))
		}
	}
	return found
}

// enoughStates is how many states make a table, diagram or list one about this machine.
func (m *Machine) enoughStates() int { return min(3, len(m.States)) }

// isAboutMachine reports whether a restatement names enough states, with some on each
// side. A table of modes with a column "How to enter" has them on one side only.
func (m *Machine) isAboutMachine(r restatement) bool {
	named := map[State]bool{}
	var hasSource, hasTarget bool
	for _, c := range r.claims {
		for _, state := range slices.Concat(c.from.states, c.to.states) {
			named[state] = true
		}
		hasSource = hasSource || len(c.from.states) > 0 || c.from.every
		hasTarget = hasTarget || len(c.to.states) > 0
		if hasSource && hasTarget && len(named) >= m.enoughStates() {
			return true
		}
	}
	return false
}

// compare returns a finding for each wrong row, edge or item, and one for all that is left out.
func (m *Machine) compare(file *rules.File, r restatement) []rules.Finding {
	// A catch-all may stand before the claims that it leaves aside, so those are gathered first.
	mentioned := map[Pair]bool{}
	for _, c := range r.claims {
		if c.agrees != silent && !c.isCatchAll() {
			for pair := range m.pairsOf(c) {
				mentioned[pair] = true
			}
		}
	}
	var findings []rules.Finding
	var lastReported markdown.Range
	for _, c := range r.claims {
		if c.at == lastReported {
			continue
		}
		message := m.objection(c, mentioned)
		if message != "" {
			findings = append(findings, file.At(c.at.Start, c.at.End, message))
			lastReported = c.at
		}
	}
	var missing []string
	for _, pair := range m.pairs {
		if r.complete && !mentioned[pair] && !m.System(pair) {
			missing = append(missing, m.arrow(pair))
		}
	}
	if len(missing) > 0 {
		message := fmt.Sprintf("this %s leaves out %s, which the %s machine allows; add what is missing",
			r.noun, joinList(missing, "and"), m.Name)
		findings = append(findings, file.At(r.at.Start, r.at.End, message))
	}
	return findings
}

// objection returns the first thing that is wrong with a claim, or "".
// A catch-all is about the pairs that are not yet mentioned, and adds them to those.
func (m *Machine) objection(c claim, mentioned map[Pair]bool) string {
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
		if c.isCatchAll() && mentioned[pair] {
			continue
		}
		mentioned[pair] = true
		if message == "" && !m.isTrueOf(c, pair) {
			message = fmt.Sprintf("%s, but this %s %s", m.Describe(pair), c.noun, m.contradiction(c, pair))
		}
	}
	return message
}

func (m *Machine) isTrueOf(c claim, pair Pair) bool {
	verdict := m.Verdict(pair)
	switch {
	case c.agrees&verdict != 0:
		return true
	case m.System(pair):
		// A document may show what the system does, as long as it does not offer it to others.
		return !c.request
	}
	return c.partial && verdict == Conditional
}

// contradiction says what a claim that is not true of a pair does instead.
func (m *Machine) contradiction(c claim, pair Pair) string {
	verdict := m.Verdict(pair)
	switch {
	case verdict == Forbidden && m.System(pair):
		return "says that it may be requested"
	case verdict == Forbidden:
		return "allows it"
	case c.agrees&Forbidden != 0:
		return "forbids it"
	case c.agrees == Conditional:
		return "makes it conditional"
	}
	return "always allows it"
}
