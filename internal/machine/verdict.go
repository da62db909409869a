package machine

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// The sets of verdicts that a text may agree with, when it does not give exactly one.
const (
	silent   Verdict = 0                                 // it says nothing, not even that the pair exists
	possible         = Allowed | Conditional             // the transition exists
	unclear          = Forbidden | Allowed | Conditional // it mentions the pair, and may mean anything
)

// The words of a verdict.
const (
	yesWords = "allowed allow accepted accept permitted valid legal supported possible granted " +
		"requestable selectable"
	noWords = "blocked rejected reject forbidden denied deny disallowed prohibited refused " +
		"invalid illegal unsupported impossible never"
	maybeWords = "conditional conditionally guarded depends sometimes maybe"
	// These are verdicts only on their own: "no checks" forbids nothing.
	bareYes = "yes y true ok"
	bareNo  = "no n false"

	conditionWords = "if unless provided iff"
	timeWords      = "when while whilst during until once after except without"
	fillerWords    = "is are it this that the a transition request will be gets " +
		"currently now also still but and only always"
	systemWords = "system automatic automatically auto internal internally"
	// These hint at a refusal: "t" is the end of "can't", and the numbers are HTTP statuses.
	doubtWords = "not no t cannot rejects blocks refuses denies forbids fail fails error throws raises " +
		"400 403 409 422"
)

// pause is the token for punctuation.
const pause = ","

// symbolVerdict reads a mark.
func symbolVerdict(token string) Verdict {
	switch token {
	case "✅", "✓", "✔", "☑", "🟢", "👍":
		return Allowed
	case "❌", "✗", "✘", "✖", "✕", "×", "❎", "🚫", "⛔", "🔴":
		return Forbidden
	case "⚠", "🟡":
		return Conditional
	}
	return silent
}

// tokens splits a text into lower-case words, marks and pauses.
func tokens(text string) []string {
	var out []string
	text = shortcodes().Replace(strings.ToLower(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case lexicon.IsAlphanumeric(r):
			size = len(text) - len(strings.TrimLeftFunc(text, lexicon.IsAlphanumeric))
			out = append(out, text[:size])
		case symbolVerdict(text[:size]) != silent:
			out = append(out, text[:size])
		case unicode.IsPunct(r) && r != '_' && r != '*':
			out = append(out, pause)
		}
		text = text[size:]
	}
	return out
}

// shortcodes puts a mark for each name that GitHub has for one.
var shortcodes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(":white_check_mark:", "✅", ":heavy_check_mark:", "✅",
		":x:", "❌", ":no_entry:", "❌", ":no_entry_sign:", "❌", ":warning:", "⚠")
})

// isBlank reports whether a cell says nothing: it is empty, a dash or "n/a".
func isBlank(text string) bool {
	key := markdown.Key(text)
	if key != "" {
		return key == "na"
	}
	isSpaceOrDash := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || r == '−' }
	return strings.TrimFunc(text, isSpaceOrDash) == ""
}

// readVerdict returns the verdicts that a text agrees with, and whether it gives one at all.
//
// Only what opens the text decides, since the rest is a remark: "allowed, and
// the editor is blocked". A condition further on leaves both readings open.
func readVerdict(text string) (verdict Verdict, given bool) {
	all := tokens(text)
	verdict, rest := readOpening(all)
	opening := all[:len(all)-len(rest)]
	conditioned := startsAmong(rest, conditionWords) // "yes, if idle"
	timed := startsAmong(rest, timeWords)            // "rejected while busy"
	restricted := timed && (slices.Contains(opening, "only") || rest[0] == "except")
	switch {
	case conditioned, restricted, verdict&Conditional != 0:
		return Conditional, true
	case verdict != Forbidden && follows(rest, "only", "if"):
		return Conditional, true
	case verdict == silent:
		return readRemark(rest)
	case verdict != Allowed && verdict != Forbidden:
		return unclear, true
	case timed, !lexicon.AnyAmong(opening, "always never") && hasCondition(rest):
		return verdict | Conditional, true
	}
	return verdict, true
}

