package davincicheck

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/rules"
)

// mendLinks adds to each move the edits of the links to its image.
func (p *project) mendLinks(moves map[string]*move, all []string) {
	var extensions [][]byte
	for name, m := range moves {
		extension := []byte(path.Ext(name))
		if m.refusal == "" && !slices.ContainsFunc(extensions, func(e []byte) bool { return bytes.Equal(e, extension) }) {
			extensions = append(extensions, extension)
		}
	}
	for _, name := range all {
		if len(extensions) == 0 || !markdown.Is(name) {
			continue
		}
		file := p.tree.Read(name)
		if file == nil || !slices.ContainsFunc(extensions, func(e []byte) bool { return bytes.Contains(file.Text, e) }) {
			continue
		}
		for _, link := range parse(file).Links {
			if !link.Reference && !isRemote(link.Target) {
				p.mendLink(file, link, moves)
			}
		}
	}
}

func (p *project) mendLink(file *rules.File, link markdown.Link, moves map[string]*move) {
	target := davincipath.Clean(fileOf(link.Target))
	// A link starts from its document, or after a slash from the root. One that
	// was written from the project leads nowhere, but still names the image.
	bases, slash := []string{path.Dir(file.Path), path.Clean(p.prefix)}, ""
	if strings.HasPrefix(target, "/") {
		bases[0], slash = ".", "/"
	}
	for _, base := range bases {
		name, inProject := strings.CutPrefix(path.Join(base, target), p.prefix)
		if m := moves[name]; inProject && m != nil && m.refusal == "" {
			if p.tree.Excluded(file.Path) {
				m.refusal = file.Path + " links to it, and is excluded"
				return
			}
			// Two paths below one root always have a way between them.
			way, _ := filepath.Rel(base, p.prefix+m.to)
			end := link.End
			if i := bytes.IndexAny(file.Text[link.Start:end], "?#"); i >= 0 {
				end = link.Start + i
			}
			m.edits = append(m.edits, file.Edit(link.Start, end, slash+escapeTarget(filepath.ToSlash(way))))
			return
		}
		if p.tree.Has(path.Join(base, target)) {
			return
		}
	}
}

// escapeTarget encodes what would end or change a target in Markdown or HTML.
func escapeTarget(name string) string {
	var b strings.Builder
	for _, c := range []byte(name) {
		if c <= ' ' || strings.IndexByte("\"#%&'()<>?\\`|", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
