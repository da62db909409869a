package terms

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/glob"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// everyTerm stands in place of a term's index for an exception to them all.
const everyTerm = -1

// exceptions are what a rule leaves alone. The shape of an entry decides how it is matched.
type exceptions struct {
	names    map[string]bool     // identifiers that no term touches, such as WHITE_LIST_V1
	literals map[int][]string    // by term: other text with no space, such as "white-list.json"
	globs    map[int][]glob.Name // by term: patterns for names, such as "Legacy*"

	// An entry with a space, or in a script that needs none, is matched as a term is.
	phrases     []string
	phraseTerms []int       // by phrase: the term that it is an exception to
	phraseSet   *phrase.Set // nil if there are no phrases
}

// checkException refuses an entry that would not spare what its writer meant.
func checkException(entry string, notation phrase.Notation) error {
	err := notation.CheckException(entry)
	if err == nil && !isPhrase(entry) && strings.Contains(entry, "*") {
		_, err = glob.CompileName(entry)
	}
	return err
}

func isPhrase(entry string) bool {
	isGlob := strings.ContainsAny(entry, wildcards)
	isUnspaced := strings.ContainsFunc(entry, phrase.IsUnspaced) && !isGlob
	return isUnspaced || strings.ContainsFunc(strings.TrimSpace(entry), unicode.IsSpace)
}

// wildcards are the marks that make an entry a glob.
const wildcards = "*?[{"

func compileExceptions(terms []*term, keep []string) *exceptions {
	e := &exceptions{names: map[string]bool{}, literals: map[int][]string{}, globs: map[int][]glob.Name{}}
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
		entry = norm.NFC.String(strings.TrimSpace(entry))
		switch {
		case isPhrase(entry):
			e.addPhrase(term, entry)
		case lexicon.IsName(entry):
			e.names[entry] = true
		default:
			e.addText(term, entry)
		}
	}
}

// addText adds an entry with punctuation. One such as "hosts[0]" may be a piece of code or a glob, so it is both.
func (e *exceptions) addText(term int, entry string) {
	e.literals[term] = append(e.literals[term], slices.Compact([]string{entry, norm.NFD.String(entry)})...)
	pattern, err := glob.CompileName(entry)
	if err == nil && strings.ContainsAny(entry, wildcards) {
		e.globs[term] = append(e.globs[term], pattern)
	}
}

// hasName reports whether an entry is exactly an identifier.
func (e *exceptions) hasName(identifier []byte) bool {
	return len(e.names) > 0 && e.names[plainName(identifier)]
}

// plainName returns a name with composed accents, and without the backslashes that escape its underscores.
func plainName(name []byte) string { return norm.NFC.String(strings.ReplaceAll(string(name), `\`, "")) }

func (e *exceptions) addPhrase(term int, text string) {
	e.phrases = append(e.phrases, text)
	e.phraseTerms = append(e.phraseTerms, term)
}

// drop removes the matches that a phrase, a literal text or a glob spares.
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
			if matchesName(file.Text, match, e.globs[term]) {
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
	for ; ; from++ {
		distance := bytes.Index(text[from:to], []byte(literal))
		if distance < 0 {
			return false
		}
		from += distance
		if !phrase.InsideName(text, from) && !phrase.InsideName(text, from+len(literal)) {
			return true
		}
	}
}

// matchesName reports whether a glob matches the identifier around a match, or the longer
// name that hyphens, dots or slashes make of it, such as "legacy-white-list.json".
func matchesName(text []byte, match phrase.Match, globs []glob.Name) bool {
	if len(globs) == 0 {
		return false
	}
	// The text is clipped, so that many matches in one very long name take linear time.
	const reach = 256
	from := max(0, match.Start-reach)
	text = text[from:min(len(text), match.End+reach)]
	start, end := phrase.Identifier(text, phrase.Match{Start: match.Start - from, End: match.End - from})
	for _, marks := range [...]string{"", "-", "-.", "-./"} {
		inName := func(r rune) bool { return lexicon.IsNameRune(r) || strings.ContainsRune(marks, r) }
		first := start
		last := end
		if marks != "" {
			first = len(bytes.TrimRightFunc(text[:start], inName))
			last = len(text) - len(bytes.TrimLeftFunc(text[end:], inName))
		}
		name := strings.TrimRight(plainName(text[first:last]), ".") // A full stop may end the sentence.
		if slices.ContainsFunc(globs, func(pattern glob.Name) bool { return pattern.Match(name) }) {
			return true
		}
	}
	return false
}
