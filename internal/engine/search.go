package engine

import (
	"errors"
	"io"

	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// chunkSize keeps what is read in the processor's cache until it has been searched.
const chunkSize = 128 << 10

// mostCueStarts bounds what a searcher remembers of one file.
const mostCueStarts = 1 << 16

// A searcher tells which rules' cues a file holds. It reads the file once and,
// unless there is a hit, never holds more than a chunk of it.
type searcher struct {
	plan *plan
	// hit says, by a rule's index, whether the file holds a cue of that rule.
	hit    []bool
	missed int // how many of hit are false
	// These note a cue or a literal, and say whether the search should go on.
	onCue     func(cue, start int) bool
	onLiteral func(literal int) bool

	// cueStarts has where cues start in the file, in no order, so that rules need not search it again.
	cueStarts []int32
	base      int // the offset in the file of the text that is being searched

	// These buffers serve one file after another.
	chunk, whole []byte

	content tree.Content
	text    []byte // the whole text, once it has been read
	head    []byte // the start of the file, unless that is text and larger than a chunk
	binary  bool
	mapped  int64 // the size that was mapped, if any
}

// use readies the searcher for a plan.
func (s *searcher) use(p *plan) {
	s.plan = p
	s.hit = make([]bool, p.directiveIndex()+1)
	s.onCue = func(cue, start int) bool {
		for _, owner := range p.owners[cue] {
			s.noteHit(owner)
		}
		if len(s.cueStarts) == mostCueStarts {
			return s.missed > 0
		}
		s.cueStarts = append(s.cueStarts, int32(s.base+start))
		return true
	}
	s.onLiteral = func(literal int) bool {
		s.noteHit(p.literalOwners[literal])
		return s.missed > 0
	}
	if s.chunk == nil {
		s.chunk = make([]byte, chunkSize)
	}
}

func (s *searcher) noteHit(rule int) {
	if !s.hit[rule] {
		s.hit[rule] = true
		s.missed--
	}
}

func (s *searcher) searchText(text []byte) {
	s.plan.cues.EachStart(text, s.onCue)
	s.plan.literals.Each(text, s.onLiteral)
}

// search sets hit, and reports whether any of it is true. A binary file has no hit.
func (s *searcher) search(content tree.Content) (bool, error) {
	clear(s.hit)
	s.missed = len(s.hit)
	s.content = content
	s.cueStarts = s.cueStarts[:0]
	s.base = 0
	s.text = nil
	s.mapped = 0

	n, err := content.ReadAt(s.chunk, 0)
	s.head = s.chunk[:n]
	s.binary = textfile.Binary(s.head)
	fitsInChunk := errors.Is(err, io.EOF)
	if fitsInChunk {
		err = nil
	}
	switch {
	case err != nil || s.binary:
	case fitsInChunk:
		s.text = textfile.Decode(s.head)
		s.searchText(s.text)
	case textfile.Marked(s.chunk):
		err = s.searchWhole()
	default:
		s.head = nil // the chunk is about to be overwritten
		err = s.searchInChunks()
	}
	return s.missed < len(s.hit), err
}

func (s *searcher) searchWhole() error {
	text, err := s.wholeText()
	s.base = 0
	s.searchText(text)
	return err
}

// searchInChunks searches a file whose first chunk has been read.
func (s *searcher) searchInChunks() error {
	size, err := s.content.Size()
	if err != nil {
		return err
	}
	if err := textfile.TextLimit.Check(size); err != nil {
		return err
	}
	offset := int64(chunkSize)
	filled := chunkSize
	for {
		s.searchText(s.chunk[:filled])
		if filled < chunkSize {
			return nil
		}
		kept := copy(s.chunk, s.overlap())
		if kept > chunkSize/2 { // so few letters that chunks would barely advance
			return s.searchWhole()
		}
		n, err := s.content.ReadAt(s.chunk[kept:], offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		s.base = int(offset) - kept
		offset += int64(n)
		filled = kept + n
	}
}

// overlap returns the end of the chunk that may hold the start of a match. Any
// amount of space may lie between a term's words, so it is measured in letters.
func (s *searcher) overlap() []byte {
	const margin = 32 // for a word's ending, and for an escape before the match
	start := len(s.chunk)
	for letters := 0; start > 0 && letters < s.plan.longestCue+margin; {
		start--
		if isASCIIAlphanumeric(s.chunk[start]) {
			letters++
		}
	}
	return s.chunk[start:]
}

func isASCIIAlphanumeric(b byte) bool {
	return ('a' <= b && b <= 'z') || ('A' <= b && b <= 'Z') || ('0' <= b && b <= '9')
}

// cueStartsFor returns where the cues of a rule's checker may start in the file, or nil for anywhere.
func (s *searcher) cueStartsFor(rule *plannedRule) []int32 {
	if !rule.hasOwnCues || len(s.cueStarts) == mostCueStarts {
		return nil
	}
	return s.cueStarts
}

// wholeText returns the text of the file that was searched, which is good until the next search.
func (s *searcher) wholeText() ([]byte, error) {
	if s.text != nil {
		return s.text, nil
	}
	raw, ok := s.mapIfLarge()
	if !ok {
		var err error
		raw, err = tree.ReadAll(s.content, textfile.TextLimit, s.whole)
		if err != nil {
			return nil, err
		}
		s.whole = raw
	}
	s.text = textfile.Decode(raw)
	return s.text, nil
}

// mapIfLarge spares each worker a buffer as large as the largest file.
func (s *searcher) mapIfLarge() (raw []byte, ok bool) {
	const large = 1 << 20
	mapper, canMap := s.content.(tree.Mapper)
	size, err := s.content.Size()
	if !canMap || err != nil || size < large || size > textfile.TextLimit.Bytes {
		return nil, false
	}
	s.mapped = size
	return mapper.Map(size)
}

// isCutShort reports whether the file has shrunk since it was mapped, so that to read its end faults.
func (s *searcher) isCutShort() bool {
	if s.mapped == 0 {
		return false
	}
	size, err := s.content.Size()
	return err == nil && size < s.mapped
}
