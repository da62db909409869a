package machine

import (
	"iter"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// This file knows how Mermaid, PlantUML and Graphviz write nodes, labels and comments.

// asidePattern matches what holds no edge in any of them: front matter, comments, and notes and
// descriptions of several lines. Strings are matched only so that nothing is found inside them.
var asidePattern = lexicon.LazyRegexp(`(?ims)\A\s*---\s.*?^\s*---|%%\{.*?\}%%|"[^"\n]*"|(?:%%|(?:^|\s)//)[^\n]*|` +
	`(?:^|\s)/\*.*?\*/|^\s*/'.*?'/|^\s*['#][^\n]*|^\s*accDescr\s*\{.*?\}|` +
	`^\s*(?:note [^:">\n]*|legend[^\n]*)$.*?^\s*end *(?:note|legend)|^\s*skinparam[^\n{]*\{.*?\}`)

// parseGraph reads a block as a diagram, and returns nil if it does not start as one that may show states.
func parseGraph(b block) *graph {
	b.text = strings.ReplaceAll(b.text, "\u00a0", "  ") // A no-break space has two bytes, and offsets must stay.
	b.text = asidePattern().ReplaceAllStringFunc(b.text, func(aside string) string {
		if strings.HasPrefix(aside, `"`) {
			return aside
		}
		return blanked(aside)
	})
	g := &graph{nodes: map[string]*node{}}
	for at, line := range b.lines() {
		g.header = at
		switch first := keyword(line); {
		case lexicon.Among(first, "statediagram statediagram-v2"):
			g.announced = true
			return g.readStates(b.after(at.End))
		case first == "@startuml":
			return g.readStates(b.after(at.End))
		case lexicon.Among(first, "digraph strict"):
			return g.readDot(b.after(at.Start + strings.IndexByte(line, '{') + 1))
		case lexicon.Among(first, "flowchart graph flowchart-elk"):
			return g.readFlowchart(b.after(at.Start + strings.IndexByte(line+";", ';')))
		case lexicon.Among(b.language, "plantuml puml"):
			return g.readStates(b)
		}
		break
	}
	return nil
}

// keyword returns the first word of a statement, in lower case.
func keyword(statement string) string {
	return strings.ToLower(statement[:strings.IndexAny(statement+" ", " \t:;{[(")])
}

// readStates reads a state diagram, which Mermaid writes as PlantUML does.
func (g *graph) readStates(b block) *graph {
	const (
		otherDiagrams = "participant actor class interface component usecase object entity database activate"
		settings      = "note accdescr acctitle title direction classdef hide skinparam scale caption"
	)
	isMermaid := g.announced
	for at, line := range b.lines() {
		line = strings.TrimSuffix(line, ";")
		first := keyword(line)
		// A state may have the name of a keyword.
		before, _, _, isEdge := cutArrow(line)
		if isEdge && strings.EqualFold(strings.TrimSpace(before), first) {
			first = ""
		}
		switch {
		case lexicon.Among(first, otherDiagrams) && !isMermaid:
			return nil
		case lexicon.Among(first, settings):
		case line == "}":
			g.closeGroup()
		case first == "state":
			g.announced = true
			g.declareState(line[len(first):])
		default:
			g.announced = g.announced || strings.Contains(line, "[*]")
			g.readTransition(line, at)
		}
	}
	return g
}

// declareState reads what follows "state", as in `state "In review" as review {`.
func (g *graph) declareState(line string) {
	line, opens := strings.CutSuffix(line, "{")
	title := ""
	quoted := strings.Split(line, `"`)
	if len(quoted) == 3 {
		title = quoted[1]
		line = quoted[0] + strings.TrimPrefix(strings.TrimSpace(quoted[2]), "as ")
	}
	declared := g.stateNodes(line)[0]
	if title != "" {
		declared.title = title
	}
	stereotype := lexicon.Words(line[strings.IndexAny(line+"<", "<["):])
	declared.isChoice = lexicon.AnyAmong(stereotype, "choice fork join")
	declared.isMark = lexicon.AnyAmong(stereotype, "start end")
	if opens {
		g.open = append(g.open, declared)
	}
}

// readTransition reads "a --> b : label" and "a : title".
func (g *graph) readTransition(line string, at markdown.Range) {
	// Three colons give a style, as in "a:::hot", and start no label.
	colon := strings.IndexByte(strings.ReplaceAll(mask(line, `"[`), ":::", "___")+":", ':')
	label := line[min(colon+1, len(line)):]
	if hasArrow(line[:colon]) {
		g.readEdges(line[:colon], label, at, g.stateNodes)
		return
	}
	if label != "" {
		described := g.stateNodes(line[:colon])[0]
		if described.title == "" {
			described.title = label
		}
	}
}

// stateNodes reads the one node that a text starts with, without its style.
func (g *graph) stateNodes(text string) []*node {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, `"`) {
		return []*node{g.node(strings.Split(text, `"`)[1])}
	}
	return []*node{g.node(text[:strings.IndexAny(text+" ", " \t:<[")])}
}

