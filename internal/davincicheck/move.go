package davincicheck

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// A move takes a misplaced image to its change's exports.
type move struct {
	to      string
	refusal string // why it cannot be made
	edits   []rules.Edit
}

// offerMove gives the finding for a misplaced image its fix, or the reason why it has none.
func (p *project) offerMove(finding *rules.Finding) {
	name := finding.Path[len(p.prefix):]
	if !hasExtension(name, imageExtensions()) {
		return
	}
	switch m := p.moves()[name]; {
	case m == nil:
	case m.refusal != "":
		finding.Message += " (no fix: " + m.refusal + ")"
	default:
		finding.Replacement = m.to
		finding.Fix = &rules.Fix{Moves: []rules.Move{{From: finding.Path, To: p.prefix + m.to}}, Edits: m.edits}
	}
}

// planMoves plans for all images at once, so that no two get the same name.
func (p *project) planMoves() map[string]*move {
	moves := map[string]*move{}
	taken := map[string]bool{} // in lower case, as macOS and Windows compare names
	for _, name := range p.files {
		taken[strings.ToLower(name)] = true
		id, inChange := changeOf(name)
		if !hasExtension(name, imageExtensions()) || inChange && strings.HasPrefix(name, davincipath.ChangeFolder(id)+davincipath.Exports) {
			continue
		}
		if !inChange && len(p.changes) != 1 {
			moves[name] = &move{refusal: "nothing says which change it belongs to"}
			continue
		}
		if p.tree.Read(p.prefix+name) == nil {
			moves[name] = &move{refusal: "it is a link, or cannot be read"}
			continue
		}
		if !inChange {
			id = p.changes[0].id
		}
		moves[name] = &move{to: davincipath.ChangeFolder(id) + davincipath.Exports + path.Base(name)}
	}
	all := p.ownFiles()
	p.spareUsedImages(moves, all)
	for _, name := range p.files {
		if m := moves[name]; m != nil && m.refusal == "" {
			key := strings.ToLower(m.to)
			if taken[key] || taken[path.Dir(key)] || p.leftOut(m.to) {
				m.refusal = "the name " + m.to + " is taken"
			}
			taken[key] = true
		}
	}
	p.mendLinks(moves, all)
	return moves
}

// ownFiles returns the paths, from the root, of the project's designs and
// documents. An audit excludes nothing, but installed packages link to no export.
func (p *project) ownFiles() []string {
	var files []string
	for _, name := range p.tree.Under(path.Clean(p.prefix)) {
		if (isPen(name) || markdown.Is(name)) && !strings.Contains("/"+name, "/node_modules/") {
			files = append(files, name)
		}
	}
	return files
}

// spareUsedImages refuses to move what a design uses, or may use for all that can be told.
func (p *project) spareUsedImages(moves map[string]*move, all []string) {
	var unknown []string
	for _, file := range all {
		name := file[len(p.prefix):]
		if !isPen(name) {
			continue
		}
		design := p.pen(name)
		if !design.nodesKnown() {
			unknown = append(unknown, name)
			continue
		}
		for _, image := range design.Images {
			for _, written := range []string{davincipath.Clean(image), davincipath.Clean(fileOf(image))} {
				_, inFolder, _ := strings.Cut("/"+written, "/"+davincipath.Folder)
				for _, used := range []string{path.Join(path.Dir(name), written), davincipath.Folder + inFolder} {
					if m := moves[used]; m != nil {
						m.refusal = name + " uses it"
					}
				}
			}
		}
	}
	if i := slices.IndexFunc(unknown, p.mayUseImages); i >= 0 {
		for _, m := range moves {
			m.refusal = cmp.Or(m.refusal, unknown[i]+" cannot be read, and may use it")
		}
	}
}

// mayUseImages is for a design whose nodes are unknown: one that is elsewhere, or
// one that is broken and still shows a fill.
func (p *project) mayUseImages(name string) bool {
	return p.pen(name).invalid == nil || bytes.Contains(p.tree.Read(p.prefix+name).Text, []byte(`"url"`))
}
