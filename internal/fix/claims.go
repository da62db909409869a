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

type editKey struct {
	file *file
	textfile.Splice
	digest uint64
}

// claim takes all that a change needs, and reports false at the first collision.
func (t *claims) claim(c *change) bool {
	for _, finding := range c.findings {
		for _, e := range finding.Fix.Edits {
			if !t.claimEdit(c, e) {
				return false
			}
		}
		for _, m := range finding.Fix.Moves {
			if !t.claimMove(c, m) {
				return false
			}
		}
	}
	return true
}

func (t *claims) claimEdit(c *change, given rules.Edit) bool {
	f := t.file(given.Path, c)
	key := editKey{f, textfile.Splice{Start: given.Start.Offset, End: given.End.Offset, Text: given.New}, given.Digest}
	e := t.edits[key]
	if e == nil {
		e = &edit{file: f, Splice: key.Splice, digest: key.digest}
		t.edits[key] = e
		f.edits = append(f.edits, e)
	}
	if e.users == 0 {
		if f.claimed.meets(e.Splice) {
			return false
		}
		f.claimed.flip(e.Splice)
	}
	e.users++
	c.edits = append(c.edits, e)
	return true
}

func (t *claims) claimMove(c *change, m rules.Move) bool {
	f := t.file(m.From, c)
	if f.movers > 0 && f.to != m.To {
		return false
	}
	if rival := t.targets[m.To]; rival != nil && rival != f && rival.destination() == m.To {
		return false
	}
	f.to, t.targets[m.To] = m.To, f
	f.movers++
	c.moves = append(c.moves, f)
	return true
}

// release drops a change and frees the bytes that it alone had taken.
func (t *claims) release(c *change) {
	c.drop()
	for _, e := range c.edits {
		if key := (editKey{e.file, e.Splice, e.digest}); e.users == 0 && t.edits[key] != nil {
			e.file.claimed.flip(e.Splice)
			delete(t.edits, key)
		}
	}
}

// file returns the file at path, and notes that the change depends on it.
func (t *claims) file(path string, c *change) *file {
	f := t.files[path]
	if f == nil {
		f = &file{path: path, at: path}
		t.files[path] = f
	}
	if n := len(f.changes); n == 0 || f.changes[n-1] != c {
		f.changes = append(f.changes, c)
	}
	return f
}

// places is a set with one bit for each byte of a text and one for each gap
// between two, since an insertion takes only a gap.
type places []uint64

func placesOf(s textfile.Splice) (first, last int) {
	if s.Start == s.End {
		return 2 * s.Start, 2 * s.Start
	}
	return 2*s.Start + 1, 2*s.End - 1
}

func (p places) meets(s textfile.Splice) bool {
	for i, last := placesOf(s); i <= last && i/64 < len(p); i++ {
		if p[i/64]&(1<<(i%64)) != 0 {
			return true
		}
	}
	return false
}

func (p *places) flip(s textfile.Splice) {
	i, last := placesOf(s)
	if missing := last/64 + 1 - len(*p); missing > 0 {
		*p = append(*p, make(places, missing)...)
	}
	for ; i <= last; i++ {
		(*p)[i/64] ^= 1 << (i % 64)
	}
}
