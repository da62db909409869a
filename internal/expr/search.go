package expr

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"unicode/utf8"
)

// A window is a part of a text that regexp is shown. It is whole lines, or else has one character
// more on either side than any match in it can take, so ^, $ and \b see what is really there.
type window struct{ start, end int }

// A Search gives the matches in one text, in order.
type Search struct {
	expr    *Expr
	text    []byte
	windows []window // those that are left, sorted and apart
	from    int      // where the next match may start
	lastEnd int      // of the match before
}

// Search starts to look for the expression in a text.
func (e *Expr) Search(text []byte) *Search {
	return &Search{expr: e, text: text, windows: e.windowsIn(text), lastEnd: -1}
}

// All yields what [Search.Next] returns, for each match in a text.
func (e *Expr) All(text []byte) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		search := e.Search(text)
		match := search.Next()
		for match != nil && yield(match) {
			match = search.Next()
		}
	}
}

func (e *Expr) windowsIn(text []byte) []window {
	whole := []window{{start: 0, end: len(text)}}
	switch {
	case e.lineTest != nil:
		return e.lineTest.windowsIn(text)
	case e.anchors == nil:
		return whole
	}
	var windows []window
	// Many hits that each reach far would take quadratic time, and would save regexp nothing.
	budget := 4 * len(text)
	e.finder().Search(text, func(at, literal int) bool {
		a := &e.anchors[literal]
		start := reachBackwards(text, at, a.before)
		end := reachOnwards(text, at, a.onwards)
		_, sizeBefore := utf8.DecodeLastRune(text[:start])
		_, sizeAfter := utf8.DecodeRune(text[end:])
		windows = append(windows, window{start: start - sizeBefore, end: end + sizeAfter})
		budget -= end - start + len(a.before) + len(a.onwards)
		if a.anywhere {
			budget = -1
		}
		return budget >= 0
	})
	if budget < 0 {
		return whole
	}
	return merge(windows)
}

// merge sorts windows in place, and joins those that overlap.
func merge(windows []window) []window {
	slices.SortFunc(windows, func(a, b window) int { return cmp.Compare(a.start, b.start) })
	merged := windows[:0]
	for _, w := range windows {
		last := len(merged) - 1
		if last >= 0 && w.start <= merged[last].end {
			merged[last].end = max(merged[last].end, w.end)
		} else {
			merged = append(merged, w)
		}
	}
	return merged
}

// Next returns the offsets of the next match and of its groups, or nil. The matches
// are those of [regexp.Regexp.FindAllSubmatchIndex].
func (s *Search) Next() []int {
	for len(s.windows) > 0 {
		match := s.firstIn(s.windows[0])
		if match == nil {
			s.windows = s.windows[1:]
			continue
		}
		isEmpty := match[0] == match[1]
		followsLast := match[0] == s.lastEnd
		s.lastEnd = match[1]
		s.from = match[1]
		if isEmpty {
			_, size := utf8.DecodeRune(s.text[s.from:])
			s.from += max(size, 1)
		}
		if !isEmpty || !followsLast {
			return match
		}
	}
	return nil
}

// Instead returns the match that starts at a character inside the last one, or nil. If
// there is one that is not empty, it takes the place of the last, and the search goes on after it.
func (s *Search) Instead(offset int) []int {
	match := s.matchAfter(s.expr.rightAfterOne(), offset, s.windows[0])
	if match == nil || match[0] == match[1] {
		return nil
	}
	s.from = match[1]
	s.lastEnd = match[1]
	return match
}

func (s *Search) firstIn(w window) []int {
	if s.from > w.end {
		return nil
	}
	if s.from <= w.start {
		return shift(s.expr.FindSubmatchIndex(s.text[w.start:w.end]), w.start)
	}
	return s.matchAfter(s.expr.afterOne(), s.from, w)
}

// matchAfter runs a form of the expression that first takes one character, from the one before an offset.
func (s *Search) matchAfter(form *regexp.Regexp, offset int, w window) []int {
	_, size := utf8.DecodeLastRune(s.text[:offset])
	start := offset - size
	match := form.FindSubmatchIndex(s.text[start:w.end])
	if match == nil {
		return nil
	}
	return shift(match[2:], start)
}

func shift(match []int, by int) []int {
	for i, offset := range match {
		if offset >= 0 {
			match[i] += by
		}
	}
	return match
}
