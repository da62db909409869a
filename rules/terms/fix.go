package terms

import (
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// fixFor returns the fix that makes a change, and mends the "a" or "an" before it.
func (c *fileCheck) fixFor(at *site, v verdict, change change) *rules.Fix {
	fix := &rules.Fix{Safe: v.safe}
	if c.file.Terse {
		return fix
	}
	if v.inSentence {
		article, ok := mendArticle(c.file.Text[:change.start], change.text)
		if ok && article.start >= at.roomStart && syntax.ReadTogether(c.file, article.start, at.start) {
			fix.Edits = append(fix.Edits, keepUnderlined(c.file, c.file.Edit(article.start, article.end, article.text))...)
		}
	}
	fix.Edits = append(fix.Edits, keepUnderlined(c.file, c.file.Edit(change.start, change.end, change.text))...)
	return fix
}
