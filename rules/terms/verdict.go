package terms

import (
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/phrase"
	"github.com/driftvet/driftvet/internal/refs"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// Why there is no fix, where more than one function gives the reason.
const (
	becausePath   = refs.BecausePath
	becauseLink   = refs.BecauseLink
	becauseModule = refs.BecauseModule
)

// A verdict is what the site of a hit means for its fix. The zero verdict is an
// unsafe fix that is spelled as a name and tied to no other use.
type verdict struct {
	noFix string // why there is no fix, if there is none
	safe  bool   // the fix cannot change what a program does

	role   rules.Role
	orFile bool // it stands for a file or folder, if one has that name

	asWords    bool // the replacement is written as words, and not as a name
	inSentence bool // an "a" or "an" before it is an article
	inProgram  bool // it is in code or a string, and not in a comment or a document
}

// spellAsName makes the hit a use of an identifier, in the given role.
func (v *verdict) spellAsName(role rules.Role) {
	v.role = role
	v.asWords = false
}

// verdictOn says what may be done with a hit where it stands.
func (c *fileCheck) verdictOn(at *site) verdict {
	v := c.verdictBySyntax(at)
	if v.noFix == "" {
		v.noFix = c.whyLeftAlone(at, v)
	}
	if v.safe && c.isDoubtful(at) {
		v.safe = false
	}
	if v.orFile {
		// A word beside a slash may be part of a path, and only the whole tree can
		// tell. If there is other cause for doubt too, it follows an identifier of that name.
		if v.role == rules.AsWords && !v.safe {
			v.role = rules.AsWordOrName
		}
		v.safe = false
	}
	return v
}

func (c *fileCheck) verdictBySyntax(at *site) verdict {
	var v verdict
	switch class := at.stretch.Class; {
	case c.language.IsProse():
		return c.inDocument(at)
	case class == syntax.InUnknown:
		return c.inUnknownLanguage(at)
	case class == syntax.InComment, syntax.IsDocstring(c.file, at.stretch):
		return c.inComment(at)
	case class == syntax.InString:
		v = c.inString(at)
	case class == syntax.InMarkup:
		v = c.inText(at)
	default:
		v = c.inCode(at)
	}
	v.safe = false
	v.inProgram = true
	return v
}

// whyLeftAlone returns why a hit gets no fix whatever the syntax around it, or "".
func (c *fileCheck) whyLeftAlone(at *site, v verdict) string {
	switch {
	case c.neverFixed != "":
		return c.neverFixed
	case slices.ContainsFunc(at.matches, func(match phrase.Match) bool { return match.Emphasis }):
		return "emphasis splits the phrase"
	case v.role != rules.AsCode && isCopyright(at.line):
		return "it is in a copyright line"
	case at.spaced && lexicon.EndsWith(at.before, "non-", "Non-"):
		return `the "non-" before it may belong to its first word alone`
	case v.role != rules.AsCode && syntax.IsInDrawnTable(c.file, at.start):
		return "the columns of a table depend on its width"
	}
	ending := c.unknownEnding(at.hit)
	if ending != "" {
		return "the new name's form in -" + strings.ToLower(ending) + " is not known; add a term for it"
	}
	return ""
}

// unknownEnding returns an ending of a hit that the new name is not known to take, or "".
func (c *checker) unknownEnding(h hit) string {
	for _, match := range h.matches {
		if _, ok := c.terms[match.Term].inflectedWord(match.Ending); !ok {
			return match.Ending
		}
	}
	return ""
}

// isDoubtful reports whether plain words of a sentence may yet be something else, or their fix is a guess.
func (c *fileCheck) isDoubtful(at *site) bool {
	everydayPhrase := at.spaced && c.anyTerm(at.hit, func(t *term) bool { return t.Ambiguous })
	// A longer compound may be the name of a package or a command, as "pay-gate-cli" is.
	inCompound := touchesHyphen(at.before, at.after)
	isHeading := syntax.Adornments(c.file, at.start) != nil
	return everydayPhrase || inCompound || isHeading || c.isGuess(at) || c.isSample || c.isUnsure()
}

// isGuess reports whether the text at a site may not be the term, or be spelled otherwise than the fix has it.
func (c *fileCheck) isGuess(at *site) bool {
	match := at.matches[0]
	t := c.terms[match.Term]
	switch {
	case match.Partial:
		return true
	case match.Ending != "":
		// "Masters" may be a degree, and the past of another verb may be irregular.
		return len(t.phrase.Words) == 1 || (!isPluralEnding(match.Ending) && !t.keepsLastWord())
	}
	// One word in capitals is often a constant.
	return at.oneWord && caseOf(at.old) == upper && at.old != t.Old
}

// anyTerm reports whether a test holds for one of the terms in a hit.
func (c *checker) anyTerm(h hit, test func(*term) bool) bool {
	return slices.ContainsFunc(h.matches, func(match phrase.Match) bool { return test(c.terms[match.Term]) })
}
