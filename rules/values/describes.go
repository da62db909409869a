package values

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/syntax"
)

// This file tells a string that is about a field from one that the field holds.
// A renamed value never comes here, since that is known to be stale.

const (
	// notValues are what a field is paired with in a query, a schema or a validator.
	notValues = "asc desc ascending descending string str text varchar char enum keyword category object" +
		" required optional nullable"
	// aboutField are the words that start the name of a text about a field, as in colSize.
	aboutField = "col column key field header param attr prop label title msg err help hint"
)

// describes reports whether a string is the name of a field, its label, its type or its order.
func (s set) describes(name, value string) bool {
	nameWords := lowerWords(name)
	valueWords := lowerWords(value)
	if len(nameWords) == 0 || len(valueWords) == 0 {
		return true
	}
	ownName := strings.Join(nameWords, "")
	squeezed := strings.Join(valueWords, "")
	switch {
	case strings.HasSuffix(ownName, squeezed) && len(squeezed) >= len(nameWords[len(nameWords)-1]):
		return true
	case strings.HasSuffix(squeezed, strings.Join(lowerWords(s.name), "")), lexicon.Among(squeezed, notValues):
		return true
	case len(nameWords) > 1 && lexicon.Among(nameWords[0], aboutField) && !s.isOwnWord(nameWords[0]):
		return true
	}
	// A label or a path has a sort of character that no value of the set has.
	for _, isOfSort := range []func(rune) bool{unicode.IsSpace, isPunctuation, isBeyondASCII} {
		has := func(text string) bool { return strings.ContainsFunc(text, isOfSort) }
		if has(value) && !slices.ContainsFunc(s.allow, has) {
			return true
		}
	}
	return isCapitalised(value) && !slices.ContainsFunc(s.allow, isCapitalised)
}

// isOwnWord reports whether a word is part of the set's name, as "key" is of "key type".
func (s set) isOwnWord(word string) bool { return slices.Contains(lowerWords(s.name), word) }

// isOld reports whether a value was renamed, in whatever letter case.
func (s set) isOld(value string) bool {
	return slices.ContainsFunc(s.renamed, func(r renamedValue) bool { return strings.EqualFold(r.old, value) })
}

func isPunctuation(r rune) bool {
	return !lexicon.IsAlphanumeric(r) && !unicode.IsSpace(r) && r != '_' && r != '-'
}

func isBeyondASCII(r rune) bool { return r > unicode.MaxASCII }

// isCapitalised is true of "Size", and not of "SIZE" or "size".
func isCapitalised(text string) bool {
	return lexicon.StartsUpper(text) && strings.ContainsFunc(text, unicode.IsLower)
}

func lowerWords(text string) []string {
	words := phrase.Split(text)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// isInTableOfTexts reports whether a use is an entry of something like `labels = {...}`.
func isInTableOfTexts(u use) bool {
	entry := u.value.Parent
	if !entry.Is(syntax.Entry) || !entry.Parent.Is(syntax.Mapping, syntax.Composite) {
		return false
	}
	return slices.ContainsFunc(entry.Parent.Receivers(), func(table *syntax.Node) bool {
		words := lowerWords(string(table.Content()))
		if len(words) == 0 {
			return false
		}
		// "headers", "params" and "fields" hold values as often as texts.
		last := words[len(words)-1]
		return lexicon.Among(last, "labels titles captions headings columns aliases messages errors hints texts"+
			" tooltips placeholders descriptions icons translations map mapping")
	})
}
