package terms

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// everyTerm stands in place of a term's index for an exception to them all.
const everyTerm = -1

// exceptions are what a rule leaves alone. The shape of an entry decides how it is matched.
type exceptions struct {
	names    map[string]bool  // identifiers that no term touches, such as WHITE_LIST_V1
	literals map[int][]string // by term: other text with no space, such as "white-list.json"

	// An entry with a space is matched as a term is.
	phrases     []string
	phraseTerms []int       // by phrase: the term that it is an exception to
	phraseSet   *phrase.Set // nil if there are no phrases
}

func compileExceptions(terms []*term, keep []string) *exceptions {
	e := &exceptions{names: map[string]bool{}, literals: map[int][]string{}}
	e.add(everyTerm, keep)
	for i, t := range terms {
		e.add(i, t.Except)
		// Where "user" becomes "user account", the new name is no finding.
		oldLetters := strings.Join(t.phrase.Words, "")
		for _, name := range []string{t.New, t.NewProse} {
			newLetters := strings.Join(phrase.Parse(name).Words, "")
			if newLetters != oldLetters && strings.Contains(newLetters, oldLetters) {
				e.addPhrase(i, name)
			}
		}
	}
	if len(e.phrases) > 0 {
		e.phraseSet = phrase.Of(e.phrases...)
	}
	return e
}

func (e *exceptions) add(term int, entries []string) {
	for _, entry := range entries {
		entry = strings.TrimSpace(entry)
		switch {
		case strings.Contains(entry, " "):
			e.addPhrase(term, entry)
		case lexicon.IsName(entry):
			e.names[entry] = true
		case entry != "":
			e.literals[term] = append(e.literals[term], entry)
		}
	}
}

func (e *exceptions) addPhrase(term int, text string) {
	e.phrases = append(e.phrases, text)
	e.phraseTerms = append(e.phraseTerms, term)
}

// drop removes the matches that a phrase or a literal text spares.
func (e *exceptions) drop(file *rules.File, matches []phrase.Match) []phrase.Match {
	if e.phraseSet == nil && len(e.literals) == 0 {
		return matches
	}
	spared := map[int]cover.Set{} // by term
	if e.phraseSet != nil {
		for _, exception := range syntax.Find(file, e.phraseSet) {
			term := e.phraseTerms[exception.Term]
			spared[term] = spared[term].With(exception.Start, exception.End)
		}
	}
	return slices.DeleteFunc(matches, func(match phrase.Match) bool {
		overlaps := func(literal string) bool { return overlapsLiteral(file.Text, match, literal) }
		for _, term := range [...]int{everyTerm, match.Term} {
			if spared[term].Overlaps(match.Start, match.End) || slices.ContainsFunc(e.literals[term], overlaps) {
				return true
			}
		}
		return false
	})
}

// overlapsLiteral reports whether a literal text stands where it shares a byte with a match.
func overlapsLiteral(text []byte, match phrase.Match, literal string) bool {
	from := max(0, match.Start-len(literal)+1)
	to := min(len(text), match.End+len(literal)-1)
	distance := bytes.Index(text[from:to], []byte(literal))
	start := from + distance
	return distance >= 0 && lexicon.IsWhole(text, start, start+len(literal))
}
