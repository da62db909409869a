package syntax

import (
	"bytes"
	"iter"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/rules"
)

// A wordIndex holds where the words of a file stand.
type wordIndex struct {
	searches int                // how often the text has been searched
	offsets  map[string][]int32 // of every word, once that has become cheaper than searching
}

// Occurrences is [lexicon.Occurrences] for a file in which many words may be looked for.
func Occurrences(file *rules.File, word string) iter.Seq[int] {
	const mostSearches = 40 // which take about as long as making the index
	index := rules.Derive(&file.Memo, func() *wordIndex { return &wordIndex{} })
	index.searches++
	// The index lacks a name with other marks in it, such as the pay-gate of a style sheet.
	if index.searches <= mostSearches || !lexicon.IsName(word) {
		return lexicon.Occurrences(file.Text, word)
	}
	if index.offsets == nil {
		index.offsets = map[string][]int32{}
		for start, end := range lexicon.Names(file.Text) {
			name := string(file.Text[start:end])
			index.offsets[name] = append(index.offsets[name], int32(start))
		}
	}
	return func(yield func(int) bool) {
		for _, offset := range index.offsets[word] {
			if !yield(int(offset)) {
				return
			}
		}
	}
}

// identifiersNamed yields the offsets at which a name stands in a file as an identifier,
// and not in a comment, a string or a longer name.
func identifiersNamed(file *rules.File, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := range Occurrences(file, name) {
			if isIdentifierAt(file, offset, offset+len(name)) && !yield(offset) {
				return
			}
		}
	}
}

// firstIdentifiers holds the answers of FirstIdentifier, with -1 for a name that the file lacks.
type firstIdentifiers map[string]int

// FirstIdentifier returns the offset at which a name first stands in a file as an identifier.
func FirstIdentifier(file *rules.File, name string) (offset int, ok bool) {
	known := rules.Derive(&file.Memo, func() firstIdentifiers { return firstIdentifiers{} })
	if _, ok := known[name]; !ok {
		known[name] = -1
		for offset := range identifiersNamed(file, name) {
			known[name] = offset
			break
		}
	}
	return known[name], known[name] >= 0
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
