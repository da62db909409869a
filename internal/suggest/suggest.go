// Package suggest finds the right name nearest to a mistyped one.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/driftvet/driftvet/internal/quote"
)

// longest bounds the quadratic comparison; nobody mistypes a longer name.
const longest = 100

// listed is how many choices a message may spell out.
const listed = 12

// Nearest returns the choice that takes the fewest edits to reach from got,
// letter case aside, and whether it is near enough to be what was meant.
func Nearest(got string, choices []string) (nearest string, near bool) {
	got = fold(got)
	best := -1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(got, fold(choice)); best < 0 || d < best {
			nearest, best = choice, d
		}
	}
	return nearest, best >= 0 && best <= max(2, len(got)/3)
}

func fold(s string) string { return strings.ToLower(s[:min(len(s), longest)]) }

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
	case len(choices) > listed:
		return fmt.Sprintf("%s; the nearest is %q", message, nearest)
	}
	return message + "; use one of: " + strings.Join(choices, ", ")
}