func startsAmong(all []string, list string) bool { return len(all) > 0 && lexicon.Among(all[0], list) }

// An openingReader gathers the verdict in the first tokens of a text, such as "✅ always allowed".
type openingReader struct {
	verdict Verdict
	negated bool // it has met "not" or "never"
	always  bool // it has met "always" or "unconditional"
}

// readOpening returns the verdicts that a text starts with, and the tokens that follow them.
func readOpening(all []string) (verdict Verdict, rest []string) {
	var reader openingReader
	for rest = all; len(rest) > 0; rest = rest[1:] {
		if rest[0] == "always" && reader.negated {
			return Conditional, nil // "not always"
		}
		if !reader.take(rest[0], rest[1:]) {
			break
		}
	}
	return reader.result(rest), rest
}

// take reads one token, and reports whether it is still part of the opening.
func (o *openingReader) take(token string, following []string) bool {
	said := symbolVerdict(token)
	alone := endsPhrase(following)
	switch {
	case said != silent:
	case token == "not", token == "cannot":
		o.negated = true
		return true
	case token == "always":
		o.always = true
		return true
	case token == pause, lexicon.Among(token, fillerWords):
		return true
	case token == "never":
		said = Forbidden
		o.negated = true
	case lexicon.Among(token, yesWords), token == "yes", alone && lexicon.Among(token, bareYes):
		said = Allowed
		if o.negated {
			said = Forbidden
		}
	case lexicon.Among(token, noWords), alone && lexicon.Among(token, bareNo):
		said = Forbidden
		if o.negated && o.verdict == silent {
			said = Allowed // "not blocked"
		}
	case lexicon.Among(token, maybeWords):
		said = Conditional
	case token == "unconditional", token == "unconditionally":
		said = o.verdict
		o.always = true
	default:
		return false
	}
	// Words that go against the verdict start the remark: "No, allowed from Idle only".
	if o.verdict != silent && said != o.verdict && said != Conditional && o.verdict != Conditional {
		return false
	}
	o.verdict |= said
	return true
}

// result returns the verdict, or else what a lone "not" or "always" means before the rest.
func (o *openingReader) result(rest []string) Verdict {
	switch {
	case o.verdict != silent:
		return o.verdict
	case o.negated && startsAmong(rest, timeWords):
		return Conditional // "not while busy"
	case o.negated:
		return Forbidden | Allowed
	case o.always && len(rest) == 0:
		return Allowed
	}
	return silent
}

// endsPhrase reports whether the word before these tokens stands on its own,
// as the "no" of "no, never" does and that of "no checks" does not.
func endsPhrase(following []string) bool {
	if len(following) == 0 {
		return true
	}
	next := following[0]
	return next == pause || symbolVerdict(next) != silent ||
		amongAny(next, conditionWords, timeWords, "only always never but not")
}

// readRemark reads a text that does not open with a verdict. A mark anywhere is
// one; a verdict's word may be about something else, so it only raises doubt.
func readRemark(all []string) (verdict Verdict, given bool) {
	for _, token := range all {
		mark := symbolVerdict(token)
		if mark == Conditional || (mark != silent && !hasCondition(all)) {
			return mark, true
		}
	}
	doubtful := slices.ContainsFunc(all, func(token string) bool {
		return symbolVerdict(token) != silent || amongAny(token, noWords, doubtWords)
	})
	if doubtful {
		return unclear, false
	}
	return possible, false
}

// hasCondition reports whether a remark has a condition in it, which "even if" is not.
func hasCondition(all []string) bool {
	for i, token := range all {
		// "long" is for "as long as".
		if amongAny(token, conditionWords, timeWords, "requires long") && (i == 0 || all[i-1] != "even") {
			return true
		}
	}
	return false
}

// follows reports whether two tokens stand side by side somewhere.
func follows(all []string, first, second string) bool {
	for i := 1; i < len(all); i++ {
		if all[i-1] == first && all[i] == second {
			return true
		}
	}
	return false
}
