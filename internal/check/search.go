package check

import (
	"errors"
	"io"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// chunkSize keeps what is read in the processor's cache until it has been searched.
const chunkSize = 128 << 10

var errBinary = errors.New("binary")

// A searcher tells which rules' cues a file holds, reading it once and, unless
// there is a hit, never holding more than a chunk of it.
type searcher struct {
	plan   *plan
	hit    []bool // by rule, and last for a directive
	misses int    // how many of those with cues are still false
	found  func(cue int) bool

	chunk, whole []byte
	content      tree.Content
	text         []byte // the whole text, once it has been read
}

func (s *searcher) use(p *plan) {
	s.plan, s.hit = p, make([]bool, len(p.rules)+1)
	s.found = func(cue int) bool {
		for _, rule := range p.owners[cue] {
			if !s.hit[rule] {
				s.hit[rule] = true
				s.misses--
			}
		}
		return s.misses > 0
	}
	if s.chunk == nil {
		s.chunk = make([]byte, chunkSize)
	}
}

// search sets hit, and reports whether any is true. Its error may be errBinary.
func (s *searcher) search(content tree.Content) (bool, error) {
	clear(s.hit)
	s.content, s.text, s.misses = content, nil, len(s.hit)
	n, err := content.ReadAt(s.chunk, 0)
	switch head := s.chunk[:n]; {
	case err != nil && !errors.Is(err, io.EOF):
		return false, err
	case textfile.Binary(head):
		return false, errBinary
	case err != nil:
		s.text = textfile.Decode(head)
		err = s.searchWhole()
	case textfile.Marked(head):
		err = s.searchWhole()
	default:
		err = s.stream()
	}
	return s.misses < len(s.hit), err
}

func (s *searcher) searchWhole() error {
	text, err := s.all()
	s.plan.cues.Present(text, s.found)
	return err
}

// stream searches a file whose first chunk has been read.
func (s *searcher) stream() error {
	size, err := s.content.Size()
	if err == nil {
		err = textfile.TextLimit.Check(size)
	}
	for offset, filled := int64(chunkSize), chunkSize; err == nil; {
		s.plan.cues.Present(s.chunk[:filled], s.found)
		if filled < chunkSize {
			return nil
		}
		kept := copy(s.chunk, s.overlap())
		if kept > chunkSize/2 {
			return s.searchWhole()
		}
		var n int
		if n, err = s.content.ReadAt(s.chunk[kept:], offset); errors.Is(err, io.EOF) {
			err = nil
		}
		offset, filled = offset+int64(n), kept+n
	}
	return err
}

// overlap returns the end of the chunk that may hold the start of a match. Any
// amount of space may lie between a term's words, so it is measured in letters.
func (s *searcher) overlap() []byte {
	const context = 32 // for an ending, and for an escape before the match
	start := len(s.chunk)
	for letters := 0; start > 0 && letters < s.plan.longest+context; {
		start--
		if b := s.chunk[start]; 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' {
			letters++
		}
	}
	return s.chunk[start:]
}

// all returns the whole text of the file that was searched, which is good until the next search.
func (s *searcher) all() ([]byte, error) {
	if s.text == nil {
		raw, err := tree.ReadAll(s.content, textfile.TextLimit, s.whole)
		if err != nil {
			return nil, err
		}
		s.whole, s.text = raw, textfile.Decode(raw)
	}
	return s.text, nil
}
