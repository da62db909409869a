package davincicheck

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A project is a folder that holds .da-vinci. Unless they say otherwise, the
// paths in this package are relative to it.
type project struct {
	tree    rules.Tree
	prefix  string   // from the root: empty, or ending in a slash
	focus   []string // the run's paths in .da-vinci, from the root
	files   []string // all that is in .da-vinci
	changes []*change
	audit   *Audit

	registry func() *registry
	nodes    func() *nodeIndex
	moves    func() map[string]*move
	demand   func() string // for the supervisor's review
	pens     map[string]func() *penFile
}

// A change is a folder in .da-vinci/changes.
type change struct {
	*project
	id        string
	dir       string   // ends in a slash
	documents []string // its Markdown files
	record    func() *record
}

// findProjects makes the one pass over the run's paths that all rules share.
func findProjects(tree rules.Tree, audit *Audit) []*project {
	var projects []*project
	byPrefix := map[string]*project{}
	for _, name := range tree.Focus() {
		prefix, inside := projectOf(name)
		if !inside && !isGuide(name) {
			continue
		}
		if !inside {
			prefix = strings.TrimSuffix(name, davincipath.Guide)
		}
		p, seen := byPrefix[prefix]
		if !seen {
			if p = newProject(tree, prefix, audit); p != nil {
				projects = append(projects, p)
			}
			byPrefix[prefix] = p
		}
		if p != nil && inside {
			p.focus = append(p.focus, name)
		}
	}
	return projects
}

func projectOf(name string) (prefix string, ok bool) {
	for from := 0; ; {
		i := strings.Index(name[from:], davincipath.Folder)
		if i < 0 {
			return "", false
		}
		if from += i; from == 0 || name[from-1] == '/' {
			return name[:from], true
		}
		from++
	}
}

func isGuide(name string) bool {
	return strings.HasSuffix(name, davincipath.Guide) && path.Base(name) == davincipath.Guide
}

// newProject returns nil if the folder holds no .da-vinci.
func newProject(tree rules.Tree, prefix string, audit *Audit) *project {
	p := &project{tree: tree, prefix: prefix, audit: audit, pens: map[string]func() *penFile{}}
	p.registry = sync.OnceValue(func() *registry { return readRegistry(p.read(davincipath.Registry), p.has) })
	p.nodes, p.moves, p.demand = sync.OnceValue(p.indexNodes), sync.OnceValue(p.planMoves), sync.OnceValue(p.supervisorDemand)
	for _, name := range tree.Under(path.Clean(prefix + davincipath.Folder)) {
		name = name[len(prefix):]
		p.files = append(p.files, name)
		id, ok := changeOf(name)
		if !ok {
			continue
		}
		// The files of a folder stand together in a sorted list.
		if n := len(p.changes); n == 0 || p.changes[n-1].id != id {
			p.addChange(id)
		}
		if c := p.changes[len(p.changes)-1]; markdown.Is(name) {
			c.documents = append(c.documents, name)
		}
	}
	if audit == nil {
		if len(p.files) == 0 {
			return nil
		}
		return p
	}
	if audit.Change != "" && p.change(audit.Change) == nil {
		p.addChange(audit.Change) // its folder is empty
	}
	// An audit needs every design, so they are parsed while it reads the documents.
	for _, name := range p.designs() {
		go p.readPen(name)()
	}
	audit.note(p)
	return p
}

func changeOf(name string) (id string, ok bool) {
	rest, inChanges := strings.CutPrefix(name, davincipath.Changes)
	id, _, inFolder := strings.Cut(rest, "/")
	return id, inChanges && inFolder
}

func (p *project) addChange(id string) {
	c := &change{project: p, id: id, dir: davincipath.ChangeFolder(id)}
	c.record = sync.OnceValue(c.lastRecord)
	p.changes = append(p.changes, c)
}

func (p *project) change(id string) *change {
	if i := slices.IndexFunc(p.changes, func(c *change) bool { return c.id == id }); i >= 0 {
		return p.changes[i]
	}
	return nil
}

// judgedChanges returns the changes that the per-change rules look at.
func (p *project) judgedChanges() []*change {
	if p.audit != nil && p.audit.Change != "" {
		return []*change{p.change(p.audit.Change)}
	}
	return p.changes
}

func isOutside(name string) bool { return davincipath.IsAbs(name) || strings.HasPrefix(name, "../") }

func (p *project) has(name string) bool { return !isOutside(name) && p.tree.Has(p.prefix+name) }

// leftOut reports whether a file that the project lacks is on disk all the same.
func (p *project) leftOut(name string) bool { return !isOutside(name) && p.tree.LeftOut(p.prefix+name) }
