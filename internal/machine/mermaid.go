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

func lines(text []byte) []markdown.Range {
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
	d := &diagram{titles: map[string]string{}, pseudo: map[string]bool{}, groups: map[string]bool{}, parents: map[string]string{}}
	var open []string
	closer := "" // ends the front matter, note or description that is being skipped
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
	if quoted := strings.Split(line, `"`); len(quoted) == 3 {
		title, line = quoted[1], quoted[0]+strings.TrimPrefix(strings.TrimSpace(quoted[2]), "as")
	}
	id := identifier(line)
	if title != "" {
		d.titles[id] = title
	}
	d.pseudo[id] = strings.Contains(line, "<<") || strings.Contains(line, "[[")
	d.place(id, open)
	if opens {
		d.groups[id] = true
		return append(open, id)
	}
	return open
}

// statement reads "a --> b : label" and "a : title".
func (d *diagram) statement(line string, at markdown.Range, open []string) {
	colon := strings.Index(strings.ReplaceAll(line, ":::", "___")+":", ":")
	label := line[min(colon+1, len(line)):]
	from, to, isEdge := strings.Cut(line[:colon], "-->")
	from, to = identifier(from), identifier(to)
	d.place(from, open)
	if isEdge {
		d.place(to, open)
		d.edges = append(d.edges, edge{at, from, to, label})
	} else if d.titles[from] == "" {
		d.titles[from] = label
	}
}

// identifier returns the id that a text starts with, without its style.
func identifier(text string) string {
	text = strings.TrimSpace(text)
	return strings.TrimSpace(text[:strings.IndexAny(strings.Replace(text, "[[", "<<", 1)+":", ":<")])
}

func (d *diagram) place(id string, open []string) {
	if _, placed := d.parents[id]; !placed && len(open) > 0 {
		d.parents[id] = open[len(open)-1]
	} else if !placed {
		d.parents[id] = ""
	}
}

func (m *Machine) readDiagram(text []byte, lines []markdown.Range) restatement {
	d := parseDiagram(text, lines)
	r := restatement{sort: "diagram", at: d.header, whole: true}
	into := map[string]*ends{} // the states that lead to each choice
	for _, e := range d.edges {
		if from, _ := m.node(d, e.from); d.pseudo[e.to] && len(from.states) == 1 {
			if into[e.to] == nil {
				into[e.to] = &ends{}
			}
			if !slices.Contains(into[e.to].states, from.states[0]) {
				into[e.to].states = append(into[e.to].states, from.states[0])
			}
		}
	}
	for _, e := range d.edges {
		from, fromInside := m.node(d, e.from)
		to, toInside := m.node(d, e.to)
		next := claim{at: e.at, sort: "edge", from: from, to: to, agrees: m.readLabel(e.label)}
		if sources := into[e.from]; sources != nil {
			next.from, next.agrees, fromInside = *sources, possible, true
		}
		// A step within a state, or a choice that stays where it was, is no transition.
		if fromInside || toInside {
			next.from.states = slices.DeleteFunc(slices.Clone(next.from.states), func(s State) bool { return slices.Contains(to.states, s) })
		}
		r.claims = append(r.claims, next)
	}
	return r
}

// node returns the state that an id is, or is inside of.
func (m *Machine) node(d *diagram, id string) (e ends, inside bool) {
	const deepest = 16
	if id == "[*]" || d.pseudo[id] {
		return ends{}, false
	}
	for at, depth := id, 0; at != "" && depth < deepest; at, depth = d.parents[at], depth+1 {
		for _, name := range []string{at, withoutRemarks(d.titles[at])} {
			if state, ok := m.readName(name); ok {
				return ends{states: []State{state}}, at != id
			}
		}
	}
	if d.groups[id] {
		return ends{}, false
	}
	if title := strings.TrimSpace(d.titles[id]); title != "" {
		return ends{unknown: title}, false
	}
	return ends{unknown: id}, false
}

func (m *Machine) readLabel(label string) Verdict {
	if lexicon.AnyAmong(words(label), "if unless") || m.GuardsIn(label) != nil {
		return Conditional
	}
	return possible
}
