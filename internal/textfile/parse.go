package textfile

import (
	"path"
	"strings"

	"github.com/driftvet/driftvet/internal/markdown"
)

// LimitToParse returns the limit for a file that a rule will parse whole.
func LimitToParse(file string) Limit {
	switch {
	case strings.EqualFold(path.Ext(file), ".pen"):
		return PenLimit
	case markdown.IsPath(file):
		return MarkdownLimit
	}
	return TextLimit
}
