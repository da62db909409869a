package phrase

import (
	"cmp"
	"slices"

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
	looseAnchors []anchor
}

// Compile returns the set of the terms. One with no words matches nothing.
func Compile(terms []Term) *Set {
	const fewTerms, fewNeedles = 64, 20
	s := &Set{patterns: make([]pattern, len(terms))}
	for i, term := range terms {
		s.patterns[i] = compile(term)
	}
	c := chooser{index: map[string]int{}}
	for i := 0; i < len(terms) && len(terms) <= fewTerms; i++ {
		c.add(i, &s.patterns[i])
	}
	if len(terms) > fewTerms || len(c.needles) > fewNeedles {
		c = chooser{index: map[string]int{}, crowded: true}
		var needles []string
		for i := range s.patterns {
			if needle, last, ok := s.patterns[i].loose(); ok {
				needles, s.looseAnchors = append(needles, needle), append(s.looseAnchors, anchor{i, last})
			} else {
				c.add(i, &s.patterns[i])
			}
		}
		if needles != nil {
			s.loose = prefilter.NewLoose(needles)
		}
	}
	s.anchors, s.filter = c.anchors, prefilter.New(c.needles)
	return s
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
// order and perhaps twice, until it returns false. Words is reused.
func (s *Set) each(text []byte, found func(m *Match) bool) {
	var m *Match
	more := true
	try := func(at int, a anchor) bool {
		p := &s.patterns[a.term]
		start, ok := p.start(text, a.at, at)
		if !ok {
			return true
		}
		if m == nil {
			m = &Match{}
		}
		if p.match(text, start, m) {
			m.Term = a.term
			more = found(m)
		}
		return more
	}
	if s.anchors != nil {
		s.filter.Search(text, func(at, needle int) bool {
			return !slices.ContainsFunc(s.anchors[needle], func(a anchor) bool { return !try(at, a) })
		})
	}
	if s.loose != nil && more {
		s.loose.Search(text, func(last, needle int) bool { return try(last, s.looseAnchors[needle]) })
	}
}

// Find returns every match, overlapping ones too: by start, then the longest
// first, then in the order of the terms.
func (s *Set) Find(text []byte) []Match {
	var matches []Match
	var words []Span
	s.each(text, func(m *Match) bool {
		if n := len(matches); n > 0 && matches[n-1].Start == m.Start && matches[n-1].Term == m.Term {
			return true
		}
		words = append(words, m.Words...)
		matches = append(matches, *m)
		matches[len(matches)-1].Words = slices.Clip(words[len(words)-len(m.Words):])
		return true
	})
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(a.Start-b.Start, b.End-a.End, a.Term-b.Term) })
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return a.Start == b.Start && a.Term == b.Term })
	return dropOpaque(text, matches)
}

// Present calls found with the index of every term that Find may find, at
// least once each, until it returns false. It costs no more than the search.
func (s *Set) Present(text []byte, found func(term int) bool) {
	s.each(text, func(m *Match) bool { return found(m.Term) })
}

// Occurs reports whether Present would find anything.
func (s *Set) Occurs(text []byte) bool { return s.Exceeds(text, 0) }

// Exceeds reports whether more than n places in a text start a term.
func (s *Set) Exceeds(text []byte, n int) bool {
	last := -1
	s.each(text, func(m *Match) bool {
		if m.Start > last {
			last, n = m.Start, n-1
		}
		return n >= 0
	})
	return n < 0
}

// Surely reports whether the first match that the search meets is one that
// stands in any context. If it is not, only Find can tell whether another does.
func (s *Set) Surely(text []byte) (sure bool) {
	s.each(text, func(m *Match) bool {
		sure = !m.Wrapped && !m.Emphasis && len(dropOpaque(text, []Match{*m})) == 1
		return false
	})
	return sure
}

// Holds reports whether a name holds one of the terms.
func (s *Set) Holds(name []byte) bool { return s.any(name, 0) }

// Ends reports whether a name ends in one of the terms.
func (s *Set) Ends(name []byte) bool { return s.any(name, len(name)) }

func (s *Set) any(name []byte, end int) (found bool) {
	s.each(name, func(m *Match) bool {
		found = m.End >= end && !m.Wrapped && !m.Emphasis
		return !found
	})
	return found
}
