package fix

import (
	"maps"

	"github.com/driftvet/driftvet/internal/atomicfile"
	"github.com/driftvet/driftvet/rules"
)

// Contents returns, by path, the bytes that the plan's edits would leave in
// each file. It changes nothing. A file that has changed stops its changes, and
// is an error, as in Apply.
func (p *Plan) Contents() (map[string][]byte, error) {
	p.untilNoneFails(p.preview)
	return p.contents(), atomicfile.Join(p.failures)
}

func (p *Plan) preview(f *file) (err error) {
	f.previewed = rewrite{}
	wanted := f.wanted()
	if err = p.checkMove(f); err == nil && len(wanted) > 0 {
		f.previewed, err = p.rewrite(f, wanted)
	}
	return err
}

func (p *Plan) contents() map[string][]byte {
	contents := make(map[string][]byte, len(p.files))
	maps.Copy(contents, p.unwritten)
	for _, f := range p.files {
		if f.previewed.edits != nil {
			contents[f.path] = f.previewed.raw
		}
	}
	return contents
}

// Then returns the plan that does all of this one and then mends findings made
// in its Contents, with those of the findings that it adds.
func (p *Plan) Then(findings []rules.Finding) (next *Plan, added []*rules.Finding) {
	next = &Plan{base: p.base, unsafe: p.unsafe, earlier: p, unwritten: p.contents()}
	next.prepare(findings)
	return next, next.mended()
}

// Moves reports whether the plan moves a file, which its Contents do not show.
func (p *Plan) Moves() bool { return len(p.moved()) > 0 }

// moved returns both ends of every move.
func (p *Plan) moved() map[string]bool {
	paths := map[string]bool{}
	for ; p != nil; p = p.earlier {
		for _, f := range p.files {
			if f.movers > 0 {
				paths[f.path], paths[f.to] = true, true
			}
		}
	}
	return paths
}
