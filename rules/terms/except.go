package terms

import (
	"bytes"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// everyTerm stands in place of a term's index for an exception to them all.
const everyTerm = -1

type exceptions struct {
	names    map[string]bool  // identifiers that no term touches
	literals map[int][]string // by term: text such as "white-list.json"
	phrases  *phrase.Set      // or nil
	owners   []int            // by phrase: its term
}

func compileExceptions(terms []*term, keep []string) *exceptions {
	e := &exceptions{names: map[string]bool{}, literals: map[int][]string{}}
	var phrases []string
	addPhrase := func(owner int, text string) { phrases, e.owners = append(phrases, text), append(e.owners, owner) }
	add := func(owner int, texts []string) {
		for _, text := range texts {
			switch text = strings.TrimSpace(text); {
			case strings.Contains(text, " "):
				addPhrase(owner, text)
			case isName(text):
				e.names[text] = true
			case text != "":
				e.literals[owner] = append(e.literals[owner], text)
			}
		}
	}
	add(everyTerm, keep)
	for i, t := range terms {
		add(i, t.Except)
		// Where "user" becomes "user account", the new name is no finding.
		old := strings.Join(t.phrase.Words, "")
		for _, name := range []string{t.New, t.NewProse} {
			if letters := strings.Join(phrase.Parse(name).Words, ""); letters != old && strings.Contains(letters, old) {
				addPhrase(i, name)
			}
		}
	}
	if phrases != nil {
		e.phrases = phrase.Of(phrases...)
	}
	return e
}

// drop removes the matches that a phrase or a literal text spares.
func (e *exceptions) drop(file *rules.File, matches []phrase.Match) []phrase.Match {
	if len(matches) == 0 || e.phrases == nil && len(e.literals) == 0 {
		return matches
	}
	spared := map[int]cover.Set{}
	if e.phrases != nil {
		for _, m := range syntax.Find(file, e.phrases) {
			spared[e.owners[m.Term]] = spared[e.owners[m.Term]].With(m.Start, m.End)
		}
	}
	return slices.DeleteFunc(matches, func(m phrase.Match) bool {
		for _, owner := range [...]int{everyTerm, m.Term} {
			if spared[owner].Overlaps(m.Start, m.End) ||
				slices.ContainsFunc(e.literals[owner], func(literal string) bool { return touches(file.Text, m, literal) }) {
				return true
			}
		}
		return false
	})
}

// touches reports whether a literal text overlaps a match.
func touches(text []byte, m phrase.Match, literal string) bool {
	from := max(0, m.Start-len(literal)+1)
	i := bytes.Index(text[from:min(len(text), m.End+len(literal)-1)], []byte(literal))
	return i >= 0 && isWhole(text, from+i, from+i+len(literal))
}
