package terms

import (
	"strings"

	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// fixFor returns the fix that makes a change, and mends the "a" or "an" before it.
func (c *fileCheck) fixFor(at *site, v verdict, change change) *rules.Fix {
	fix := &rules.Fix{Safe: v.safe}
	if v.inSentence {
		article, ok := mendArticle(c.file.Text[:change.start], change.text)
		if ok && article.start >= at.roomStart && syntax.ReadTogether(c.file, article.start, at.start) {
			fix.Edits = append(fix.Edits, c.file.Edit(article.start, article.end, article.text))
		}
	}
	fix.Edits = append(fix.Edits, c.file.Edit(change.start, change.end, change.text))
	return fix
}

// renameFor ties a hit to the other uses of its name. It returns nil if the hit has no bearing on them.
func (c *fileCheck) renameFor(at *site, v verdict, change change) *rules.Rename {
	if v.role == rules.AsWords && !v.orFile {
		return nil
	}
	// The key of a saved-key term is meant to stay while the identifier is renamed.
	if v.role == rules.AsKey && !c.anyTerm(at.hit, func(t *term) bool { return !t.SavedKey }) {
		return nil
	}
	rename := &rules.Rename{Old: at.old, New: change.text, Role: v.role, OrFile: v.orFile}
	switch v.role {
	case rules.AsCode, rules.AsKey:
		rename.Obstacle = v.noFix
	case rules.AsMention:
		rename.Old = at.nameOfOption(rename.Old)
		rename.New = at.nameOfOption(rename.New)
	default:
	}
	return rename
}

// nameOfOption returns the name that parsers of the command line give to the option
// at the site, with text in place of the hit: --no-white-list becomes no_white_list.
// If the site is in no option, it returns the text.
func (at *site) nameOfOption(text string) string {
	start := optionStart(at.before)
	if start < 0 {
		return text
	}
	option := string(at.before[start:]) + text + string(leading(at.after, inOption))
	return strings.ReplaceAll(option, "-", "_")
}
