package phrase

import (
	"cmp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/prefilter"
)

// A Set finds any number of terms in one pass. It is safe for concurrent use.
type Set struct {
	patterns []pattern

	filter  *prefilter.Filter
	anchors [][]anchor // by needle

	// Many terms would have too many needles in common words, so most of them
	// are then searched for whole.
	loose        *prefilter.Loose
	looseAnchors []anchor // by needle

	byOpening func() map[opening][]*pattern // for [Set.FindAt]
}

// Compile returns the set of the terms. One with no words matches nothing.
func Compile(terms []Term) *Set {
	// Up to these numbers, short needles are rare enough.
	const (
		fewTerms   = 64
		fewNeedles = 20
	)
	s := &Set{patterns: make([]pattern, 0, len(terms))}
	for i, term := range terms {
		s.patterns = append(s.patterns, patternsOf(i, term)...)
	}
	s.byOpening = sync.OnceValue(s.groupByOpening)
	short := chooser{index: map[string]int{}}
	if len(terms) <= fewTerms {
		for i := range s.patterns {
			short.addPattern(i, &s.patterns[i])
		}
	}
	if len(terms) > fewTerms || len(short.needles) > fewNeedles {
		short = s.compileLoose()
	}
	s.anchors = short.anchors
	s.filter = prefilter.New(short.needles)
	return s
}

// compileLoose sets up the loose search, and returns the needles of the terms that are too short for it.
func (s *Set) compileLoose() chooser {
	short := chooser{index: map[string]int{}, crowded: true}
	var needles []string
	for i := range s.patterns {
		own := s.patterns[i].looseNeedles()
		if own == nil {
			short.addPattern(i, &s.patterns[i])
		}
		for _, needle := range own {
			needles = append(needles, needle.letters)
			s.looseAnchors = append(s.looseAnchors, anchor{pattern: i, rune: needle.lastRune})
		}
	}
	if needles != nil {
		s.loose = prefilter.NewLoose(needles)
	}
	return short
}

// Of returns the set of the terms that [Parse] reads from texts.
func Of(texts ...string) *Set {
	terms := make([]Term, len(texts))
	for i, text := range texts {
		terms[i] = Parse(text)
	}
	return Compile(terms)
}

// each calls found with every match, those in URLs and blobs too, in no fixed
// order and perhaps twice, until it returns false.
// The next call reuses the match and its Words.
func (s *Set) each(text []byte, found func(m *Match) bool) {
	m := spareMatches.Get().(*Match)
	defer spareMatches.Put(m)
	more := true
	try := func(at int, a anchor) bool {
		p := &s.patterns[a.pattern]
		start, ok := p.findStart(text, a.rune, at)
		if ok && p.match(text, start, m) {
			more = found(m)
		}
		return more
	}
	if s.anchors != nil {
		s.filter.Search(text, func(at, needle int) bool {
			for _, a := range s.anchors[needle] {
				if !try(at, a) {
					return false
				}
			}
			return true
		})
	}
	if s.loose != nil && more {
		s.loose.Search(text, func(last, needle int) bool { return try(last, s.looseAnchors[needle]) })
	}
}

var spareMatches = sync.Pool{New: func() any { return &Match{} }}

// Find returns every match, overlapping ones too: by start, then the longest
// first, then in the order of the terms.
func (s *Set) Find(text []byte) []Match { return new(Store).gather(text, s.each) }

// FindAt is Find for a text in which no match can start but at the given offsets. It keeps the matches in a store.
func (s *Set) FindAt(text []byte, starts []int32, store *Store) []Match {
	return store.gather(text, func(text []byte, found func(*Match) bool) {
		groups := s.byOpening()
		var m Match
		for _, start := range starts {
			first, size := utf8.DecodeRune(text[int(start):])
			second, _ := utf8.DecodeRune(text[int(start)+size:])
			for _, key := range [...]opening{{first: lower(first), second: lower(second)}, {first: lower(first)}} {
				for _, p := range groups[key] {
					if p.match(text, int(start), &m) {
						found(&m)
					}
				}
			}
		}
	})
}

