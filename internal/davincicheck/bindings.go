package davincicheck

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
	"github.com/driftvet/driftvet/rules"
)

// maxComparisons bounds the search for nearest names in one project, which would
// otherwise grow as the product of its stale bindings and its nodes.
const maxComparisons = 200_000

// A nodeIndex holds the nodes of all registered designs.
type nodeIndex struct {
	designs []*penFile
	names   []string // each once, in the order of the files
	isName  map[string]bool
	nearest map[string]string
}

// indexNodes returns nil if some design's nodes are unknown, since any name may be one of those.
func (p *project) indexNodes() *nodeIndex {
	index := &nodeIndex{isName: map[string]bool{}, nearest: map[string]string{}}
	for _, name := range p.registry().Registered {
		design := p.pen(name)
		if !design.nodesKnown() {
			if p.has(name) || p.designBegan() {
				return nil
			}
			continue
		}
		index.designs = append(index.designs, design)
		for _, name := range design.Names {
			if key := nameKey(name); !index.isName[key] {
				index.names, index.isName[key] = append(index.names, name), true
			}
		}
	}
	return index
}

// nameKey spells a name as a code span's [markdown.Part.Coded] does.
func nameKey(name string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(name), "`", "'"))
}

func (n *nodeIndex) has(screen string) bool {
	return n.isName[nameKey(screen)] || slices.ContainsFunc(n.designs, func(f *penFile) bool { return f.hasNode(screen) })
}

func (n *nodeIndex) advice(screen string) string {
	nearest, known := n.nearest[screen]
	if !known && len(n.nearest)*len(n.names) < maxComparisons {
		nearest, _ = suggest.Nearest(screen, n.names)
		n.nearest[screen] = nearest
	}
	if nearest == "" {
		return "draw and save that screen, or correct the binding"
	}
	return "the nearest name is " + quote.Text(nearest)
}

func (c *change) unresolvedBindings() []rules.Finding {
	doc := c.read(c.dir + davincipath.Bindings)
	if doc == nil {
		return nil
	}
	var findings []rules.Finding
	for at, item := range doc.Bullets() {
		screen, ok := boundScreen(item)
		if ok && c.nodes() != nil && !c.nodes().has(screen) {
			message := "no registered design has a node whose name or id is " + quote.Text(screen) + "; " + c.nodes().advice(screen)
			findings = append(findings, doc.finding(at, message))
		}
	}
	return findings
}

// boundScreen returns the right side of "`page` -> `Screen`".
func boundScreen(item markdown.Part) (screen string, ok bool) {
	pieces := strings.SplitN(item.Coded, "`", 5)
	if len(pieces) < 5 || markdown.Key(pieces[0]) != "" {
		return "", false
	}
	arrow := strings.TrimSpace(pieces[2])
	return strings.TrimSpace(pieces[3]), strings.HasSuffix(arrow, "->") || strings.HasSuffix(arrow, "→")
}
