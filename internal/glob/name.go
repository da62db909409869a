package glob

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/driftvet/driftvet/internal/quote"
)

// A Name is a pattern for an identifier, such as "Legacy*". Letter case counts.
type Name struct{ pattern string }

// CompileName checks and prepares a pattern for names.
func CompileName(pattern string) (Name, error) {
	pattern = norm.NFC.String(strings.TrimSpace(pattern))
	if err := checkMarks(pattern); err != nil {
		return Name{}, fmt.Errorf("bad glob %s: %w", quote.Text(pattern), err)
	}
	return Name{pattern: pattern}, nil
}

// Match reports whether the whole of a name matches.
func (n Name) Match(name string) bool {
	return doublestar.MatchUnvalidated(n.pattern, norm.NFC.String(name))
}
