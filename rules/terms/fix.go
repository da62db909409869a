package terms

import (
	"github.com/driftvet/driftvet/internal/syntax"
	"github.com/driftvet/driftvet/rules"
)

// terseFixes stand for all the fixes whose edits are not wanted. Nothing changes them.
var terseFixes = [...]rules.Fix{{Safe: false}, {Safe: true}}

func terseFix(isSafe bool) *rules.Fix {
	if isSafe {
		return &terseFixes[1]
	}
	return &terseFixes[0]
}

// fixFor returns the fix that makes a change, and mends the "a" or "an" before it.
func (c *fileCheck) fixFor(at *site, v verdict, change change) *rules.Fix {
	if c.file.Terse {
		return terseFix(v.safe)
	}
	fix := &rules.Fix{Safe: v.safe}
	if v.inSentence {
		article, ok := mendArticle(c.file.Text[:change.start], change.text)
		if ok && article.start >= at.roomStart && syntax.ReadTogether(c.file, article.start, at.start) {
			fix.Edits = append(fix.Edits, keepUnderlined(c.file, c.file.Edit(article.start, article.end, article.text))...)
		}
	}
	fix.Edits = append(fix.Edits, keepUnderlined(c.file, c.file.Edit(change.start, change.end, change.text))...)
	return fix
}
