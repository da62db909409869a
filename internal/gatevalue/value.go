// Package gatevalue says what the free text in a gate's snapshot or record means:
// whether it stands for nothing, gives a reason, or repeats an id. Evaluating a
// snapshot and reading a record both ask here, so that they agree.
package gatevalue

import (
	"slices"
	"strings"
	"unicode"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

const (
	// None is what a record gives for no path and for no ids.
	None = "none"
	// Unavailable is what a record gives as the editor of a gate that could not run.
	Unavailable = "unavailable"
)

// KeyBeforeRemark returns the [markdown.Key] of a value less its remark: "none"
// for "None (see below)".
func KeyBeforeRemark(value string) string {
	value = strings.TrimLeftFunc(value, func(r rune) bool { return !lexicon.IsAlphanumeric(r) })
	for _, separator := range []string{" (", "（", ", ", "，", "; ", ": ", ". ", " - ", "—", "–"} {
		value, _, _ = strings.Cut(value, separator)
	}
	return markdown.Key(value)
}

// IsNone reports whether a value stands for nothing, as "none", "n/a" and "-" do.
func IsNone(value string) bool {
	return slices.Contains([]string{"", None, "na"}, KeyBeforeRemark(value))
}

// IsUnavailable reports whether the editor's value says that the gate could not run.
func IsUnavailable(editor string) bool {
	return KeyBeforeRemark(editor) == Unavailable && !davincipath.NamesPen(editor)
}

// IsReason reports whether a value gives a reason. "TBD", "<reason>" and
// "awaiting approval" only say that there is none yet.
func IsReason(value string) bool {
	isPlaceholder := strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">")
	if isPlaceholder || IsNone(value) {
		return false
	}
	emptyAnswers := []string{
		"no", "false", "null", "nil", "tbd", "todo", "pending", "notyet", "notaccepted", "notapplicable",
		"notneeded", "notrequired", "noneneeded", "nonerequired", "noneyet", "notdone",
		"rejected", "declined", "yesno", "yesorno", "reason",
	}
	// Whatever follows one of these, the decision is still to be made.
	undecidedStarts := []string{
		"notyetaccepted", "notaccepted", "notreconciled", "tobeconfirmed",
		"awaitinguser", "awaitingreview", "awaitingapproval", "awaitingconfirmation", "awaitingsignoff",
		"pendinguser", "pendingreview", "pendingapproval", "pendingconfirmation", "pendingsignoff",
		"willask", "waitingforuser", "waitingforapproval", "needsapproval",
	}
	key := KeyBeforeRemark(value)
	startsKey := func(start string) bool { return strings.HasPrefix(key, start) }
	return !slices.Contains(emptyAnswers, key) && !slices.ContainsFunc(undecidedStarts, startsKey)
}

// OneLine returns text, trimmed, with a space for each control character or line separator.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
}

// Distinct returns each value that is not empty once, as [OneLine] gives it.
func Distinct(values []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, value := range values {
		value = OneLine(value)
		if value != "" && !seen[value] {
			seen[value] = true
			kept = append(kept, value)
		}
	}
	return kept
}

// Without returns the ids that are not among the others.
func Without(ids, others []string) []string {
	isOther := make(map[string]bool, len(others))
	for _, id := range others {
		isOther[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return isOther[id] })
}
