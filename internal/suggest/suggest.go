// Package suggest finds the right name nearest to a mistyped one.
package suggest

import (
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/driftvet/driftvet/internal/quote"
)

const (
	// maxCompared bounds the bytes that the quadratic comparison sees. Nobody mistypes a longer name.
	maxCompared = 100
	// maxListed is how many choices a message may spell out.
	maxListed = 12
)

// Nearest returns the choice that takes the fewest edits to reach from got,
// letter case aside, and whether it is near enough to be what was meant.
func Nearest(got string, choices []string) (nearest string, near bool) {
	if len(choices) == 0 {
		return "", false
	}
	got = normalize(got)
	fewestEdits := math.MaxInt
	for _, choice := range choices {
		edits := levenshtein.ComputeDistance(got, normalize(choice))
		if edits < fewestEdits {
			nearest = choice
			fewestEdits = edits
		}
	}
	// Two slips are allowed in any name, and one in three letters in a long one.
	return nearest, fewestEdits <= max(2, len(got)/3)
}

func normalize(name string) string { return strings.ToLower(name[:min(len(name), maxCompared)]) }

// Unknown returns the message for a name that is none of the choices.
// What says what sort of name it is, such as "key" or "rule".
func Unknown(what, got string, choices []string) string {
	message := "unknown " + what + " " + quote.Text(got)
	nearest, near := Nearest(got, choices)
	switch {
	case len(choices) == 0:
		return message
	case near:
		return fmt.Sprintf("%s; did you mean %q?", message, nearest)
	case len(choices) > maxListed:
		return fmt.Sprintf("%s; the nearest is %q", message, nearest)
	}
	return message + "; use one of: " + strings.Join(choices, ", ")
}
