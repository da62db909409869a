package davincicheck

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/rules"
)

// A move takes a misplaced image to its change's exports.
type move struct {
	to      string
	refusal string       // why it cannot be made; empty if it can
	edits   []rules.Edit // of the links to the image
}

// offerMove gives the finding for a misplaced image its fix, or the reason why it has none.
func (p *project) offerMove(finding *rules.Finding) {
	name := p.relative(finding.Path)
	if !isImage(name) {
		return
	}
	planned := p.moves()[name]
	if planned == nil {
		return
	}
	if planned.refusal != "" {
		finding.Message += " (no fix: " + planned.refusal + ")"
		return
	}
	finding.Replacement = planned.to
	finding.Fix = &rules.Fix{
		Moves: []rules.Move{{From: finding.Path, To: p.prefix + planned.to}},
		Edits: planned.edits,
	}
}

// planMoves returns a move for each misplaced image, by its path. It plans them
// all at once, so that no two images get the same name.
func (p *project) planMoves() map[string]*move {
	moves := map[string]*move{}
	for _, name := range p.files {
		if isImage(name) && !isInExports(name) {
			moves[name] = p.newMove(name)
		}
	}
	files := p.designsAndDocuments()
	p.refuseUsedImages(moves, files)
	p.refuseTakenNames(moves)
	p.mendLinks(moves, files)
	return moves
}

func isInExports(name string) bool {
	id, inChange := changeOf(name)
	return inChange && strings.HasPrefix(name, davincipath.ChangeFolder(id)+davincipath.Exports)
}

func (p *project) newMove(image string) *move {
	id, inChange := changeOf(image)
	if !inChange {
		if len(p.changes) != 1 {
			return &move{refusal: "nothing says which change it belongs to"}
		}
		id = p.changes[0].id
	}
	if p.tree.Read(p.prefix+image) == nil {
		return &move{refusal: "it is a link, or cannot be read"}
	}
	return &move{to: davincipath.ChangeFolder(id) + davincipath.Exports + path.Base(image)}
}

// refuseTakenNames refuses each move onto a file, or onto the goal of an earlier move.
func (p *project) refuseTakenNames(moves map[string]*move) {
	taken := map[string]bool{} // in lower case, as macOS and Windows compare names
	for _, name := range p.files {
		taken[strings.ToLower(name)] = true
	}
	for _, name := range p.files {
		planned := moves[name]
		if planned == nil || planned.refusal != "" {
			continue
		}
		goal := strings.ToLower(planned.to)
		folderIsFile := taken[path.Dir(goal)]
		if taken[goal] || folderIsFile || p.leftOut(planned.to) {
			planned.refusal = "the name " + planned.to + " is taken"
		}
		taken[goal] = true
	}
}

// designsAndDocuments returns, from the root, the files that may refer to an image.
// It leaves out installed packages, which link to no export, and which an audit
// would otherwise read since it excludes nothing.
func (p *project) designsAndDocuments() []string {
	var files []string
	for _, name := range p.tree.Under(path.Clean(p.prefix)) {
		if (isPen(name) || markdown.IsPath(name)) && !strings.Contains("/"+name, "/node_modules/") {
			files = append(files, name)
		}
	}
	return files
}

// refuseUsedImages refuses to move an image that a design uses, since the design
// would lose it. If some design cannot be read to tell, it refuses every move.
func (p *project) refuseUsedImages(moves map[string]*move, files []string) {
	var unreadable []string
	for _, fromRoot := range files {
		name := p.relative(fromRoot)
		if !isPen(name) {
			continue
		}
		design := p.pen(name)
		if !design.nodesKnown() {
			unreadable = append(unreadable, name)
			continue
		}
		for _, url := range design.Images {
			for _, image := range filesOfFill(name, url) {
				if planned, ok := moves[image]; ok {
					planned.refusal = name + " uses it"
				}
			}
		}
	}
	doubtful := slices.IndexFunc(unreadable, p.mayUseImages)
	if doubtful < 0 {
		return
	}
	for _, planned := range moves {
		planned.refusal = cmp.Or(planned.refusal, unreadable[doubtful]+" cannot be read, and may use it")
	}
}

// filesOfFill returns each file that the URL of a fill in a design may mean. The URL
// may be percent-encoded or not, and may start from the design or from above .da-vinci.
func filesOfFill(design, url string) []string {
	var files []string
	for _, written := range []string{davincipath.Clean(url), davincipath.Clean(refs.FileOf(url))} {
		_, inFolder, _ := strings.Cut("/"+written, "/"+davincipath.Folder)
		files = append(files, path.Join(path.Dir(design), written), davincipath.Folder+inFolder)
	}
	return files
}

// mayUseImages is for a design whose nodes are unknown. One whose content is not at
// hand, such as a Git LFS pointer, may use any image. A broken one may only if it
// still has the "url" of a fill.
func (p *project) mayUseImages(design string) bool {
	if p.pen(design).parseErr == nil {
		return true
	}
	return bytes.Contains(p.tree.Read(p.prefix+design).Text, []byte(`"url"`))
}
