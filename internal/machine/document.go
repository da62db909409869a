package machine

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// A restatement is a table, a diagram or a list, read as claims.
type restatement struct {
	sort   string // "table", "diagram" or "list"
	at     markdown.Range
	whole  bool // it must mention every transition
	claims []claim
}

// A claim is what a row, cell, edge or item says of some pairs.
type claim struct {
	at       markdown.Range // claims that share it give one finding
	sort     string         // "row", "edge" or "item"
	from, to ends
	agrees   Verdict // the verdicts that it is true of
	request  bool    // it says that the transition may be asked for
	partial  bool    // it covers only some cases, so it cannot be wrong about a conditional pair
}

// CheckFile judges the tables, diagrams and lists of a file that names every state.
func (m *Machine) CheckFile(file *rules.File) []rules.Finding {
	lacks := func(state *phrase.Set) bool { return !state.Holds(file.Text) }
	if slices.ContainsFunc(m.matchers().words, lacks) || !mayRestate(file.Text) {
		return nil
	}
	var found []restatement
	if isMermaid(file.Path) {
		found = []restatement{m.readDiagram(file.Text, lines(file.Text))}
	} else {
		found = m.readMarkdown(file.Text, syntax.Document(file))
	}
	var findings []rules.Finding
	for _, r := range found {
		if m.namesEnough(r) {
			findings = append(findings, m.judge(file, r)...)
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
		if info := words(block.Info); len(info) == 0 || lexicon.Among(info[0], "mermaid mmd") {
			found = append(found, m.readDiagram(text, block.Lines))
		}
	}
	return found
}

// enough is how many states make a table, diagram or list one about this machine.
func (m *Machine) enough() int { return min(3, len(m.States)) }

// namesEnough also wants states on both sides, which a table of modes and "How to enter" lacks.
func (m *Machine) namesEnough(r restatement) bool {
	named := map[State]bool{}
	var from, to bool
	for _, c := range r.claims {
		for _, state := range slices.Concat(c.from.states, c.to.states) {
			named[state] = true
		}
		from, to = from || len(c.from.states) > 0 || c.from.every, to || len(c.to.states) > 0
		if from && to && len(named) >= m.enough() {
			return true
		}
	}
	return false
}

func (m *Machine) judge(file *rules.File, r restatement) []rules.Finding {
	mentioned := map[Pair]bool{}
	for _, c := range r.claims {
		if c.agrees != silent && !c.catchAll() {
			for pair := range m.expand(c) {
				mentioned[pair] = true
			}
		}
	}
	var findings []rules.Finding
	var reported markdown.Range
	for _, c := range r.claims {
		if c.at == reported {
			continue
		}
		if message := m.fault(c, mentioned); message != "" {
			findings, reported = append(findings, file.At(c.at.Start, c.at.End, message)), c.at
		}
	}
	var missing []string
	for _, pair := range m.pairs {
		if r.whole && !mentioned[pair] && !m.System(pair) {
			missing = append(missing, m.arrow(pair))
		}
	}
	if len(missing) > 0 {
		message := fmt.Sprintf("this %s leaves out %s, which the %s machine allows; add what is missing", r.sort, list(missing, "and"), m.Name)
		findings = append(findings, file.At(r.at.Start, r.at.End, message))
	}
	return findings
}

// fault returns the first thing that is wrong with a claim, or "".
// A catch-all claim is about the pairs that no other mentions, and mentions them itself.
func (m *Machine) fault(c claim, mentioned map[Pair]bool) (message string) {
	for _, side := range []ends{c.from, c.to} {
		if side.unknown != "" {
			return m.unknownState(side.unknown)
		}
	}
	if c.agrees == silent {
		return ""
	}
	for pair := range m.expand(c) {
		if c.catchAll() && mentioned[pair] {
			continue
		}
		mentioned[pair] = true
		if message == "" && !m.holds(c, pair) {
			message = fmt.Sprintf("%s, but this %s %s", m.Describe(pair), c.sort, m.contradiction(c, pair))
		}
	}
	return message
}

func (m *Machine) holds(c claim, pair Pair) bool {
	verdict := m.Verdict(pair)
	if m.System(pair) {
		return !c.request || c.agrees&verdict != 0
	}
	return c.agrees&verdict != 0 || c.partial && verdict == Conditional
}

func (m *Machine) contradiction(c claim, pair Pair) string {
	switch verdict := m.Verdict(pair); {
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
