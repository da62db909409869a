package davincicheck

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/suggest"
)

// maxComparisons bounds the search for nearest names in one project, which would
// otherwise grow as the product of its stale bindings and its nodes.
const maxComparisons = 200_000

// A nodeIndex holds the nodes of all registered designs.
type nodeIndex struct {
	designs   []*penFile
	names     []string            // each once, in the order of the files
	idsByName map[string][]string // by nameKey
	nearest   map[string]string   // for each missing screen so far, the nearest name or ""
}

// indexNodes returns nil if some design's nodes are unknown, since any name may be one of those.
func (p *project) indexNodes() *nodeIndex {
	index := &nodeIndex{idsByName: map[string][]string{}, nearest: map[string]string{}}
	for _, file := range p.registry().Registered {
		design := p.pen(file)
		switch {
		case design.nodesKnown():
			index.add(design)
		case p.has(file) || p.designHasBegun():
			return nil
		}
		// Otherwise the design is only planned, and has no nodes yet.
	}
	return index
}

func (n *nodeIndex) add(design *penFile) {
	n.designs = append(n.designs, design)
	for _, node := range design.Nodes {
		if node.Name == "" {
			continue
		}
		key := nameKey(node.Name)
		if n.idsByName[key] == nil {
			n.names = append(n.names, node.Name)
		}
		n.idsByName[key] = append(n.idsByName[key], node.ID)
	}
}

// nameKey spells a name as a code span's [markdown.Part.Coded] does. Spaces of any sort look alike.
func nameKey(name string) string {
	return norm.NFC.String(strings.ReplaceAll(strings.Join(strings.Fields(name), " "), "`", "'"))
}

// idsOf returns the ids of the nodes that an id or a name may mean.
func (n *nodeIndex) idsOf(screen string) []string {
	if slices.ContainsFunc(n.designs, func(design *penFile) bool { return design.Has(screen) }) {
		return []string{screen}
	}
	return n.idsNamed(screen)
}

func (n *nodeIndex) idsNamed(name string) []string { return n.idsByName[nameKey(name)] }

func (n *nodeIndex) hasContent(id string) bool {
	return slices.ContainsFunc(n.designs, func(design *penFile) bool { return design.HasContent(id) })
}

// advice says what to do about a screen that no design has.
func (n *nodeIndex) advice(screen string) string {
	nearest, searched := n.nearest[screen]
	if !searched && len(n.nearest)*len(n.names) < maxComparisons {
		nearest, _ = suggest.Nearest(screen, n.names)
		n.nearest[screen] = nearest
	}
	if nearest == "" {
		return "draw and save that screen, or correct the binding"
	}
	return "the nearest name is " + quote.Text(nearest)
}
