package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// objection returns why a change must not be made at a site that could take another, or "".
func (c *fileCheck) objection(at *site, v verdict, change change) string {
	_, _, hyphenated := c.hyphenatedAround(at, v)
	isIdentifier := v.role == rules.AsCode && at.oneWord && !hyphenated
	inCode := at.stretch.Class == syntax.InCode
	switch {
	case isIdentifier && !canBeIdentifier(change.text):
		return quote.Text(change.text) + " cannot be an identifier"
	case inCode && v.role == rules.AsCode && !at.spaced && strings.Contains(change.text, " "):
		return quote.Text(change.text) + " cannot be a name here"
	case inCode && c.language.Reserves(at.old):
		return "it is a keyword"
	case inCode && c.language.Reserves(change.text):
		return quote.Text(change.text) + " is a keyword"
	case c.bringsPunctuation(at, change):
		return "the new name has punctuation that means something here"
	case v.inProgram && c.isFlagged(at):
		return "it is assigned from a flag that means something else, and a new name would hide that"
	case c.staysRetired(at, v, change):
		return "the result would hold a retired term too"
	case !v.inProgram && isBeside(at, unwrap(change.text)):
		return "the line has the new name too, and may be about the change"
	}
	return ""
}

// isBeside reports whether the line of a site has a word outside the hit. One of the old
// name's own words does not count, since a text that has the longer name will have that too.
func isBeside(at *site, word string) bool {
	if strings.Contains(at.old, word) {
		return false
	}
	return lexicon.HasWord(at.before, word) || lexicon.HasWord(at.after, word)
}

func canBeIdentifier(text string) bool {
	return lexicon.IsName(text) && !unicode.IsDigit(lexicon.FirstRune(text))
}

// bringsPunctuation reports whether a change brings in a character that could end or
// alter the comment, string or markup that it is in.
func (c *fileCheck) bringsPunctuation(at *site, change change) bool {
	if lexicon.IsName(change.text) {
		return false
	}
	const anywhere = `"\*>`
	special := anywhere
	switch {
	case at.stretch.Class == syntax.InString:
		special = anywhere + "'`$%{}#:"
	case at.stretch.Class == syntax.InMarkup && c.language.IsCode():
		special = anywhere + "<{}"
	}
	return strings.ContainsFunc(change.text, func(r rune) bool {
		return strings.ContainsRune(special, r) && !strings.ContainsRune(at.old, r)
	})
}

// staysRetired reports whether a second run would change the text again. With
// "old list=list", the words "old old list" would become "old list".
func (c *fileCheck) staysRetired(at *site, v verdict, change change) bool {
	if !v.asWords {
		return at.name.staysRetired.of(change.text, func() bool { return c.changesAgain(nil, change, nil, false) })
	}
	const margin = 48
	before := c.file.Text[max(at.roomStart, change.start-margin):change.start]
	after := c.file.Text[change.end:min(at.roomEnd, change.end+margin)]
	return c.changesAgain(before, change, after, true)
}

// changesAgain reports whether the result of a change, between two texts, would have a finding.
func (c *checker) changesAgain(before []byte, change change, after []byte, asWords bool) bool {
	result := slices.Concat(before, []byte(unwrap(change.text)), after)
	if !c.retired().Occurs(result) {
		return false
	}
	hits, _ := c.find(&rules.File{Path: ".txt", Text: result}, nil)
	return slices.ContainsFunc(hits, func(h hit) bool {
		touchesChange := h.end > len(before) && h.start < len(result)-len(after)
		second, hasNewName := c.respell(result, h, asWords)
		return touchesChange && (!hasNewName || !second.isIdle(result))
	})
}
