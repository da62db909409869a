package syntax

import (
	"bytes"

	"github.com/driftvet/driftvet/rules"
)

// IsInExample reports whether an offset of a comment or a docstring is in a sample of code
// that is marked as one: by a fence, a doctest's prompt or a tag such as @example.
func IsInExample(file *rules.File, offset int) bool {
	examples := exampleReader{conventions: LanguageAt(file, offset).Conventions()}
	first, last := commentsAround(file, offset)
	for part := range stretchesFrom(file, first, last) {
		start := part.ContentStart
		if start == part.ContentEnd {
			examples.isCode(nil)
		}
		for line := range bytes.Lines(file.Text[start:part.ContentEnd]) {
			isCode := examples.isCode(bytes.TrimSpace(bytes.TrimLeft(line, commentMargin)))
			start += len(line)
			if offset < start {
				return isCode
			}
		}
	}
	return false
}
