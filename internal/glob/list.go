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
	pattern, negated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
	if pattern == "." {
		pattern = "**"
	}
	g, err := Compile(pattern)
	if err != nil {
		return nil, err
	}
	l = append(l, item{Glob: g, negated: negated})
	lastSegment := g.pattern[strings.LastIndexByte(g.pattern, '/')+1:]
	if strings.ContainsAny(lastSegment, "*?[") {
		return l, nil // It does not end in a plain name, or in a choice of them such as {src,lib}.
	}
	inside, err := Compile(strings.NewReplacer("/,", ",", "/}", "}").Replace(g.pattern) + "/**")
	return append(l, item{Glob: inside, negated: negated}), err
}

// TakesNothing reports whether the list has no pattern but those that take paths back out.
func (l List) TakesNothing() bool {
	return !slices.ContainsFunc(l, func(i item) bool { return !i.negated })
}

// MustList compiles patterns that are part of the program.
func MustList(patterns ...string) List {
	var l List
	for _, pattern := range patterns {
		var err error
		l, err = l.Add(pattern)
		if err != nil {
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
		item := &l[i]
		if !item.mayReach(folder) {
			continue
		}
		if !item.isForWholeFolders() {
			narrowed = append(narrowed, *item)
		} else if item.Match(folder + anyName) {
			// It matches every file here, so no earlier pattern can decide.
			narrowed = append(narrowed[:0], *item)
		}
	}
	return narrowed
}

// Covers reports whether the list takes in every file under a folder (ending in
// a slash), so that a walk need not enter it.
func (l List) Covers(folder string) bool {
	for i := range slices.Backward(l) {
		item := &l[i]
		if item.negated && strings.HasPrefix(folder, item.prefix) {
			return false // It may take some file back out.
		}
		if !item.negated && item.mayReach(folder) && item.isForWholeFolders() && item.Match(folder+anyName) {
			return true
		}
	}
	return false
}

// mayReach reports whether a file directly in a folder might match. It rules out most folders at little cost.
func (g *Glob) mayReach(folder string) bool {
	return strings.HasPrefix(folder, g.prefix) && strings.Contains(folder, g.infix)
}

// isForWholeFolders reports whether the pattern gives one answer for all the files of a folder.
func (g *Glob) isForWholeFolders() bool { return strings.HasSuffix(g.pattern, "/**") }

// anyName stands for every file of a folder, where a pattern is for whole folders.
const anyName = "x"
