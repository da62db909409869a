package terms

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/syntax"
)

// fewNames is how many names can be searched for at the cost of an index of them all.
const fewNames = 50

// uses holds where identifiers first stand in a file; -1 for one that it lacks.
type uses struct {
	first    map[string]int
	complete bool
}

// firstUse returns the offset of an identifier, if the file has it.
func (j *judge) firstUse(name string) (offset int, ok bool) {
	offset, ok = j.uses.first[name]
	switch {
	case ok || j.uses.complete:
		return offset, ok && offset >= 0
	case len(j.uses.first) == fewNames:
		j.uses = uses{j.indexUses(), true}
		return j.firstUse(name)
	case j.uses.first == nil:
		j.uses.first = map[string]int{}
	}
	offset = j.search(name)
	j.uses.first[name] = offset
	return offset, offset >= 0
}

func (j *judge) search(name string) int {
	if language := j.source.Language; language == syntax.Unknown || language == syntax.Shell {
		return indexWordFunc(j.text, name, func(at int) bool { return j.isUse(at, at+len(name)) })
	}
	// Tokens are fewer than the places where the name's first letter stands, and most have another length.
	for _, t := range j.source.Tokens {
		if int(t.End-t.Start) == len(name) && t.Kind == syntax.Name && string(j.text[t.Start:t.End]) == name {
			return int(t.Start)
		}
	}
	return -1
}

func (j *judge) indexUses() map[string]int {
	first := map[string]int{}
	for rest := j.text; len(rest) > 0; {
		rest = bytes.TrimLeftFunc(rest, func(r rune) bool { return !isNameRune(r) })
		start := len(j.text) - len(rest)
		rest = bytes.TrimLeftFunc(rest, isNameRune)
		end := len(j.text) - len(rest)
		if _, seen := first[string(j.text[start:end])]; !seen && j.isUse(start, end) {
			first[string(j.text[start:end])] = start
		}
	}
	return first
}

// isUse reports whether a word of the file is an identifier.
func (j *judge) isUse(start, end int) bool {
	t := j.source.Token(j.source.At(start))
	switch j.source.Language {
	case syntax.Unknown:
		return !j.looksCommented(start)
	case syntax.Shell:
		return t.Kind == syntax.Name || hasSuffix(j.text[:start], "$", "${")
	}
	// In JavaScript, $name and name$ are names of their own.
	return t.Kind == syntax.Name && int(t.Start) == start && int(t.End) == end
}
