package davincicheck

import (
	"path"
	"strings"
	"sync"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/rules"
)

// A project is a folder that holds .da-vinci. Unless they say otherwise, the
// paths in this package are relative to it.
type project struct {
	tree    rules.Tree
	prefix  string   // the way from the root to the project: empty, or ending in a slash
	focus   []string // the run's paths in .da-vinci, from the root
	files   []string // all that is in .da-vinci, sorted
	changes []*change
	audit   *Audit // nil outside `driftvet audit`

	// Several rules need these, so each is worked out once, on first use.
	registry      func() *registry
	nodes         func() *nodeIndex
	moves         func() map[string]*move
	reviewSetting func() string
	penParsers    map[string]func() *penFile
}

// A change is a folder in .da-vinci/changes.
type change struct {
	*project
	id        string
	folder    string         // ends in a slash
	documents []string       // its Markdown and plain text files
	history   func() history // read on first use
}

// findProjects returns the projects that the run's paths touch.
func findProjects(tree rules.Tree, audit *Audit) []*project {
	var projects []*project
	byPrefix := map[string]*project{} // nil for a guide that has no .da-vinci beside it
	for _, name := range tree.Focus() {
		prefix, inFolder := projectPrefix(name)
		if !inFolder {
			if !isGuide(name) {
				continue
			}
			prefix = strings.TrimSuffix(name, davincipath.Guide)
		}
		p, seen := byPrefix[prefix]
		if !seen {
			p = newProject(tree, prefix, audit)
			byPrefix[prefix] = p
			if p != nil {
				projects = append(projects, p)
			}
		}
		if p != nil && inFolder {
			p.focus = append(p.focus, name)
		}
	}
	return projects
}

// projectPrefix returns what stands before the first .da-vinci folder in a path:
// "web/" for "web/.da-vinci/page-map.md".
func projectPrefix(name string) (prefix string, ok bool) {
	for from := 0; ; {
		i := strings.Index(name[from:], davincipath.Folder)
		if i < 0 {
			return "", false
		}
		start := from + i
		if start == 0 || name[start-1] == '/' {
			return name[:start], true
		}
		from = start + 1
	}
}

// isGuide tests the suffix first because that is quicker, and every path of the run comes here.
func isGuide(name string) bool {
	return strings.HasSuffix(name, davincipath.Guide) && path.Base(name) == davincipath.Guide
}

// newProject returns nil if the folder has no file in .da-vinci, unless it is being audited.
func newProject(tree rules.Tree, prefix string, audit *Audit) *project {
	p := &project{tree: tree, prefix: prefix, audit: audit, penParsers: map[string]func() *penFile{}}
	p.registry = sync.OnceValue(func() *registry { return readRegistry(p.read(davincipath.Registry), p.has) })
	p.nodes = sync.OnceValue(p.indexNodes)
	p.moves = sync.OnceValue(p.planMoves)
	p.reviewSetting = sync.OnceValue(p.readReviewSetting)
	for _, fromRoot := range tree.Under(path.Clean(prefix + davincipath.Folder)) {
		p.addFile(p.relative(fromRoot))
	}
	if audit != nil {
		audit.begin(p)
	} else if len(p.files) == 0 {
		return nil
	}
	return p
}

// addFile must get the files in sorted order, so that those of a change come together.
func (p *project) addFile(name string) {
	p.files = append(p.files, name)
	id, inChange := changeOf(name)
	if !inChange {
		return
	}
	if len(p.changes) == 0 || p.changes[len(p.changes)-1].id != id {
		p.addChange(id)
	}
	if isDocument(name) {
		c := p.changes[len(p.changes)-1]
		c.documents = append(c.documents, name)
	}
}

// changeOf returns the id of the change whose folder holds a file.
func changeOf(name string) (id string, ok bool) {
	rest, inChanges := strings.CutPrefix(name, davincipath.Changes)
	id, _, inFolder := strings.Cut(rest, "/")
	return id, inChanges && inFolder
}

func (p *project) addChange(id string) {
	c := &change{project: p, id: id, folder: davincipath.ChangeFolder(id)}
	c.history = sync.OnceValue(c.readHistory)
	p.changes = append(p.changes, c)
}

func (p *project) changeWithID(id string) *change {
	for _, c := range p.changes {
		if c.id == id {
			return c
		}
	}
	return nil
}

// changesInScope returns the changes that the per-change rules look at.
func (p *project) changesInScope() []*change {
	if p.audit != nil && p.audit.Change != "" {
		return []*change{p.changeWithID(p.audit.Change)}
	}
	return p.changes
}

// relative turns a path from the root, which must lie in the project, into one from the project.
func (p *project) relative(fromRoot string) string { return fromRoot[len(p.prefix):] }

// isOutside reports whether a clean path leads out of the project.
func isOutside(name string) bool { return davincipath.IsAbs(name) || strings.HasPrefix(name, "../") }

func (p *project) has(name string) bool { return !isOutside(name) && p.tree.Has(p.prefix+name) }

// leftOut reports whether a file that the project lacks is on disk all the same.
func (p *project) leftOut(name string) bool { return !isOutside(name) && p.tree.LeftOut(p.prefix+name) }
