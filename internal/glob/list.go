package glob

import (
	"slices"
	"strings"
)

// A List is a run of patterns of which the last that matches decides. One that
// starts with "!" takes paths back out, and one that ends in a plain name also
// stands for all that is in a folder of that name.
type List []item

type item struct {
	Glob
	negated bool
}

// Add returns the list with one more pattern at its end. Like append, it may use the memory of l.
func (l List) Add(pattern string) (List, error) {
	pattern, negated := strings.CutPrefix(pattern, "!")
	g, err := Compile(pattern)
	if err != nil {
		return nil, err
	}
	l = append(l, item{g, negated})
	if g.suffix == g.pattern[strings.LastIndexByte(g.pattern, '/')+1:] {
		inside, err := Compile(g.pattern + "/**")
		return append(l, item{inside, negated}), err
	}
	return l, nil
}

// MustList compiles patterns that are part of the program.
func MustList(patterns ...string) List {
	var l List
	for _, pattern := range patterns {
		var err error
		if l, err = l.Add(pattern); err != nil {
			panic(err)
		}
	}
	return l
}

// Match reports whether the list takes in the file at path.
func (l List) Match(path string) bool {
	for i := range slices.Backward(l) {
		if l[i].Match(path) {
			return !l[i].negated
		}
	}
	return false
}

// In narrows the list to what can decide about the files directly in a folder
// ("" or ending in a slash), so that patterns for whole folders are tried once.
func (l List) In(folder string) List {
	var narrowed List
	for i := range l {
		switch it := &l[i]; {
		case !it.mayReach(folder):
		case !strings.HasSuffix(it.pattern, "/**"):
			narrowed = append(narrowed, *it)
		case it.Match(folder + "x"):
			narrowed = append(narrowed[:0], *it)
		}
	}
	return narrowed
}

// Covers reports whether the list takes in every file under a folder (ending in
// a slash), so that a walk need not enter it.
func (l List) Covers(folder string) bool {
	for i := range slices.Backward(l) {
		it := &l[i]
		if it.negated && strings.HasPrefix(folder, it.prefix) {
			return false
		}
		if !it.negated && it.mayReach(folder) && strings.HasSuffix(it.pattern, "/**") && it.Match(folder+"x") {
			return true
		}
	}
	return false
}

// mayReach rules out most folders for a pattern at little cost.
func (g *Glob) mayReach(folder string) bool {
	return strings.HasPrefix(folder, g.prefix) && strings.Contains(folder, g.folder)
}
