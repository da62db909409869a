package check

import (
	"errors"
	"io"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// chunkSize keeps what is read in the processor's cache until it has been searched.
const chunkSize = 128 << 10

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
	unsniffed    []byte // the start of the file, while nothing has depended on whether it is binary
	isBinary     bool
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

// search sets hit, and reports whether any is true. A binary file has no hit.
func (s *searcher) search(content tree.Content) (bool, error) {
	clear(s.hit)
	n, err := content.ReadAt(s.chunk, 0)
	s.content, s.text, s.misses, s.unsniffed, s.isBinary = content, nil, len(s.hit), s.chunk[:n], false
	switch {
	case errors.Is(err, io.EOF):
		s.text, err = textfile.Decode(s.chunk[:n]), nil
		s.plan.cues.Present(s.text, s.found)
	case err != nil || s.binary():
		return false, err
	case textfile.Marked(s.chunk):
		err = s.searchWhole()
	default:
		err = s.stream()
	}
	if s.misses < len(s.hit) && s.binary() {
		clear(s.hit)
		return false, err
	}
	return s.misses < len(s.hit), err
}

// binary reports whether the file that was searched is.
func (s *searcher) binary() bool {
	if s.unsniffed != nil {
		s.isBinary, s.unsniffed = textfile.Binary(s.unsniffed), nil
	}
	return s.isBinary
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