func (g *graph) readFlowchart(b block) *graph {
	for at, statement := range b.statements(mask(b.text, `"|([{`), ";\n") {
		switch first := keyword(statement); {
		case first == "subgraph":
			g.open = append(g.open, g.flowchartNodes(statement[len(first):])[0])
		case statement == "end":
			g.closeGroup()
		case !lexicon.Among(first, "style classdef class linkstyle click direction acctitle accdescr"):
			g.readEdges(statement, "", at, g.flowchartNodes)
		}
	}
	return g
}

// flowchartNodes reads `a`, `a["Title"]:::hot`, `a{Choice?}` and `a & b`. There is always one.
func (g *graph) flowchartNodes(text string) []*node {
	var nodes []*node
	for masked := range strings.SplitSeq(mask(text, `"([{`), "&") {
		written, _, _ := strings.Cut(text[:len(masked)], ":::")
		text = text[min(len(text), len(masked)+1):]
		shapeStart := strings.IndexAny(written+"[", "[({>@")
		shape := strings.TrimSpace(written[shapeStart:])
		n := g.node(strings.TrimSpace(written[:shapeStart]))
		switch {
		case strings.HasPrefix(shape, "@"):
			n.title = attribute(shape, "label")
			n.isChoice = lexicon.Among(attribute(shape, "shape"), "diam diamond decision")
		case shape != "":
			n.title = strings.TrimRight(strings.TrimLeft(shape, `[({>/\`), `])}/\`)
			n.isChoice = strings.HasPrefix(shape, "{") && !strings.HasPrefix(shape, "{{")
			n.isMark = markdown.Key(n.title) == ""
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// nodeSetPattern matches Graphviz's "-> {a b}" and "{a b} ->", whose braces and semicolons end no statement.
var nodeSetPattern = lexicon.LazyRegexp(`->\s*(?:\{[^{}]*\})?|\{[^{}>]*\}\s*->`)

func (g *graph) readDot(b block) *graph {
	masked := nodeSetPattern().ReplaceAllStringFunc(mask(b.text, `"[`), func(set string) string {
		return strings.Repeat("_", len(set))
	})
	for at, statement := range b.statements(masked, ";\n{}") {
		listStart := strings.IndexByte(mask(statement, `"`)+"[", '[')
		subject := statement[:listStart]
		attributes := statement[listStart:]
		label := attribute(attributes, "label")
		switch {
		case attribute(attributes, "style") == "invis" && hasArrow(subject):
		case hasArrow(subject):
			g.readEdges(subject, label, at, g.dotNodes)
		case attributes != "" && !lexicon.Among(keyword(statement), "node edge graph"):
			shape := attribute(attributes, "shape")
			for _, n := range g.dotNodes(subject) {
				n.title = label
				n.isChoice = shape == "diamond"
				n.isMark = n.isMark || shape == "point" || attribute(attributes, "style") == "invis"
			}
		}
	}
	return g
}

var dotIDPattern = lexicon.LazyRegexp(`(?:"([^"]*)"|([\pL\pN_.]+))(?::\w+)*`)

// dotNodes reads `a`, `"In review":port` and `{a b}`.
func (g *graph) dotNodes(text string) []*node {
	var nodes []*node
	for _, id := range dotIDPattern().FindAllStringSubmatch(text, -1) {
		nodes = append(nodes, g.node(id[1]+id[2]))
	}
	return nodes
}

var attributePattern = lexicon.LazyRegexp(`(\w+)\s*[=:]\s*(?:"([^"]*)"|(\w+))`)

// attribute returns a value from `[label="Open"]` or `@{ label: "Open" }`, or "".
func attribute(list, name string) string {
	for _, match := range attributePattern().FindAllStringSubmatch(list, -1) {
		if match[1] == name {
			return match[2] + match[3]
		}
	}
	return ""
}

// lines yields each line that is not empty, without the space around it.
func (b block) lines() iter.Seq2[markdown.Range, string] { return b.statements(b.text, "\n") }

// statements is lines for a text that is cut wherever its mask has one of the separators.
func (b block) statements(masked, separators string) iter.Seq2[markdown.Range, string] {
	return func(yield func(markdown.Range, string) bool) {
		for start := 0; start < len(masked); {
			length := strings.IndexAny(masked[start:], separators)
			if length < 0 {
				length = len(masked) - start
			}
			raw := b.text[start : start+length]
			statement := strings.TrimSpace(raw)
			offset := b.start + start + strings.Index(raw, statement)
			if statement != "" && !yield(markdown.Range{Start: offset, End: offset + len(statement)}, statement) {
				return
			}
			start += length + 1
		}
	}
}
