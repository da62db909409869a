package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// fewNames is how many names can be searched for at the cost of an index of them all.
const fewNames = 20

// identifierIndex holds where identifiers first stand in a file.
type identifierIndex struct {
	first    map[string]int // -1 for a name that the file lacks
	complete bool           // it has every identifier of the file
}

// FirstIdentifier returns the offset at which a name first stands in a file as an
// identifier, and not in a comment, a string or a longer name.
func FirstIdentifier(file *rules.File, name string) (offset int, ok bool) {
	index := rules.Derive(&file.Memo, func() *identifierIndex { return &identifierIndex{first: map[string]int{}} })
	_, searched := index.first[name]
	switch {
	case searched, index.complete:
	case len(index.first) < fewNames:
		index.first[name] = searchIdentifier(file, name)
	default:
		*index = identifierIndex{first: allIdentifiers(file), complete: true}
	}
	offset, ok = index.first[name]
	return offset, ok && offset >= 0
}

func searchIdentifier(file *rules.File, name string) int {
	for offset := range lexicon.Occurrences(file.Text, name) {
		if isIdentifierAt(file, offset, offset+len(name)) {
			return offset
		}
	}
	return -1
}

func allIdentifiers(file *rules.File) map[string]int {
	first := map[string]int{}
	for start, end := range lexicon.Names(file.Text) {
		_, seen := first[string(file.Text[start:end])]
		if !seen && isIdentifierAt(file, start, end) {
			first[string(file.Text[start:end])] = start
		}
	}
	return first
}

// isIdentifierAt reports whether a whole word of a file is an identifier.
func isIdentifierAt(file *rules.File, start, end int) bool {
	here := At(file, start)
	switch {
	case here.Class == InUnknown:
		return !LooksCommented(file, start)
	case Detect(file).Conventions().BareText:
		return here.Class == InCode || lexicon.EndsWith(file.Text[:start], "$", "${")
	}
	// The bounds must agree, since in JavaScript $name and name$ are names of their own.
	return here.Class == InCode && here.Start == start && here.End == end
}

// LooksCommented reports whether the line of an offset starts as comments do in most
// languages. It is a guess, for a file whose language is unknown.
func LooksCommented(file *rules.File, offset int) bool {
	const deepestIndent = 80
	start, _ := file.LineBounds(offset)
	end := max(start, min(offset, start+deepestIndent))
	line := bytes.TrimLeft(file.Text[start:end], " \t")
	return lexicon.StartsWith(line, "# ", "// ", "/* ", "* ", "; ", "-- ", "<!-- ")
}
