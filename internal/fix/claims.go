package fix

import (
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules"
)

// claims holds which bytes and paths the changes accepted so far have taken.
type claims struct {
	files   map[string]*file
	edits   map[editKey]*edit
	targets map[string]*file // the file last meant to move to each path
}

// An editKey is the same for identical edits.
type editKey struct {
	file *file
	textfile.Splice
	digest uint64
}

func newClaims(likelyEdits int) *claims {
	return &claims{files: map[string]*file{}, edits: make(map[editKey]*edit, likelyEdits), targets: map[string]*file{}}
}

// claim takes all that a change needs, and reports false at the first collision.
func (taken *claims) claim(c *change) bool {
	for _, finding := range c.findings {
		for _, e := range finding.Fix.Edits {
			if !taken.claimEdit(c, e) {
				return false
			}
		}
		for _, move := range finding.Fix.Moves {
			if !taken.claimMove(c, move) {
				return false
			}
		}
	}
	return true
}

func (taken *claims) claimEdit(c *change, given rules.Edit) bool {
	f := taken.fileFor(c, given.Path)
	splice := textfile.Splice{Start: given.Start.Offset, End: given.End.Offset, Text: given.New}
	key := editKey{file: f, Splice: splice, digest: given.Digest}
	e := taken.edits[key]
	if e == nil {
		e = &edit{file: f, Splice: splice, digest: given.Digest}
		taken.edits[key] = e
		f.edits = append(f.edits, e)
	}
	if e.users == 0 {
		if f.claimed.overlaps(splice) {
			return false
		}
		f.claimed.toggle(splice)
	}
	e.users++
	c.edits = append(c.edits, e)
	return true
}

func (taken *claims) claimMove(c *change, move rules.Move) bool {
	f := taken.fileFor(c, move.From)
	if f.movers > 0 && f.to != move.To {
		return false
	}
	rival := taken.targets[move.To]
	if rival != nil && rival != f && rival.destination() == move.To {
		return false
	}
	taken.targets[move.To] = f
	f.to = move.To
	f.movers++
	c.moves = append(c.moves, f)
	return true
}

// release drops a change and frees the bytes that it alone had taken.
func (taken *claims) release(c *change) {
	c.drop()
	for _, e := range c.edits {
		key := editKey{file: e.file, Splice: e.Splice, digest: e.digest}
		if e.users == 0 && taken.edits[key] != nil {
			e.file.claimed.toggle(e.Splice)
			delete(taken.edits, key)
		}
	}
}

// fileFor returns the file at a path, and notes that a change depends on it.
func (taken *claims) fileFor(c *change, path string) *file {
	f := taken.files[path]
	if f == nil {
		f = &file{path: path, at: path}
		taken.files[path] = f
	}
	if len(f.changes) == 0 || f.changes[len(f.changes)-1] != c {
		f.changes = append(f.changes, c)
	}
	return f
}

// A slotSet has one bit for each byte of a text and one for each gap between two
// bytes, since an insertion takes only a gap. The gap before byte n is slot 2n.
type slotSet []uint64

func slotsOf(s textfile.Splice) (first, last int) {
	if s.Start == s.End {
		return 2 * s.Start, 2 * s.Start
	}
	return 2*s.Start + 1, 2*s.End - 1
}

func (set slotSet) overlaps(s textfile.Splice) bool {
	first, last := slotsOf(s)
	for slot := first; slot <= last && slot/64 < len(set); slot++ {
		if set[slot/64]&(1<<(slot%64)) != 0 {
			return true
		}
	}
	return false
}

// toggle takes the slots of a splice if they are free, and frees them if they are taken.
func (set *slotSet) toggle(s textfile.Splice) {
	first, last := slotsOf(s)
	missing := last/64 + 1 - len(*set)
	if missing > 0 {
		*set = append(*set, make(slotSet, missing)...)
	}
	for slot := first; slot <= last; slot++ {
		(*set)[slot/64] ^= 1 << (slot % 64)
	}
}
