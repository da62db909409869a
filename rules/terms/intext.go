package terms

import (
	"bytes"

	"github.com/driftvet/driftvet/internal/cover"
	"github.com/driftvet/driftvet/internal/frozen"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// inText gives the verdict on a hit in running text, by its shape and its neighbours.
// The verdicts for documents, comments and strings all start from it.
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
	// A route, a host or an address is spelled as words are, but something answers to it.
	v.safe = at.spaced || !isAddress(at.before, at.after)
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
	if !isParagraph || c.language.Conventions().Unmarked {
		v.safe = false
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
	switch {
	case syntax.IsReadByTool(c.file, at.start):
		v.safe = false
		if at.oneWord && v.noFix == "" {
			v.spellAsName(rules.AsMention)
			v.inSentence = false
		}
	case bytes.Count(at.before, []byte("`"))%2 == 1:
		v.safe = false // it is quoted as code
	}
	return v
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
