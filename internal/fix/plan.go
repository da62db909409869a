// Package fix carries out the fixes of every rule, or prints them as a patch.
//
// The unit of work is a change: one finding's fix, or the fixes of all the
// findings of one identifier. A change is made whole or not at all. A round is a
// set of changes that do not collide, and a plan is one round after another, each
// for the files as the earlier ones leave them.
package fix

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
	"github.com/driftvet/driftvet/rules"
)

// A Plan is the fixes that are to be made. Use it for one Diff or one Apply.
type Plan struct {
	base   string
	unsafe bool
	rounds []*round

	unsaved tree.Edits
	refusal error // why nothing may be done; see [Plan.checkRoom]
}

// NewPlan returns an empty plan that takes safe fixes, and with unsafe the others
// too. Base is the absolute folder that the paths of findings are relative to.
func NewPlan(base string, unsafe bool) *Plan { return &Plan{base: base, unsafe: unsafe} }

// StartFrom has the plan build on text that is not on the disk, as an editor's is.
// It must be called before [Plan.Add]. Such a plan is for previews alone.
func (p *Plan) StartFrom(unsaved tree.Edits) { p.unsaved = unsaved }

// Add plans a further round, and returns the findings that it mends, as pointers
// into the slice. They must have been found in the files as [Plan.Preview] shows them.
//
// Identical edits are made once. Of two changes that overlap, that of the earlier
// finding wins, and the other is left for a later round.
func (p *Plan) Add(findings []rules.Finding) []*rules.Finding {
	r := &round{base: p.base}
	pending, _ := p.Preview() // Diff and Apply report a failure
	r.startFrom(pending)
	r.claim(r.group(findings, p.unsafe))
	mended := r.mended()
	if len(mended) > 0 {
		p.rounds = append(p.rounds, r)
	}
	return mended
}

// Findings returns the findings that the plan mends. After Diff or Apply, those
// that a failure stopped are no longer among them.
func (p *Plan) Findings() []*rules.Finding {
	var mended []*rules.Finding
	for _, r := range p.rounds {
		mended = append(mended, r.mended()...)
	}
	return mended
}

// dropAfter drops the rounds that build on one that has failed.
func (p *Plan) dropAfter(failed int) { p.rounds = p.rounds[:failed+1] }

// A round is a set of changes that do not collide.
type round struct {
	base     string
	files    []*file // sorted by path
	mends    []mend  // in the order of the findings
	failures []error

	// pending is what the earlier rounds do, as long as that is not on the disk,
	// and start is the disk with it done.
	pending tree.Edits
	start   tree.Snapshot

	result *tree.Edits // pending with this round done too, once it has been previewed
}

// A mend is a finding with the change that it belongs to.
type mend struct {
	finding *rules.Finding
	change  *change
}

// A change is made whole or not at all.
type change struct {
	findings []*rules.Finding
	edits    []*edit
	moves    []*file
	dropped  bool
}

// An edit may be shared: it is made as long as any change asks for it.
type edit struct {
	file *file
	textfile.Splice
	digest   uint64 // of the text that it is for
	users    int    // how many changes ask for it
	replaced string // the text that it took the place of, to undo it
}

func (r *round) startFrom(pending tree.Edits) {
	r.pending = pending
	r.start = tree.Derive(tree.NewDisk(r.base), pending)
}

// group makes the changes: one for each renamed identifier, and one for each other fix.
func (r *round) group(findings []rules.Finding, unsafe bool) []*change {
	byRename := map[string]*change{}
	var changes []*change
	changeOf := func(finding *rules.Finding) *change {
		var key string
		if finding.Rename != nil {
			key = cmp.Or(finding.Rename.Group, finding.Rename.Old)
			c := byRename[key]
			if c != nil {
				return c
			}
		}
		c := &change{}
		changes = append(changes, c)
		if finding.Rename != nil {
			byRename[key] = c
		}
		return c
	}
	for i := range findings {
		finding := &findings[i]
		if finding.Fix == nil || len(finding.Fix.Edits)+len(finding.Fix.Moves) == 0 {
			continue
		}
		c := changeOf(finding)
		c.findings = append(c.findings, finding)
		if !unsafe && !finding.Fix.Safe {
			c.dropped = true
		}
		r.mends = append(r.mends, mend{finding: finding, change: c})
	}
	return changes
}

// claim gives each change, in turn, the bytes and paths that it needs, or drops it.
func (r *round) claim(changes []*change) {
	taken := newClaims(len(r.mends))
	for _, c := range changes {
		if !c.dropped && !taken.claim(c) {
			taken.release(c)
		}
	}
	byPath := func(a, b *file) int { return strings.Compare(a.path, b.path) }
	r.files = slices.SortedFunc(maps.Values(taken.files), byPath)
	for _, f := range r.files {
		f.claimed = nil
		slices.SortFunc(f.edits, func(a, b *edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	}
}

func (r *round) mended() []*rules.Finding {
	var mended []*rules.Finding
	for _, m := range r.mends {
		if !m.change.dropped {
			mended = append(mended, m.finding)
		}
	}
	return mended
}

func (r *round) dropAll() {
	for _, m := range r.mends {
		m.change.drop()
	}
}

func (c *change) drop() {
	if c.dropped {
		return
	}
	c.dropped = true
	for _, e := range c.edits {
		e.users--
	}
	for _, f := range c.moves {
		f.movers--
	}
}
