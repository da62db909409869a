package migrate

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/driftvet/driftvet/internal/memory"
)

// A room counts what a run will keep, so that one which would not fit in a limited
// address space is refused before it writes. The sizes are the greatest that were measured.
type room struct {
	kept    atomic.Int64
	largest atomic.Int64 // what the largest file needs while it is being read
}

// open notes what a valid JSON text needs: a few copies of itself, and the members of its largest object.
func (r *room) open(text string) error {
	if memory.Room() == memory.Unlimited {
		return nil
	}
	const copies, bytesPerMember = 3, 400
	r.noteNeed(int64(copies*len(text) + bytesPerMember*mostMembers(text)))
	return r.check()
}

// noteNeed raises largest to what a file needs. Several files are opened at once.
func (r *room) noteNeed(bytes int64) {
	for {
		largest := r.largest.Load()
		if bytes <= largest || r.largest.CompareAndSwap(largest, bytes) {
			return
		}
	}
}

func (r *room) keep(bytes int) error {
	if bytes == 0 || memory.Room() == memory.Unlimited {
		return nil
	}
	r.kept.Add(int64(bytes))
	return r.check()
}

func (r *room) check() error {
	if err := memory.Check("the records", r.kept.Load()+r.largest.Load()); err != nil {
		return fmt.Errorf("%w; migrate fewer at a time", err)
	}
	return nil
}

// bytesKept returns what is kept of a record: the account of its changes, and each offer under every scope.
func (s *Schema) bytesKept(f *File, offers []offer, isOutdated bool) int {
	const bytesPerSlot, bytesPerChange = 300, 300
	bytes := 0
	for _, o := range offers {
		bytes += len(o.raw) + bytesPerSlot*(1+strings.Count(f.path, string(filepath.Separator)))
	}
	if isOutdated {
		bytes += bytesPerChange * (1 + len(s.Keys))
	}
	return bytes
}

// mostMembers returns those of the largest object of a valid JSON text.
func mostMembers(text string) int {
	open := []int{0} // for each object around an offset, its colons so far
	most := 0
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{':
			open = append(open, 0)
		case c == '}':
			open = open[:len(open)-1]
		case c == ':':
			open[len(open)-1]++
			most = max(most, open[len(open)-1])
		}
	}
	return most
}
