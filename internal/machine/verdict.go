package machine

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/markdown"
)

// What a text may leave open.
const (
	silent   Verdict = 0 // it says nothing, not even that the pair exists
	possible         = Allowed | Conditional
	unclear          = Forbidden | Allowed | Conditional
)

// The words of a verdict.
const (
	yesWords   = "allowed allow accepted accept permitted valid legal supported possible granted requestable selectable"
	noWords    = "blocked rejected reject forbidden denied deny disallowed prohibited refused invalid illegal unsupported impossible never"
	maybeWords = "conditional conditionally guarded depends sometimes maybe"
	// These are verdicts only on their own: "no checks" forbids nothing.
	bareYes = "yes y true ok"
	bareNo  = "no n false"

	conditionWords = "if unless provided iff"
	timeWords      = "when while whilst during until once after except without"
	fillerWords    = "is are it this that the a transition request will be gets currently now also still but and only always"
	systemWords    = "system automatic automatically auto internal internally"
)

// pause is the token for punctuation.
const pause = ","

// symbolVerdict reads a mark, or the name that GitHub has for one.
func symbolVerdict(token string) Verdict {
	switch token {
	case "✅", "✓", "✔", "☑", "🟢", "👍", ":white_check_mark:", ":heavy_check_mark:":
		return Allowed
	case "❌", "✗", "✘", "✖", "✕", "×", "❎", "🚫", "⛔", "🔴", ":x:", ":no_entry:", ":no_entry_sign:":
		return Forbidden
	case "⚠", "🟡", ":warning:":
		return Conditional
	}
	return silent
}

// tokens splits a text into lower-case words, marks and pauses.
func tokens(text string) []string {
	var out []string
	for text = strings.ToLower(text); text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch code := shortcode(text); {
		case lexicon.IsAlphanumeric(r):
			size = len(text) - len(strings.TrimLeftFunc(text, lexicon.IsAlphanumeric))
			out = append(out, text[:size])
		case code != "":
			size = len(code)
			out = append(out, code)
		case symbolVerdict(text[:size]) != silent:
			out = append(out, text[:size])
		case unicode.IsPunct(r) && r != '_' && r != '*':
			out = append(out, pause)
		}
		text = text[size:]
	}
	return out
}

func shortcode(text string) string {
	const longest = len(":white_check_mark:")
	if !strings.HasPrefix(text, ":") {
		return ""
	}
	code := text[:strings.IndexByte(text[1:min(len(text), longest)], ':')+2]
	if symbolVerdict(code) == silent {
		return ""
	}
	return code
}

// words returns the words of a text in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !lexicon.IsAlphanumeric(r) })
}

// blank reports whether a cell says nothing.
func blank(text string) bool {
	if k := markdown.Key(text); k != "" {
		return k == "na"
	}
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || r == '−' }) == ""
}

// readVerdict returns the verdicts that a text agrees with, and whether it gives one at all.
//
// Only what opens the text decides, since the rest is a remark: "allowed, and
// the editor is blocked". A condition further on leaves both readings open.
func readVerdict(text string) (verdict Verdict, given bool) {
	all := tokens(text)
	verdict, rest := opening(all)
	opener := all[:len(all)-len(rest)]
	conditioned := len(rest) > 0 && lexicon.Among(rest[0], conditionWords)
	timed := len(rest) > 0 && lexicon.Among(rest[0], timeWords)
	restricted := timed && (slices.Contains(opener, "only") || rest[0] == "except")
	switch {
	case conditioned, restricted, verdict&Conditional != 0:
		return Conditional, true
	case verdict != Forbidden && follows(rest, "only", "if"):
		return Conditional, true
	case verdict == silent:
		return remark(rest)
	case verdict != Allowed && verdict != Forbidden:
		return unclear, true
	case timed, !lexicon.AnyAmong(opener, "always never") && hedged(rest):
		return verdict | Conditional, true
	}
	return verdict, true
}

// opening gathers the verdicts that a text starts with, and returns what follows them.
func opening(all []string) (verdict Verdict, rest []string) {
	negated, always := false, false
	for rest = all; len(rest) > 0; rest = rest[1:] {
		token := rest[0]
		alone := len(rest) == 1 || rest[1] == pause || symbolVerdict(rest[1]) != silent ||
			lexicon.Among(rest[1], conditionWords) || lexicon.Among(rest[1], timeWords) || lexicon.Among(rest[1], "only always never but not")
		next := symbolVerdict(token)
		switch {
		case next != silent:
		case token == "not", token == "cannot":
			negated = true
			continue
		case token == "always" && negated:
			return Conditional, nil
		case token == "always":
			always = true
			continue
		case token == pause, lexicon.Among(token, fillerWords):
			continue
		case token == "never":
			next, negated = Forbidden, true
		case lexicon.Among(token, yesWords), token == "yes", alone && lexicon.Among(token, bareYes):
			if next = Allowed; negated {
				next = Forbidden
			}
		case lexicon.Among(token, noWords), alone && lexicon.Among(token, bareNo):
			if next = Forbidden; negated && verdict == silent {
				next = Allowed
			}
		case lexicon.Among(token, maybeWords):
			next = Conditional
		case token == "unconditional", token == "unconditionally":
			next, always = verdict, true
		default:
			return settle(verdict, negated, always, rest), rest
		}
		// Words that go against the verdict start the remark: "No, allowed from Idle only".
		if verdict != silent && next != verdict && next != Conditional && verdict != Conditional {
			break
		}
		verdict |= next
	}
	return settle(verdict, negated, always, rest), rest
}

// settle reads a lone "always" or "not" that no verdict follows.
func settle(verdict Verdict, negated, always bool, rest []string) Verdict {
	switch {
	case verdict != silent:
		return verdict
	case negated && len(rest) > 0 && lexicon.Among(rest[0], timeWords):
		return Conditional
	case negated:
		return unclear &^ Conditional
	case always && len(rest) == 0:
		return Allowed
	}
	return silent
}

// remark reads a text that does not open with a verdict. A mark anywhere is
// one; a verdict's word may be about something else, so it only raises doubt.
func remark(all []string) (verdict Verdict, given bool) {
	for _, token := range all {
		if verdict := symbolVerdict(token); verdict == Conditional || verdict != silent && !hedged(all) {
			return verdict, true
		}
	}
	doubtful := slices.ContainsFunc(all, func(token string) bool {
		return symbolVerdict(token) != silent || lexicon.Among(token, noWords) || lexicon.Among(token, "not no t cannot rejects blocks refuses denies forbids fail fails error throws raises 400 403 409 422")
	})
	if doubtful {
		return unclear, false
	}
	return possible, false
}

// hedged reports whether a remark holds a condition, which "even if" is not.
func hedged(all []string) bool {
	for i, token := range all {
		if (lexicon.Among(token, conditionWords) || lexicon.Among(token, timeWords) || lexicon.Among(token, "requires long")) && (i == 0 || all[i-1] != "even") {
			return true
		}
	}
	return false
}

func follows(all []string, first, second string) bool {
	for i := 1; i < len(all); i++ {
		if all[i-1] == first && all[i] == second {
			return true
		}
	}
	return false
}
