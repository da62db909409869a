// Package fix carries out the fixes of every rule, or prints them as a patch.
//
// The unit of work is a change: one finding's fix, or the fixes of all the
// findings of one identifier. A change is made whole or not at all.
package fix

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// A Plan is a set of fixes that do not collide. Use it for one Diff or one Apply.
type Plan struct {
	base     string
	unsafe   bool
	files    []*file // sorted by path
	mends    []mend  // in the order of the findings
	failures []error

	earlier   *Plan             // what is done first, if anything
	unwritten map[string][]byte // its contents, until it has been applied
}

type mend struct {
	finding *rules.Finding
	change  *change
}

type change struct {
	findings []*rules.Finding
	edits    []*edit
	moves    []*file
	live     bool
}

// An edit may be shared: it is made while any live change asks for it.
type edit struct {
	file *file
	textfile.Splice
	digest uint64
	users  int
	was    string // what it replaced, to undo it
}

// Prepare plans the safe fixes of the findings, and with unsafe the others too.
// Base is the absolute folder that their paths are relative to.
//
// Identical edits are made once. Of two changes that overlap, that of the earlier
// finding wins, and the other is left for [Plan.Then]. No file is read yet.
func Prepare(base string, findings []rules.Finding, unsafe bool) *Plan {
	p := &Plan{base: base, unsafe: unsafe}
	p.prepare(findings)
	return p
}

func (p *Plan) prepare(findings []rules.Finding) {
	moved := p.earlier.moved()
	type rename struct{ from, to string }
	renames := map[rename]*change{}
	var changes []*change
	for i := range findings {
		finding := &findings[i]
		if finding.Fix == nil || len(finding.Fix.Edits)+len(finding.Fix.Moves) == 0 {
			continue
		}
		var c *change
		if r := finding.Rename; r != nil {
			c = renames[rename{r.Old, r.New}]
		}
		if c == nil {
			c = &change{live: true}
			changes = append(changes, c)
			if r := finding.Rename; r != nil {
				renames[rename{r.Old, r.New}] = c
			}
		}
		c.findings = append(c.findings, finding)
		c.live = c.live && (p.unsafe || finding.Fix.Safe) && !touches(finding.Fix, moved)
		p.mends = append(p.mends, mend{finding, c})
	}

	taken := claims{files: map[string]*file{}, edits: make(map[editKey]*edit, len(p.mends)), targets: map[string]*file{}}
	for _, c := range changes {
		if c.live && !taken.claim(c) {
			taken.release(c)
		}
	}
	p.files = slices.SortedFunc(maps.Values(taken.files), func(a, b *file) int { return strings.Compare(a.path, b.path) })
	for _, f := range p.files {
		f.claimed = nil
		slices.SortFunc(f.edits, func(a, b *edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	}
}

func touches(fix *rules.Fix, paths map[string]bool) bool {
	return slices.ContainsFunc(fix.Edits, func(e rules.Edit) bool { return paths[e.Path] }) ||
		slices.ContainsFunc(fix.Moves, func(m rules.Move) bool { return paths[m.From] || paths[m.To] })
}

// Findings returns the findings that the plan mends, as pointers into the slice
// given to Prepare. After Diff or Apply, those that a failure stopped are gone.
func (p *Plan) Findings() []*rules.Finding {
	if p.earlier == nil {
		return p.mended()
	}
	return append(p.earlier.Findings(), p.mended()...)
}

func (p *Plan) mended() []*rules.Finding {
	var mended []*rules.Finding
	for _, m := range p.mends {
		if m.change.live {
			mended = append(mended, m.finding)
		}
	}
	return mended
}

func (c *change) drop() {
	if !c.live {
		return
	}
	c.live = false
	for _, e := range c.edits {
		e.users--
	}
	for _, f := range c.moves {
		f.movers--
	}
}
