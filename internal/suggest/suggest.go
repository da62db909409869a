// Package suggest finds the right name nearest to a mistyped one.
package suggest

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/driftvet/driftvet/internal/quote"
)

const (
	// maxCompared bounds the bytes that the quadratic comparison sees. Nobody mistypes a longer name.
	maxCompared = 100
	// maxListed is how many choices a message may spell out.
	maxListed = 24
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
	// Two letters that have changed places are one slip, but two edits.
	isSwap := fewestEdits == 2 && sorted(got) == sorted(normalize(nearest))
	return nearest, isSwap || fewestEdits <= slipsAllowed(got, nearest)
}

// slipsAllowed returns one for every three letters.
func slipsAllowed(got, choice string) int {
	return max(1, utf8.RuneCountInString(got)/3, utf8.RuneCountInString(choice)/3)
}

// Near is [Nearest] for a caller that has no use for a choice that is not near. Most
// such choices have other letters, which is far quicker to see than the edits are to count.
func Near(got string, choices iter.Seq[string]) (nearest string, near bool) {
	var alike []string
	normalized := normalize(got)
	for choice := range choices {
		if unsharedLetters(normalized, normalize(choice)) <= slipsAllowed(got, choice) {
			alike = append(alike, choice)
		}
	}
	return Nearest(got, alike)
}

// unsharedLetters returns no more than the number of edits between two names.
func unsharedLetters(a, b string) int {
	var surplus [utf8.RuneSelf]int
	for _, r := range a {
		surplus[r%utf8.RuneSelf]++
	}
	lacking := 0
	for _, r := range b {
		surplus[r%utf8.RuneSelf]--
		if surplus[r%utf8.RuneSelf] < 0 {
			lacking++
		}
	}
	return lacking + max(0, utf8.RuneCountInString(a)-utf8.RuneCountInString(b))
}

func sorted(name string) string { return string(slices.Sorted(slices.Values([]rune(name)))) }

func normalize(name string) string { return strings.ToLower(name[:min(len(name), maxCompared)]) }

// Unknown returns the message for a name that is none of the choices.
// What says what sort of name it is, such as "key" or "rule".
func Unknown(what, got string, choices []string) string {
	message := "unknown " + what + " " + quote.Text(got)
	nearest, near := Nearest(got, choices)
	switch {
	case near:
		return fmt.Sprintf("%s; did you mean %q?", message, nearest)
	case len(choices) == 0 || len(choices) > maxListed:
		return message
	}
	return message + "; use one of: " + strings.Join(choices, ", ")
}
