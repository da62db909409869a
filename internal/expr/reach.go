package expr

import (
	"regexp/syntax"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"
)

// A runeSet is sorted ranges of characters that do not overlap, each as its first and its last.
type runeSet []rune

func (s runeSet) has(r rune) bool {
	i := 2 * sort.Search(len(s)/2, func(i int) bool { return s[2*i+1] >= r })
	return i < len(s) && s[i] <= r
}

func (s runeSet) union(other runeSet) runeSet {
	ranges := slices.Collect(slices.Chunk(slices.Concat(s, other), 2))
	slices.SortFunc(ranges, slices.Compare)
	var united runeSet
	for _, bounds := range ranges {
		last := len(united) - 1
		if last > 0 && bounds[0] <= united[last] {
			united[last] = max(united[last], bounds[1])
		} else {
			united = append(united, bounds...)
		}
	}
	return united
}

// formsOf returns a character, with its other letter cases if anyCase is set.
func formsOf(r rune, anyCase bool) runeSet {
	forms := runeSet{r, r}
	for form := unicode.SimpleFold(r); anyCase && form != r; form = unicode.SimpleFold(form) {
		forms = forms.union(runeSet{form, form})
	}
	return forms
}

// A step bounds what one part of an expression can match: up to most characters of a set.
type step struct {
	set  runeSet
	most int
}

// unbounded is more characters than any text has.
const unbounded = 1 << 30

func stepOver(re *syntax.Regexp) step {
	var s step
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			s.set = s.set.union(formsOf(r, re.Flags&syntax.FoldCase != 0))
		}
		s.most = len(re.Rune)
	case syntax.OpCharClass:
		return step{set: re.Rune, most: 1}
	case syntax.OpAnyCharNotNL:
		return step{set: runeSet{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, most: 1}
	case syntax.OpAnyChar:
		return step{set: runeSet{0, unicode.MaxRune}, most: 1}
	}
	for _, sub := range re.Sub {
		inner := stepOver(sub)
		s.set = s.set.union(inner.set)
		if re.Op == syntax.OpConcat {
			s.most = int(min(int64(s.most)+int64(inner.most), unbounded))
		} else {
			s.most = max(s.most, inner.most)
		}
	}
	switch {
	case re.Op == syntax.OpStar, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Max < 0:
		s.most = unbounded
	case re.Op == syntax.OpRepeat:
		s.most = int(min(int64(s.most)*int64(re.Max), unbounded))
	}
	return s
}

// reachOnwards returns an offset that no match of the steps from an offset goes beyond.
// Each step takes all that it can, since to start later never makes the next one end sooner.
func reachOnwards(text []byte, at int, steps []step) int {
	for _, s := range steps {
		for range s.most {
			r, size := utf8.DecodeRune(text[at:])
			if size == 0 || !s.set.has(r) {
				break
			}
			at += size
		}
	}
	return at
}

// reachBackwards is reachOnwards in the other direction.
func reachBackwards(text []byte, at int, steps []step) int {
	for _, s := range steps {
		for range s.most {
			r, size := utf8.DecodeLastRune(text[:at])
			if size == 0 || !s.set.has(r) {
				break
			}
			at -= size
		}
	}
	return at
}
