package davincicheck

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A registry is what design-registry.md says.
type registry struct {
	gate.Project
	doc   *document          // nil if there is none
	named map[string]mention // the first for each file, historical ones too
}

// ReadRegistry returns what the gate must know of a project, given the text of its
// registry and a test for the files that it has.
func ReadRegistry(text []byte, exists func(path string) bool) gate.Project {
	inProject := func(name string) bool { return !isOutside(name) && exists(name) }
	return readRegistry(parse(&rules.File{Text: text}), inProject).Project
}

func readRegistry(doc *document, exists func(string) bool) *registry {
	r := &registry{Project: gate.Project{Exists: exists}, doc: doc, named: map[string]mention{}}
	if doc == nil {
		return r
	}
	historical := doc.sectionsCover(func(h markdown.Heading) bool {
		title := markdown.Key(h.Plain)
		return strings.Contains(title, "historical") || strings.Contains(title, "secondary")
	})
	registered := map[string]bool{}
	for _, m := range doc.mentions(davincipath.PenExtension) {
		candidates := m.candidates()
		name := candidates[max(0, slices.IndexFunc(candidates, exists))]
		if _, seen := r.named[name]; !seen {
			r.named[name] = m
		}
		if !registered[name] && !historical.Holds(m.Start) {
			r.Registered, registered[name] = append(r.Registered, name), true
		}
	}
	return r
}

// candidates returns the files that a mention in the registry may mean.
func (m mention) candidates() []string {
	if strings.HasPrefix(m.path, "/"+davincipath.Folder) { // as links on GitHub are written
		return davincipath.Candidates(m.path[1:])
	}
	if m.linked && strings.HasPrefix(m.path, "../") {
		return []string{path.Join(davincipath.Folder, m.path)}
	}
	return davincipath.Candidates(m.path)
}

func (p *project) missingPens() []rules.Finding {
	if !p.designBegan() {
		return nil
	}
	var findings []rules.Finding
	var byLowerCase map[string]string
	r := p.registry()
	for _, name := range r.Registered {
		if p.has(name) {
			continue
		}
		if byLowerCase == nil {
			byLowerCase = map[string]string{}
			for _, file := range p.tree.Under(path.Clean(p.prefix)) {
				if isPen(file) {
					byLowerCase[strings.ToLower(file[len(p.prefix):])] = file[len(p.prefix):]
				}
			}
		}
		m := r.named[name]
		findings = append(findings, r.doc.finding(m.Range, p.whyMissing(name, m.candidates(), byLowerCase)))
	}
	return findings
}

func (p *project) designBegan() bool {
	return slices.ContainsFunc(p.changes, func(c *change) bool { return p.has(c.dir + davincipath.DesignNotes) })
}

func (p *project) whyMissing(name string, candidates []string, byLowerCase map[string]string) string {
	subject := "the registered design " + quote.Text(name)
	// Letter case comes first: where the file system ignores it, the file also seems left out.
	for _, candidate := range candidates {
		if other, ok := byLowerCase[strings.ToLower(candidate)]; ok {
			return fmt.Sprintf("%s differs in letter case from the file %s; spell the two alike", subject, quote.Text(other))
		}
	}
	switch {
	case slices.ContainsFunc(candidates, p.leftOut):
		return subject + " is on disk, but ignored by git or unstaged; add it, so that others have it too"
	case isOutside(name):
		return subject + " is outside the project; save it in " + davincipath.Designs + " and name it by its relative path"
	}
	return subject + " does not exist; save it from Pencil, or move this entry to a historical section"
}

func (p *project) unregisteredPens() []rules.Finding {
	r := p.registry()
	if r.doc == nil && p.has(davincipath.Registry) {
		return nil // it cannot be read, which is a finding of its own
	}
	used := map[string]bool{}
	var use func(name string)
	use = func(name string) {
		if used[name] {
			return
		}
		used[name] = true
		if design := p.pen(name).Design; design != nil {
			for _, imported := range design.Imports {
				if !isRemote(imported) {
					use(path.Join(path.Dir(name), davincipath.Clean(imported)))
				}
			}
		}
	}
	for name := range r.named {
		use(name)
	}
	var findings []rules.Finding
	for _, name := range p.designs() {
		if !used[name] {
			findings = append(findings, rules.OnPlace(p.prefix+name, "design-registry.md does not name this design; add it there, under a historical heading if it is no longer used"))
		}
	}
	return findings
}
