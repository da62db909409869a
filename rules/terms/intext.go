package terms

import (
	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// inText gives the verdict on a hit in running text, by its shape and its neighbours.
// The verdicts for documents, comments and strings all start from it. It is never safe.
func (c *fileCheck) inText(at *site) verdict {
	v := verdict{inSentence: true}
	if !at.spaced {
		isPath, besideSlash := pathAround(c.file.Text, at.start, at.end)
		v.orFile = besideSlash
		if isPath && !isPlaceholder(at.before, at.after) {
			v.noFix = becausePath
			return v
		}
	}
	isOption := !at.spaced && optionStart(at.before) >= 0
	if at.nameShape || isOption || (at.oneWord && isPunctuatedAsCode(at.before, at.after)) {
		v.role = rules.AsMention
		return v
	}
	v.asWords = true
	return v
}

// inDocument gives the verdict on a hit in a file of prose.
func (c *fileCheck) inDocument(at *site) verdict {
	region := syntax.ProseKind(c.file, at.start)
	if region == markdown.InTarget || (region == markdown.InHTML && c.isInLinkTarget(at)) {
		return verdict{noFix: becauseLink}
	}
	v := c.inText(at)
	isParagraph := region == markdown.InProse || region == markdown.InComment
	if isParagraph && v.asWords && !c.language.Conventions().Unmarked {
		v.safe = syntax.WordingAt(c.file, at.start, at.end) == syntax.PlainProse
	}
	if region == markdown.InCodeSpan || region == markdown.InCodeBlock {
		v.inSentence = region == markdown.InCodeSpan || at.spaced
		if at.oneWord {
			v.spellAsName(rules.AsMention)
		}
	}
	return v
}

// linkTargets holds the targets of a document's links, those in HTML too.
type linkTargets struct{ cover.Set }

func (c *fileCheck) isInLinkTarget(at *site) bool {
	targets := rules.Derive(&c.file.Memo, func() linkTargets {
		var targets cover.Set
		for _, link := range syntax.Document(c.file).Links {
			if !link.Reference {
				targets = targets.With(link.Start, link.End)
			}
		}
		return linkTargets{targets}
	})
	return targets.Overlaps(at.start, at.end)
}

// inComment gives the verdict on a hit in a comment or a docstring.
func (c *fileCheck) inComment(at *site) verdict {
	if c.language.ListsPaths(at.before) {
		return verdict{noFix: becausePath}
	}
	v := c.inText(at)
	if at.nameShape || v.noFix != "" {
		return v
	}
	switch wording := syntax.WordingAt(c.file, at.start, at.end); {
	case at.oneWord && c.namesCode(at, wording):
		v.spellAsName(rules.AsMention)
		v.inSentence = wording >= syntax.NearProse
	case v.asWords:
		v.safe = wording == syntax.PlainProse
	}
	return v
}

// namesCode reports whether one word of a comment stands for an identifier. In a sentence it does
// if the file has a name with the same capital, as in "Roster holds the players" above a type.
func (c *fileCheck) namesCode(at *site, wording syntax.Wording) bool {
	if wording == syntax.LikeCode {
		return true
	}
	if wording != syntax.BareWords && !lexicon.StartsUpper(at.old) {
		return false
	}
	_, isIdentifier := syntax.FirstIdentifier(c.file, at.old)
	return isIdentifier && !c.language.Conventions().BareText
}

// inUnknownLanguage gives the verdict on a hit in a file whose comments cannot be told from its code.
func (c *fileCheck) inUnknownLanguage(at *site) verdict {
	v := c.inText(at)
	v.safe = false
	isLicence := frozen.Of(c.file) == frozen.Licence
	// Any lone word may be an identifier, as in Perl's paygate().
	if at.oneWord && v.noFix == "" && !isLicence && !syntax.LooksCommented(c.file, at.start) {
		v.spellAsName(rules.AsCode)
		v.inSentence = false
	}
	return v
}
