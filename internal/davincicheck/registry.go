package davincicheck

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A registry is what design-registry.md says.
type registry struct {
	gate.Project
	doc          *document          // nil if there is none
	firstMention map[string]mention // of each design that it names, even as historical
}

// ReadRegistry returns what the gate must know of a project, given the text of its
// registry and a test for the files that it has.
func ReadRegistry(text []byte, exists func(path string) bool) gate.Project {
	inProject := func(name string) bool { return !isOutside(name) && exists(name) }
	return readRegistry(newDocument(&rules.File{Text: text}), inProject).Project
}

func readRegistry(doc *document, exists func(string) bool) *registry {
	r := &registry{Project: gate.Project{Exists: exists}, doc: doc, firstMention: map[string]mention{}}
	if doc == nil {
		return r
	}
	historical := doc.sectionsCover(func(h markdown.Heading) bool {
		title := markdown.Key(h.Plain)
		return strings.Contains(title, "historical") || strings.Contains(title, "secondary")
	})
	registered := map[string]bool{}
	for _, design := range doc.mentions(davincipath.PenExtension) {
		// The mention means the first candidate that exists, or else the likeliest.
		candidates := design.candidates()
		name := candidates[max(0, slices.IndexFunc(candidates, exists))]
		if _, ok := r.firstMention[name]; !ok {
			r.firstMention[name] = design
		}
		if !registered[name] && !historical.Holds(design.Start) {
			registered[name] = true
			r.Registered = append(r.Registered, name)
		}
	}
	return r
}

// candidates returns the files that a mention in the registry may mean.
func (m mention) candidates() []string {
	if strings.HasPrefix(m.path, "/"+davincipath.Folder) { // GitHub reads such a link from the root.
		return davincipath.Candidates(m.path[1:])
	}
	if m.isLink && strings.HasPrefix(m.path, "../") {
		return []string{path.Join(davincipath.Folder, m.path)}
	}
	return davincipath.Candidates(m.path)
}

// missingPens reports each registered design that the project lacks.
func (p *project) missingPens() []rules.Finding {
	if !p.designHasBegun() {
		return nil
	}
	registry := p.registry()
	pensByLowerCase := sync.OnceValue(p.pensByLowerCase)
	var findings []rules.Finding
	for _, name := range registry.Registered {
		if p.has(name) {
			continue
		}
		entry := registry.firstMention[name]
		message := p.whyMissing(name, entry.candidates(), pensByLowerCase())
		findings = append(findings, registry.doc.finding(entry.Range, message))
	}
	return findings
}

// pensByLowerCase returns every .pen file of the project, under its path in lower case.
func (p *project) pensByLowerCase() map[string]string {
	pens := map[string]string{}
	for _, fromRoot := range p.tree.Under(path.Clean(p.prefix)) {
		name := p.relative(fromRoot)
		if isPen(name) {
			pens[strings.ToLower(name)] = name
		}
	}
	return pens
}

// designHasBegun reports whether some change has a pencil-design.md. Until then
// the registry may name a design that is only planned.
func (p *project) designHasBegun() bool {
	return slices.ContainsFunc(p.changes, func(c *change) bool {
		return p.has(c.folder + davincipath.DesignNotes)
	})
}

func (p *project) whyMissing(name string, candidates []string, byLowerCase map[string]string) string {
	subject := "the registered design " + quote.Text(name)
	// Letter case comes first: where the file system ignores it, the file also seems left out.
	for _, candidate := range candidates {
		if other, ok := byLowerCase[strings.ToLower(candidate)]; ok {
			return fmt.Sprintf("%s differs in letter case from the file %s; spell the two alike",
				subject, quote.Text(other))
		}
	}
	switch {
	case slices.ContainsFunc(candidates, p.leftOut):
		return subject + " is on disk, but ignored by git or unstaged; add it, so that others have it too"
	case isOutside(name):
		return subject + " is outside the project; save it in " + davincipath.Designs +
			" and name it by its relative path"
	}
	return subject + " does not exist; save it from Pencil, or move this entry to a historical section"
}

// unregisteredPens reports each design that is neither named nor imported by a named one.
func (p *project) unregisteredPens() []rules.Finding {
	registry := p.registry()
	if registry.doc == nil && p.has(davincipath.Registry) {
		return nil // It cannot be read, which is a finding of its own.
	}
	used := map[string]bool{}
	for name := range registry.firstMention {
		p.markWithImports(name, used)
	}
	const message = "design-registry.md does not name this design; " +
		"add it there, under a historical heading if it is no longer used"
	var findings []rules.Finding
	for _, name := range p.designs() {
		if !used[name] {
			findings = append(findings, rules.OnPlace(p.prefix+name, message))
		}
	}
	return findings
}

// markWithImports marks a design as used, and all that it imports at any depth.
func (p *project) markWithImports(name string, used map[string]bool) {
	if used[name] {
		return
	}
	used[name] = true
	design := p.pen(name).Design
	if design == nil {
		return
	}
	for _, imported := range design.Imports {
		if !isRemote(imported) {
			p.markWithImports(path.Join(path.Dir(name), davincipath.Clean(imported)), used)
		}
	}
}