// An opening is the runes with which every match of a pattern starts. The second is 0 where it may vary.
type opening struct{ first, second rune }

func (s *Set) groupByOpening() map[opening][]*pattern {
	groups := map[opening][]*pattern{}
	for i := range s.patterns {
		p := &s.patterns[i]
		key := opening{first: p.runes[0]}
		if p.stem > 1 && !p.joints[1] {
			key.second = p.runes[1]
		}
		groups[key] = append(groups[key], p)
	}
	return groups
}

// A Store is memory for matches, which may serve one text after another. Its zero value is empty.
type Store struct {
	matches []Match
	words   []Span // of all the matches
}

// Reset frees the store for other matches. Those that it held may not be used afterwards.
func (s *Store) Reset() {
	s.matches = s.matches[:0]
	s.words = s.words[:0]
}

// gather returns what a search finds, as Find does.
func (s *Store) gather(text []byte, search func(text []byte, found func(*Match) bool)) []Match {
	first := len(s.matches)
	search(text, func(m *Match) bool {
		// Two needles of one term often find the same match, one right after the other.
		if len(s.matches) == first || !isDuplicate(&s.matches[len(s.matches)-1], m) {
			s.words = append(s.words, m.Words...)
			s.matches = append(s.matches, *m)
			s.matches[len(s.matches)-1].Words = slices.Clip(s.words[len(s.words)-len(m.Words):])
		}
		return true
	})
	matches := slices.Clip(s.matches[first:])
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(a.Start-b.Start, b.End-a.End, a.Term-b.Term) })
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return isDuplicate(&a, &b) })
	return dropOpaque(text, matches)
}

func isDuplicate(a, b *Match) bool { return a.Start == b.Start && a.Term == b.Term }

// EachTerm calls found with the index of every term that Find may find, at
// least once each, until it returns false. It costs no more than the search.
func (s *Set) EachTerm(text []byte, found func(term int) bool) {
	s.each(text, func(m *Match) bool { return found(m.Term) })
}

// EachStart is EachTerm for a caller that wants to know where each match starts, too.
func (s *Set) EachStart(text []byte, found func(term, start int) bool) {
	s.each(text, func(m *Match) bool { return found(m.Term, m.Start) })
}

// Occurs reports whether EachTerm would find anything.
func (s *Set) Occurs(text []byte) bool { return s.Exceeds(text, 0) }

// Exceeds reports whether terms start at more than n offsets of a text. It may count too
// few, as it passes over a match that the search finds after a later one.
func (s *Set) Exceeds(text []byte, n int) bool {
	count := 0
	lastStart := -1
	s.each(text, func(m *Match) bool {
		if m.Start > lastStart {
			lastStart = m.Start
			count++
		}
		return count <= n
	})
	return count > n
}

// Surely reports whether the first match that the search meets counts in code and prose
// alike: it is in no URL or blob, and has no line break or emphasis. After false, only
// Find can tell whether the text has another that does.
func (s *Set) Surely(text []byte) (sure bool) {
	s.each(text, func(m *Match) bool {
		sure = !m.Wrapped && !m.Emphasis && len(dropOpaque(text, []Match{*m})) == 1
		return false
	})
	return sure
}

// Holds reports whether a name holds one of the terms.
func (s *Set) Holds(name []byte) bool { return s.hasMatchReaching(name, 0) }

// Ends reports whether a name ends in one of the terms.
func (s *Set) Ends(name []byte) bool { return s.hasMatchReaching(name, len(name)) }

// hasMatchReaching reports whether a match with no line break or emphasis ends at or after an offset.
func (s *Set) hasMatchReaching(name []byte, end int) (found bool) {
	s.each(name, func(m *Match) bool {
		found = m.End >= end && !m.Wrapped && !m.Emphasis
		return !found
	})
	return found
}
