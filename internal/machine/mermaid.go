package machine

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// A diagram is a Mermaid state diagram, before its names are looked up.
type diagram struct {
	header  markdown.Range
	edges   []edge
	titles  map[string]string // by id
	pseudo  map[string]bool   // choices, forks and joins
	groups  map[string]bool   // states that hold others
	parents map[string]string // the group in which an id first stands
}

type edge struct {
	at              markdown.Range
	from, to, label string
}

func lineRanges(text []byte) []markdown.Range {
	var all []markdown.Range
	at := 0
	for line := range bytes.Lines(text) {
		all = append(all, markdown.Range{Start: at, End: at + len(bytes.TrimRight(line, "\r\n"))})
		at += len(line)
	}
	return all
}

// parseDiagram returns a diagram without edges if the lines are some other sort.
func parseDiagram(text []byte, lines []markdown.Range) *diagram {
	d := &diagram{
		titles:  map[string]string{},
		pseudo:  map[string]bool{},
		groups:  map[string]bool{},
		parents: map[string]string{},
	}
	var open []string // the groups around this line, outermost first
	closer := ""      // ends the front matter, note or description that is being skipped
	for _, at := range lines {
		raw := string(text[at.Start:at.End])
		line, _, _ := strings.Cut(raw, "%%")
		line = strings.TrimSuffix(strings.TrimSpace(line), ";")
		at.Start += strings.Index(raw, line)
		at.End = at.Start + len(line)
		keyword := strings.ToLower(line[:strings.IndexAny(line+" ", " \t:{")])
		switch {
		case closer != "":
			if strings.HasSuffix(strings.ToLower(strings.TrimSpace(raw)), closer) {
				closer = ""
			}
		case strings.Contains(raw, "%%{") && !strings.Contains(raw, "}%%"):
			closer = "}%%"
		case line == "":
		case d.header.End == 0 && line == "---":
			closer = line
		case d.header.End == 0 && !lexicon.Among(keyword, "statediagram statediagram-v2"):
			return d
		case d.header.End == 0:
			d.header = at
		case keyword == "note" && !strings.ContainsAny(line, `:"`) && !strings.Contains(line, "-->"):
			closer = "end note"
		case keyword == "accdescr" && strings.Contains(line, "{") && !strings.Contains(line, "}"):
			closer = "}"
		case lexicon.Among(keyword, "note accdescr acctitle"):
		case line == "}":
			open = open[:max(0, len(open)-1)]
		case keyword == "state" && !strings.HasPrefix(strings.TrimSpace(line[len(keyword):]), "-->"):
			open = d.declare(line[len(keyword):], open)
		default:
			d.statement(line, at, open)
		}
	}
	return d
}

// declare reads what follows "state", and returns the groups that are open after it.
func (d *diagram) declare(line string, open []string) []string {
	line, opens := strings.CutSuffix(line, "{")
	title := ""
	// As in `state "In review" as review`.
	quoted := strings.Split(line, `"`)
	if len(quoted) == 3 {
		title = quoted[1]
		line = quoted[0] + strings.TrimPrefix(strings.TrimSpace(quoted[2]), "as")
	}
	id := identifier(line)
	if title != "" {
		d.titles[id] = title
	}
	d.pseudo[id] = strings.Contains(line, "<<") || strings.Contains(line, "[[")
	d.noteParent(id, open)
	if opens {
		d.groups[id] = true
		return append(open, id)
	}
	return open
}

// statement reads "a --> b : label" and "a : title".
func (d *diagram) statement(line string, at markdown.Range, open []string) {
	// Three colons give a style, as in "a:::hot", and start no label.
	colon := strings.Index(strings.ReplaceAll(line, ":::", "___")+":", ":")
	label := line[min(colon+1, len(line)):]
	from, to, isEdge := strings.Cut(line[:colon], "-->")
	from = identifier(from)
	to = identifier(to)
	d.noteParent(from, open)
	if isEdge {
		d.noteParent(to, open)
		d.edges = append(d.edges, edge{at: at, from: from, to: to, label: label})
	} else if d.titles[from] == "" {
		d.titles[from] = label
	}
}

// identifier returns the id that a text starts with, without its style.
func identifier(text string) string {
	text = strings.TrimSpace(text)
	return strings.TrimSpace(text[:strings.IndexAny(strings.Replace(text, "[[", "<<", 1)+":", ":<")])
}

// noteParent puts an id in the innermost open group, unless it has been seen before.
func (d *diagram) noteParent(id string, open []string) {
	if _, ok := d.parents[id]; ok {
		return
	}
	d.parents[id] = ""
	if len(open) > 0 {
		d.parents[id] = open[len(open)-1]
	}
}

func (m *Machine) readDiagram(text []byte, lines []markdown.Range) restatement {
	d := parseDiagram(text, lines)
	r := restatement{noun: "diagram", at: d.header, complete: true}
	beforeChoice := m.choiceSources(d)
	for _, e := range d.edges {
		from, fromInside := m.readNode(d, e.from)
		to, toInside := m.readNode(d, e.to)
		next := claim{at: e.at, noun: "edge", from: from, to: to, agrees: m.readLabel(e.label)}
		// An edge out of a choice starts at the states that lead into it.
		sources, fromChoice := beforeChoice[e.from]
		if fromChoice {
			next.from = ends{states: sources}
			next.agrees = possible
		}
		// A step within a state, or a choice that stays where it was, is no transition.
		if fromInside || toInside || fromChoice {
			isTarget := func(state State) bool { return slices.Contains(to.states, state) }
			next.from.states = slices.DeleteFunc(slices.Clone(next.from.states), isTarget)
		}
		r.claims = append(r.claims, next)
	}
	return r
}

// choiceSources returns the states that lead to each choice, fork and join.
func (m *Machine) choiceSources(d *diagram) map[string][]State {
	sources := map[string][]State{}
	for _, e := range d.edges {
		if !d.pseudo[e.to] {
			continue
		}
		from, _ := m.readNode(d, e.from)
		if len(from.states) == 1 && !slices.Contains(sources[e.to], from.states[0]) {
			sources[e.to] = append(sources[e.to], from.states[0])
		}
	}
	return sources
}

// readNode returns the state that an id is, or is inside of.
func (m *Machine) readNode(d *diagram, id string) (e ends, inside bool) {
	const maxDepth = 16
	if id == "[*]" || d.pseudo[id] {
		return ends{}, false
	}
	around := id
	for depth := 0; around != "" && depth < maxDepth; depth++ {
		for _, name := range []string{around, withoutRemarks(d.titles[around])} {
			if state, ok := m.readName(name); ok {
				return ends{states: []State{state}}, around != id
			}
		}
		around = d.parents[around]
	}
	if d.groups[id] {
		return ends{}, false
	}
	title := strings.TrimSpace(d.titles[id])
	if title != "" {
		return ends{unknown: title}, false
	}
	return ends{unknown: id}, false
}

// readLabel returns what an edge says: that its pair exists, and perhaps that it has a condition.
func (m *Machine) readLabel(label string) Verdict {
	if lexicon.AnyAmong(words(label), "if unless") || m.GuardsIn(label) != nil {
		return Conditional
	}
	return possible
}
