package davincicheck

import (
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/rules"
)

// mendLinks adds to each move the edits of the links to its image. The paths of
// files start from the root.
func (p *project) mendLinks(moves map[string]*move, files []string) {
	// A document that holds no extension of a moving image need not be parsed.
	var extensions []string
	for name, planned := range moves {
		if planned.refusal == "" && !slices.Contains(extensions, path.Ext(name)) {
			extensions = append(extensions, path.Ext(name))
		}
	}
	if len(extensions) == 0 {
		return
	}
	for _, name := range files {
		if !markdown.IsPath(name) {
			continue
		}
		file := p.tree.Read(name)
		if file == nil || !lexicon.ContainsAny(file.Text, extensions...) {
			continue
		}
		for _, link := range refs.In(file) {
			if link.Form == refs.Link && !isRemote(link.Path) {
				p.mendLink(file, link, moves)
			}
		}
	}
}

// mendLink adds an edit of a link to the move of its image, if that is to move.
func (p *project) mendLink(file *rules.File, link refs.Reference, moves map[string]*move) {
	target := davincipath.Clean(link.Path)
	// A link starts from its document or, if it starts with a slash, from the root.
	linkBase := path.Dir(file.Path)
	if strings.HasPrefix(target, "/") {
		linkBase = "."
	}
	// One that was written from the project leads nowhere, but still names the image.
	for _, base := range []string{linkBase, path.Clean(p.prefix)} {
		fromRoot := path.Join(base, target)
		name, inProject := strings.CutPrefix(fromRoot, p.prefix)
		planned := moves[name]
		if !inProject || planned == nil || planned.refusal != "" {
			if p.tree.Has(fromRoot) {
				return // The link leads to a file that stays.
			}
			continue
		}
		if p.tree.Excluded(file.Path) {
			planned.refusal = file.Path + " links to it, and is excluded"
			return
		}
		planned.edits = append(planned.edits, refs.Retarget(file, link, base, p.prefix+planned.to))
		return
	}
}
